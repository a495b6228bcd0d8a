import { Refusal } from "../../../refusal.ts";
import { unguard } from "../../write/cells.ts";
import { MOST_COLUMNS } from "../limits.ts";
import { readDate } from "../notation/dates.ts";
import { withoutBullet } from "../notation/inline.ts";
import { findDice } from "../notation/named-dice.ts";
import { labelOf } from "../notation/row-label.ts";
import { readTotals } from "../notation/totals.ts";
import { rarityOf, roleOf } from "../notation/vocabulary.ts";
import { readWeight } from "../notation/weights.ts";
import type { GridRow, Line } from "../raw-table.ts";

const SAMPLED_LINES = 60;
const SAMPLED_LETTERS = 20_000;

/** Rows of cells if the text has separators, and `undefined` if its commas are just commas. */
export function readCsv(lines: readonly Line[], known?: string): GridRow[] | undefined {
  const declared = /^"?sep=(.)"?[,;\t]*$/i.exec(lines[0]?.text ?? "")?.[1];
  const body = lines.map(({ text }, i) => (i === 0 && declared ? "" : text));
  const sample = body.filter((text) => /[^\s,;]/.test(text)).slice(0, SAMPLED_LINES);
  const separator = known ?? declared ?? separatorOf(sample.join("\n").slice(0, SAMPLED_LETTERS));
  if (!separator) return undefined;
  return split(body.join("\n"), separator, true).map(({ line, cells }) => ({
    line: lines[line - 1]?.number ?? line,
    cells: cells.map((cell) => unguard(cell.trim())),
    joined: (from) => cells.slice(from).join(separator).trim(),
  }));
}

function separatorOf(sample: string): string | undefined {
  const lines = sample.split("\n");
  const numbered = lines.filter((text) => labelOf({ number: 0, text })?.rest).length;
  const scores = ["\t", ";", ",", "|"].map((separator) => {
    const rows = split(sample, separator, false).map(({ cells }) => cells.map((c) => c.trim()));
    const wide = rows.filter((cells) => cells.length > 1);
    const keyed = wide.filter((cells) => cells.some(isKey)).length;
    // Two words such as "Roll" and "Result" settle it.
    if (
      separator !== "\t" &&
      wide.slice(0, 6).some((cells) => cells.filter(isTitle).length > 1 && !cells.some(isKey))
    )
      return Infinity;
    const header = wide.slice(0, 6).some((cells) => cells.some(isTitle));
    const even = wide.length > 2 && wide.every((cells) => cells.length === wide[0]?.length);
    const quoted = sample.includes(`${separator}"`) || sample.includes(`"${separator}`);
    if (separator === "\t") {
      // Word puts a tab after each bullet, and some pages one after a number on a line of its own.
      const bullets = lines.filter((text) => /^\s*\S\t/.test(text) && withoutBullet(text)).length;
      if (bullets >= wide.filter((cells) => cells.filter(Boolean).length > 1).length) return 0;
      // Text from a PDF has a tab after some numbers, and lines that wrap without one.
      const body = rows.slice(rows.findIndex((cells) => cells.length > 1));
      const ragged = numbered > keyed || body.some((cells) => cells.length === 1);
      const narrow = wide.every((cells) => cells.filter(Boolean).length <= 2);
      const dated = rows.some(([first = ""]) => readDate(first));
      if (numbered > 0 && ragged && narrow && !quoted && !dated) return 0;
      return keyed > 0 && 2 * wide.length >= rows.length
        ? SAMPLED_LETTERS
        : even && !numbered
          ? 1
          : 0;
    }
    // "2, 12: Dragon" is a numbered row, and so is "2 A knight, asleep".
    const leading = wide.filter(([first = ""]) => isKey(first)).length;
    // "Rope, 50" is one outcome of a list.
    const tight = !sample.includes(`${separator} `) || quoted;
    const likely = header || 3 * leading >= rows.length || (tight && 2 * keyed > rows.length);
    if (keyed + (header ? 1 : 0) > numbered && keyed > 0 && 3 * keyed >= rows.length && likely) {
      return keyed + (header ? 2 : 1);
    }
    const blankEnds = wide.length > 1 && wide.every((cells) => cells.at(-1) === "");
    const lists = even && wide.length >= rows.length - 2 && (header || tight) && !numbered;
    return lists || (blankEnds && wide.length === rows.length && separator !== ",") ? 1 : 0;
  });
  const best = Math.max(...scores);
  if (best > 0) return ["\t", ";", ",", "|"][scores.indexOf(best)];
  // A spreadsheet's single column, where only the cells with commas are quoted.
  const quoted = lines.filter((line) => line.includes(","));
  return quoted.length > 0 && quoted.every((line) => /^".*"$/.test(line)) ? "," : undefined;
}

function isKey(cell: string): boolean {
  const text = unguard(cell);
  return Boolean(readTotals(text) ?? readDate(text) ?? readWeight(text)) || rarityOf(text) >= 0;
}

function isTitle(cell: string): boolean {
  return roleOf(cell) !== undefined || findDice({ number: 0, text: cell })?.rest === "";
}

/**
 * Quotes count only around a whole cell, so `"Halt!" he cries` is text, and a space may come
 * before them. `strict` refuses a quote that is never closed.
 */
function split(text: string, separator: string, strict: boolean) {
  const rows: { line: number; cells: string[] }[] = [];
  const endsCell = (at: number) => at >= text.length || text[at] === separator || text[at] === "\n";
  const pastSpaces = (from: number) => {
    let at = from;
    while (text[at] === " ") at++;
    return at;
  };
  let line = 1;
  let row = { line, cells: [] as string[] };
  for (let at = 0; at <= text.length; at++) {
    const open = pastSpaces(at);
    // A lone quote before the next row is a ditto mark.
    const opens = text[open] === '"' && !/^\n(?:\d|$)|^$/.test(text.slice(open + 1, open + 3));
    const close = opens ? closingQuote(text, open) : undefined;
    let cell: string;
    if (close !== undefined && close >= 0 && endsCell(pastSpaces(close + 1))) {
      cell = text.slice(open + 1, close).replaceAll('""', '"');
      line += cell.split("\n").length - 1;
      at = pastSpaces(close + 1);
    } else {
      const start = at;
      while (!endsCell(at)) at += bracketAt(text, at)?.length ?? 1;
      cell = text.slice(start, at);
      const unclosed = close !== undefined && !cell.includes('"', open - start + 1);
      if (
        strict &&
        unclosed &&
        separator !== "\t" &&
        (close < 0 || close > text.indexOf("\n", at))
      ) {
        throw new Refusal("quoteNeverClosed", { line });
      }
    }
    if (row.cells.length < MOST_COLUMNS) row.cells.push(cell);
    else if (strict && cell) throw new Refusal("tooManyColumns", { line, most: MOST_COLUMNS });
    if (text[at] !== separator) {
      rows.push(row);
      row = { line: ++line, cells: [] };
    }
  }
  return rows;
}

/** Tags and calls typed into a cell without quotes: `[once, then: Her hut]`. */
const BRACKET = /\[(?:[^[\],;\t|\n]|, ){1,400}\]|\{(?:[^{},;\t|\n]|, ){1,400}\}/y;

function bracketAt(text: string, at: number): string | undefined {
  BRACKET.lastIndex = at;
  return text[at] === "[" || text[at] === "{" ? BRACKET.exec(text)?.[0] : undefined;
}

function closingQuote(text: string, open: number): number {
  let at = text.indexOf('"', open + 1);
  while (at >= 0 && text[at + 1] === '"') at = text.indexOf('"', at + 2);
  return at;
}
