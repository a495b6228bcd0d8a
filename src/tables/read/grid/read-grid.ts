import { Refusal } from "../../../refusal.ts";
import { titleIn } from "../notation/heading.ts";
import { findDice } from "../notation/named-dice.ts";
import { roleOf } from "../notation/vocabulary.ts";
import { isPageMark, startsLower } from "../notation/wraps.ts";
import type { Notes } from "../notes.ts";
import { cellLine, readApart, type Grid, type GridRow, type RawTable } from "../raw-table.ts";
import { classify, type ClassifiedRow } from "./classify.ts";
import { readColumns } from "./column-tables.ts";
import { totalsIn } from "./columns.ts";
import { unsquared, upright, withoutBulletColumn } from "./layouts.ts";

/** The rows of one table, from its titles down. */
export function readGrid(rows: readonly GridRow[], notes: Notes): RawTable[] {
  const grid = toGrid(upright(unsquared(withoutBulletColumn(rows), notes)), notes);
  if (grid.body.length === 0) throw new Refusal("tableWithoutRows", { line: rows.at(-1)?.line });
  // Whether a name and its effect are two tables or one outcome is the user's choice, so both are read.
  const read = (join: boolean) =>
    readApart({ name: titleIn(grid.above) }, (own) => readColumns(grid, own, join));
  const parted = read(false);
  const wide = parted.length > 1 || grid.body.some(({ cells }) => cells[2]);
  const joined = wide && !parted[0]?.exact ? read(true) : [];
  if (joined.length === 0 || joined[0]?.refusal) return parted;
  return [
    ...parted.map((table) => ({ ...table, columns: { grid, joined: false } })),
    ...joined.map((table) => ({ ...table, columns: { grid, joined: true } })),
  ];
}

function toGrid(given: readonly GridRow[], notes: Notes): Grid {
  const rows = classify(given).filter(({ key }) => key);
  const hasTotals = rows.some(({ key, isData }) => isData && totalsIn(key));
  const lastData = rows.findLastIndex(({ isData }) => isData);
  const grid: Grid = { above: [], body: [] };
  const tops = new Set<string>();
  for (const [i, seen] of rows.entries()) {
    const { row, key, isData, isHeader, isLone } = seen;
    const line = cellLine(row);
    if (grid.body.length > 0) {
      // A new page repeats the title or the header.
      const isPageTop = i < lastData && (isHeader || tops.has(line.text) || isPageMark(line.text));
      const isFootnote = i > lastData && isLone && row.cells[0] && !startsLower(key);
      if (row.kind ?? (hasTotals && !isData && (isPageTop || isFootnote))) notes.leftOut(line);
      else grid.body.push(row);
      continue;
    }
    tops.add(line.text);
    if (isData && !(isLone && !grid.header && !totalsIn(key))) grid.body.push(row);
    else if (row.kind === "title" || (isLone && !grid.header && !isHeader)) grid.above.push(line);
    else if (becomesHeader(seen, grid, rows[i + 1])) {
      if (grid.header) grid.above.push(cellLine(grid.header));
      grid.header = row;
    } else grid.body.push(row);
  }
  return grid;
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
