import { Refusal } from "../../refusal.ts";
import { checkRowCount } from "../design/bounds.ts";
import { MOST_ROWS } from "../design/schema.ts";
import type { Line } from "./raw-table.ts";

export const MOST_BYTES = 5 * 1024 * 1024;
/** One file of Hex Describe holds two thousand. */
const MOST_TABLES = 5000;
export const MOST_COLUMNS = 200;
/** In all of a table's `When:` lines. */
export const MOST_VALUES = 200;
/** A row may wrap, or have a description beneath it. */
export const MOST_LINES = 10 * MOST_ROWS;

export function checkLineCount(lines: number): void {
  if (lines > MOST_LINES) throw new Refusal("tooManyLines", { most: MOST_LINES });
}

export function checkTableCount(tables: number): void {
  if (tables > MOST_TABLES) throw new Refusal("tooManyTables", { most: MOST_TABLES });
}

export function checkSize(bytes: number): void {
  if (bytes > MOST_BYTES) throw new Refusal("inputTooLarge", { most: MOST_BYTES / 2 ** 20 });
}

/** Refuses an overlong table before it is parsed: rising numbers are one table's rows in any format. */
export function checkRisingRows(text: string): void {
  let rising = 0;
  let last = -1;
  let most = 0;
  for (const [digits] of text.matchAll(/(?<=^[|" ]{0,2})\d+/gm)) {
    rising = Number(digits) > last ? rising + 1 : 1;
    last = Number(digits);
    most = Math.max(most, rising);
  }
  checkRowCount(most);
}

/**
 * Refuses an overlong list before it is parsed, by counting consecutive lines with the same bullet
 * or with none. Numbered lines among them are counted too, unless they are in sequence like rows.
 */
export function checkListLength(lines: readonly Line[]): void {
  if (lines.length <= MOST_ROWS) return;
  const emptyRun = () => ({ bullet: "", items: 0, numbered: 0, inStep: 0 });
  let run = emptyRun();
  let last = NaN;
  const endRun = () => {
    const { items, numbered, inStep } = run;
    // Its title and its header may be among them.
    if (items > MOST_ROWS + 2 && 3 * inStep <= numbered) checkRowCount(items + numbered);
    run = emptyRun();
  };
  for (const { text, row } of lines) {
    const isItem = !row && !text.endsWith(":");
    const bullet = isItem ? /^(?:[-*+•] |(?=\p{L}))/u.exec(text)?.[0] : undefined;
    const [, low, high = low] = (isItem && /^(\d+)(?:[-–](\d+))?/.exec(text)) || [];
    if (low) {
      // Markdown lets every item of a numbered list be "1.".
      if (last === 1 && text.startsWith("1. ")) run.items++;
      else run.numbered++;
      if (Math.abs(Number(low) - last) === 1) run.inStep++;
      last = Number(high);
      continue;
    }
    if (bullet === undefined || (run.items > 0 && bullet !== run.bullet)) endRun();
    if (bullet !== undefined) {
      run.bullet = bullet;
      run.items++;
    }
  }
  endRun();
}
