import { Refusal, type Note } from "../../refusal.ts";
import { readCsv } from "./csv.ts";
import { decode, toLines } from "./decode.ts";
import { Notes, type Draft, type NamedDice } from "./draft.ts";
import { readGrid } from "./grid.ts";
import { spellDice } from "./heading.ts";
import { looksLikeHtml, readHtmlLines, readHtmlTables } from "./html.ts";
import { looksLikeJson, readJson } from "./json.ts";
import { linkTables, type Reading } from "./link-tables.ts";
import { readMarkdown } from "./markdown.ts";
import { readOutline } from "./outline.ts";
import { readText } from "./text.ts";

export interface Tables {
  /** At least one. A design here may still have an empty zone, for the builder to fill. */
  readonly tables: readonly Reading[];
  readonly notes: Note[];
}

/** `dice` has the formulas that the user chose in place of ours, by the table's position. */
export function readTables(input: unknown, dice: readonly (string | undefined)[] = []): Tables {
  const notes = new Notes();
  const text = decode(input, notes);
  const chosen = (index: number): NamedDice | undefined => {
    const written = dice[index]?.trim();
    return written ? { formula: spellDice(written), written, line: 0, modified: true } : undefined;
  };
  const tables = looksLikeJson(text)
    ? readJson(text, notes, chosen)
    : linkTables(readDrafts(text, notes), notes, chosen);
  if (tables.length === 0) throw new Refusal("noTableFound");
  if (tables.length > 1) notes.add("severalTables", { count: tables.length });
  return { tables, notes: notes.list() };
}

function readDrafts(text: string, notes: Notes): Draft[] {
  if (!/\S/.test(text)) throw new Refusal("inputIsEmpty");
  const html = looksLikeHtml(text);
  const rows = html ? readHtmlTables(text) : [];
  if (rows.length > 0) return readGrid(rows, notes);
  const lines = html ? readHtmlLines(text) : toLines(text);
  const zones = readOutline(lines, notes);
  if (zones) return zones;
  const cells = html ? undefined : (readMarkdown(lines) ?? readCsv(lines));
  return cells ? readGrid(cells, notes) : readText(lines, notes);
}
