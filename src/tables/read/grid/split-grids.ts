import { checkTableCount } from "../limits.ts";
import { findDice } from "../notation/named-dice.ts";
import { follows, lowOf } from "../notation/totals.ts";
import { rarityOf, roleOf } from "../notation/vocabulary.ts";
import { readWeight } from "../notation/weights.ts";
import { isPageMark, startsLower } from "../notation/wraps.ts";
import type { Notes } from "../notes.ts";
import type { Grid, GridRow, Line } from "../raw-table.ts";
import { totalsIn } from "./columns.ts";

/** A row, and what it looks like by itself. */
interface ClassifiedRow {
  readonly row: GridRow;
  /** Its first cell that holds anything. */
  readonly key: string;
  readonly isData: boolean;
  readonly isHeader: boolean;
  /** One cell in a wider table: a title, a footnote or a wrapped line. */
  readonly isLone: boolean;
  readonly afterBlank: boolean;
}

/** Parts the rows into tables, each with the titles and the header above it. */
export function splitGrids(given: readonly GridRow[], notes: Notes): Grid[] {
  const rows = classify(given);
  const nextData = new Array<ClassifiedRow | undefined>(rows.length + 1);
  for (let i = rows.length - 1; i >= 0; i--)
    nextData[i] = rows[i]?.isData ? rows[i] : nextData[i + 1];

  let grid: Grid = { above: [], body: [] };
  const grids = [grid];
  let last: ClassifiedRow | undefined;
  for (const [i, seen] of rows.entries()) {
    const { row, key, isData, isLone } = seen;
    const step =
      grid.body.length > 0 && stepAt(seen, grid, { last, below: rows[i + 1], next: nextData[i] });
    if (step === "skip") {
      if (key) notes.leftOut(asLine(row));
      continue;
    }
    if (step === "start") {
      grid = { above: [], body: [] };
      last = undefined;
      checkTableCount(grids.push(grid) - 1);
    }
    if (grid.body.length > 0 || (isData && !(isLone && !grid.header && !totalsIn(key)))) {
      grid.body.push(row);
      if (isData) last = seen;
    } else if (row.kind === "title" || (isLone && !grid.header && !seen.isHeader)) {
      if (key) grid.above.push(asLine(row));
    } else if (becomesHeader(seen, grid, rows[i + 1])) {
      if (grid.header) grid.above.push(asLine(grid.header));
      grid.header = row;
    } else grid.body.push(row);
  }
  return grids;
}

function asLine({ line, cells }: GridRow): Line {
  const text = cells.filter(Boolean).join(" ");
  return { number: line, text: text.replace(/^#{2,6} /, "# ") };
}

function classify(rows: readonly GridRow[]): ClassifiedRow[] {
  const wide = rows.some(({ cells }) => cells.filter(Boolean).length > 1);
  return rows.flatMap((given, i): ClassifiedRow[] => {
    const filled = given.cells.filter(Boolean);
    const [key = ""] = filled;
    if (!key && given.kind !== "title") return [];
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
    const afterBlank = !rows[i - 1]?.cells.some(Boolean);
    return [{ row, key, isData: numeric && !row.kind && !isHeader, isHeader, isLone, afterBlank }];
  });
}

/** The data row before, the very next row, and the first data row from here on. */
type Around = Readonly<Record<"last" | "below" | "next", ClassifiedRow | undefined>>;

/** Whether a row beneath some of a table's rows is a further one, is left out, or starts a table. */
function stepAt(
  seen: ClassifiedRow,
  grid: Grid,
  { last, below, next }: Around,
): "row" | "skip" | "start" {
  const { row, key, isData, isHeader, isLone, afterBlank } = seen;
  const firstKey = grid.body[0]?.cells.find(Boolean) ?? "";
  const [first, before, after] = [firstKey, last?.key, next?.key].map((cell) =>
    totalsIn(cell ?? ""),
  );
  const goesOn = before && after && follows(before, after);
  const restarts = first && after && !goesOn && lowOf(after) <= Math.max(3, lowOf(first));
  if (isData)
    return restarts && afterBlank && !grid.header && key === firstKey && key !== last?.key
      ? "start"
      : "row";

  // A new page repeats the title or the header.
  const { text } = asLine(row);
  const repeats = [grid.header && asLine(grid.header), ...grid.above].some(
    (line) => line?.text === text,
  );
  if (goesOn && (repeats || isPageMark(text) || (isHeader && !grid.header))) return "skip";
  if (isHeader && (next ?? row.kind)) return "start";
  const wraps = isLone && !row.kind && !afterBlank && (!row.cells[0] || startsLower(key));
  if (wraps) return "row";
  if (isLone && below?.isHeader) return "start";
  if (row.kind === "title") return goesOn ? "skip" : "start";
  if (restarts && (isLone || row.cells[0])) return "start";
  return isLone && !next && (before ?? afterBlank) ? "skip" : "row";
}

/** The last row of words before the data. Where there are no totals at all, the first. */
function becomesHeader(
  { row, isHeader }: ClassifiedRow,
  { header }: Grid,
  below?: ClassifiedRow,
): boolean {
  const named = ({ cells }: GridRow) =>
    cells.some((text) => roleOf(text) ?? findDice({ number: 0, text })?.leads);
  if (isHeader) return true;
  if (!header) return named(row) || row.cells.filter(Boolean).length > 1 || Boolean(below?.isData);
  if (header.kind === "header" || named(header)) return false;
  return Boolean(below?.isData && (named(row) || totalsIn(below.key)));
}
