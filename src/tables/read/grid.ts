import { Refusal } from "../../refusal.ts";
import { readColumns } from "./column-tables.ts";
import { checkTableCount, MOST_LINES, type Draft, type Line, type Notes } from "./draft.ts";
import { totalsIn } from "./columns.ts";
import { findDice } from "./heading.ts";
import { follows, lowOf } from "./totals.ts";
import { rarityOf, roleOf } from "./vocabulary.ts";
import { readWeight } from "./weights.ts";
import { startsLower } from "./wraps.ts";

/** A row of cells from CSV, Markdown or HTML. `kind` is set where the format says so. */
export interface GridRow {
  readonly line: number;
  readonly cells: readonly string[];
  readonly kind?: "title" | "header";
  /** The cells from one column on as they were written, in case their commas are text. */
  readonly joined?: (from: number) => string;
}

export interface Grid {
  readonly above: Line[];
  header?: GridRow;
  readonly body: GridRow[];
}

export function readGrid(rows: readonly GridRow[], notes: Notes): Draft[] {
  let total = 0;
  const drafts = splitGrids(rows, notes).flatMap((grid) => {
    if (grid.body.length > 0) {
      const tables = readColumns(grid, notes);
      for (const table of tables) total += table.rows.length;
      if (total > MOST_LINES) throw new Refusal("tooManyLines", { most: MOST_LINES });
      return tables;
    }
    if (grid.header) throw new Refusal("tableWithoutRows", { line: grid.header.line });
    for (const line of grid.above) notes.leftOut(line);
    return [];
  });
  if (drafts.length === 0) throw new Refusal("noTableFound");
  return drafts;
}

function asLine({ line, cells }: GridRow): Line {
  return {
    number: line,
    text: cells
      .filter(Boolean)
      .join(" ")
      .replace(/^#{2,6} /, "# "),
  };
}

const keyOf = ({ cells }: GridRow) => cells.find(Boolean) ?? "";

function isData({ cells }: GridRow): boolean {
  return cells.some((cell) => totalsIn(cell) ?? readWeight(cell) ?? rarityOf(cell) >= 0);
}

/** A header's other cells may be numbers, such as levels. */
function namesDice(row: GridRow): boolean {
  const key = keyOf(row);
  const filled = row.cells.filter(Boolean);
  // "Dice, 3" is an outcome and its weight.
  if (isData(row) && filled.length < 3) return false;
  const titles = isData(row) ? 0 : filled.filter(roleOf).length;
  return titles > 1 || roleOf(key) === "roll" || findDice({ number: 0, text: key })?.rest === "";
}

/** Parts the rows into tables, each with the titles and the header above it. */
function splitGrids(given: readonly GridRow[], notes: Notes): Grid[] {
  const rows = given
    .filter(({ cells, kind }) => kind === "title" || cells.some(Boolean))
    // Markdown wants a header, so a table without one gives its first row for it.
    .map((row) =>
      row.kind === "header" && totalsIn(row.cells[0] ?? "")
        ? { line: row.line, cells: row.cells }
        : row,
    );
  const data = rows.map((row) => !row.kind && isData(row) && !namesDice(row));
  const wide = rows.some(({ cells }) => cells.filter(Boolean).length > 1);
  const nextData: (GridRow | undefined)[] = [];
  for (let i = rows.length - 1; i >= 0; i--) nextData[i] = data[i] ? rows[i] : nextData[i + 1];

  let grid: Grid = { above: [], body: [] };
  const grids = [grid];
  let last: GridRow | undefined;
  for (const [i, row] of rows.entries()) {
    const lone = row.kind === "title" || (wide && row.cells.filter(Boolean).length === 1);
    const next = nextData[i];
    const [before, after] = [last && totalsIn(keyOf(last)), next && totalsIn(keyOf(next))];
    const goesOn = before && after && follows(before, after);
    const spaced = row.line > (rows[i - 1]?.line ?? 0) + 1;
    const [below] = rows.slice(i + 1, i + 2);
    const titles =
      lone &&
      !data[i] &&
      below !== undefined &&
      namesDice(below) &&
      (spaced || !startsLower(keyOf(row)));
    const heads = row.kind !== undefined || titles || (namesDice(row) && next !== undefined);
    const repeats = grid.header && asLine(grid.header).text === asLine(row).text;
    const firstTotals = grid.body[0] && totalsIn(keyOf(grid.body[0]));
    const restarts =
      before && after && firstTotals && !goesOn && lowOf(after) <= Math.max(3, lowOf(firstTotals));
    const wrapsLast = lone && !spaced && (!row.cells[0] || startsLower(keyOf(row)));

    if (grid.body.length > 0) {
      if ((heads || repeats) && goesOn) {
        if (keyOf(row)) notes.leftOut(asLine(row));
        continue;
      }
      const again =
        data[i] &&
        restarts &&
        spaced &&
        grid.body.length > 1 &&
        keyOf(row) === keyOf(grid.body[0] ?? row);
      if (heads || again || (restarts && !data[i] && !wrapsLast && (lone || row.cells[0]))) {
        grid = { above: [], body: [] };
        checkTableCount(grids.push(grid) - 1);
        last = undefined;
      } else if (lone && !next && !wrapsLast && (before ?? spaced)) {
        notes.leftOut(asLine(row));
        continue;
      }
    }
    if (grid.body.length > 0 || (data[i] && !(lone && !grid.header && !totalsIn(keyOf(row))))) {
      grid.body.push(row);
      if (data[i]) last = row;
    } else if (row.kind === "title" || (lone && !grid.header && row.kind !== "header")) {
      if (keyOf(row)) grid.above.push(asLine(row));
    } else if (isHeaderRow(row, grid, rows[i + 1], data[i + 1] ?? false)) {
      if (grid.header) grid.above.push(asLine(grid.header));
      grid.header = row;
    } else grid.body.push(row);
  }
  return grids;
}

/** The last row of words before the data. Where there are no totals at all, the first. */
function isHeaderRow(row: GridRow, grid: Grid, next: GridRow | undefined, dataNext: boolean) {
  if (row.kind === "header" || namesDice(row)) return true;
  if (grid.header) {
    const known =
      grid.header.kind === "header" || grid.header.cells.some(roleOf) || namesDice(grid.header);
    return (
      !known && (row.cells.some(roleOf) || (dataNext && Boolean(totalsIn(next ? keyOf(next) : ""))))
    );
  }
  return dataNext || row.cells.some(roleOf) || row.cells.filter(Boolean).length > 1;
}
