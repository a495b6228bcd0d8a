import { MOST_COLUMNS } from "../limits.ts";
import { isOrderly, plain, readTotals } from "../notation/totals.ts";
import type { Notes } from "../notes.ts";
import type { GridRow } from "../raw-table.ts";
import { countUntil } from "../runs.ts";

/** A short table may lie on its side, with the totals along its top. */
export function upright(rows: readonly GridRow[]): readonly GridRow[] {
  const wide = rows.filter(({ cells }) => cells[2]);
  const [top, ...others] = wide;
  if (!top || !others[0] || others[MOST_COLUMNS]) return rows;
  const totals = top.cells.slice(1).flatMap((cell) => readTotals(cell) ?? []);
  if (!isOrderly(totals) || others.some(({ cells }) => cells.some(readTotals))) return rows;
  const turned = top.cells.map((_, at): GridRow => ({
    line: top.line,
    cells: wide.map(({ cells }) => cells[at] ?? ""),
  }));
  return rows.flatMap((row) => (row === top ? turned : row.cells[2] ? [] : row));
}

/** The numbers along the top of a square, after its corner: 1, 2, 3 and so on. */
export function sidesAlong(cells: readonly string[]) {
  const filled = cells.filter(Boolean).map(plain);
  const corner = filled[0] === "1" ? "" : (filled.shift() ?? "");
  const counts = filled.length > 2 && filled.every((cell, i) => cell === String(i + 1));
  return counts ? { corner, sides: filled.length } : undefined;
}

/** A square with one die down its side and another along its top, as a row for each cell. */
export function unsquared(rows: readonly GridRow[], notes: Notes): readonly GridRow[] {
  const [top, ...below] = rows.slice(countUntil(rows, ({ cells }) => sidesAlong(cells)));
  const { corner = "", sides = 0 } = sidesAlong(top?.cells ?? []) ?? {};
  const height = countUntil(
    below,
    ({ cells }, i) => Number(plain(cells.find(Boolean) ?? "")) !== i + 1,
  );
  // Under one die and a name, the numbers along the top may be levels, each with a table.
  const twoDice =
    (sides === 6 && height === 6) ||
    /^$|d(?:\d\d|\d+\W+\d?d\d+)$/i.test(corner.replace(/^1?d(?:10|12|20)$/i, "-"));
  if (!top || height < 2 || !twoDice) return rows;
  notes.add("squareIsD66");
  const body = below.slice(0, height).flatMap(({ line, cells }, tens) => {
    const outcomes = cells.slice(cells.findIndex(Boolean) + 1);
    return Array.from({ length: sides }, (_, units) => ({
      line,
      cells: [`${tens + 1}`, `${units + 1}`, outcomes[units] ?? ""],
    }));
  });
  const header: GridRow = {
    line: top.line,
    cells: [`1d${height}`, `1d${sides}`, "Result"],
    kind: "header",
  };
  return [...rows.slice(0, rows.indexOf(top)), header, ...body, ...below.slice(height)];
}

/** A list that went through a spreadsheet has its bullets in a column, which says nothing. */
export function withoutBulletColumn(rows: readonly GridRow[]): readonly GridRow[] {
  const isBullet = (cell: string) => /^[•◦▪●·\uf020-\uf0ff]$/.test(cell);
  const bulleted = rows.filter(({ cells }) => cells.some(isBullet) && !cells.some(readTotals));
  if (2 * bulleted.length < rows.length) return rows;
  return rows.map((row) => ({ ...row, cells: row.cells.filter((cell) => !isBullet(cell)) }));
}
