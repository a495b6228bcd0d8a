import { findDice } from "../notation/named-dice.ts";
import { rarityOf, roleOf } from "../notation/vocabulary.ts";
import { readWeight } from "../notation/weights.ts";
import type { GridRow } from "../raw-table.ts";
import { totalsIn } from "./columns.ts";

/** A row, and what it looks like by itself. */
export interface ClassifiedRow {
  readonly row: GridRow;
  /** Its first cell that holds anything. */
  readonly key: string;
  readonly isData: boolean;
  readonly isHeader: boolean;
  /** One cell in a wider table: a title, a footnote or a wrapped line. */
  readonly isLone: boolean;
}

export function classify(rows: readonly GridRow[]): ClassifiedRow[] {
  const wide = rows.some(({ cells }) => cells.filter(Boolean).length > 1);
  return rows.map((given) => {
    const filled = given.cells.filter(Boolean);
    const [key = ""] = filled;
    // Markdown wants a header, so a table without one gives its first row for it.
    const misused = given.kind === "header" && totalsIn(given.cells[0] ?? "");
    const row = misused ? { line: given.line, cells: given.cells } : given;
    const numeric = filled.some(
      (cell) => totalsIn(cell) ?? readWeight(cell) ?? rarityOf(cell) >= 0,
    );
    const namesDice = roleOf(key) === "roll" || findDice({ number: 0, text: key })?.rest === "";
    // A header's other cells may be numbers, such as levels; "Dice, 3" is an outcome and its weight.
    const named = numeric
      ? namesDice && filled.length > 2
      : filled.filter(roleOf).length > 1 || (namesDice && (filled.length > 1 || !wide));
    const isHeader = row.kind ? row.kind === "header" : named;
    const isLone = row.kind === "title" || (wide && filled.length === 1);
    return { row, key, isData: numeric && !row.kind && !isHeader, isHeader, isLone };
  });
}
