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
import { sectionsOf } from "./sections.ts";
import { readText } from "./text.ts";

export interface Tables {
  /** At least one. A design here may still have an empty zone, for the builder to fill. */
  readonly tables: readonly Reading[];
  readonly notes: Note[];
}

/** `dice` has the formulas that the user chose in place of ours, by the table's position. */
export function readTables(input: unknown, dice: readonly (string | undefined)[] = []): Tables {
  const notes = new Notes();
  // A chat or a wiki wraps any format in a code fence.
  const text = decode(input, notes).replace(/^```\w*$/gm, "");
  const chosen = (index: number): NamedDice | undefined => {
    const written = dice[index]?.trim();
    return written ? { formula: spellDice(written), written, line: 0, modified: true } : undefined;
  };
  const tables = looksLikeJson(text)
    ? readJson(text, notes, chosen)
    : linkTables(readDrafts(text.replace(/[\u00a0\u202f]/g, " "), notes), notes, chosen);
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
  return sectionsOf(lines).flatMap((section) => {
    const cells = html ? undefined : (readMarkdown(section) ?? readCsv(section));
    return cells ? readGrid(cells, notes) : readText(section, notes);
  });
}
