import { Refusal } from "../../../refusal.ts";
import { titleIn } from "../notation/heading.ts";
import { findDice } from "../notation/named-dice.ts";
import { roleOf } from "../notation/vocabulary.ts";
import { isPageMark, startsLower } from "../notation/wraps.ts";
import type { Notes } from "../notes.ts";
import {
  cellLine,
  readApart,
  type Grid,
  type GridRow,
  type Line,
  type RawTable,
} from "../raw-table.ts";
import { classify, type ClassifiedRow } from "./classify.ts";
import { readColumns } from "./column-tables.ts";
import { unsquared, upright, withoutBulletColumn } from "./layouts.ts";

/** The rows of one table, from its titles down. */
export function readGrid(given: readonly GridRow[], notes: Notes): RawTable[] {
  const rows = withoutBulletColumn(given).filter(({ cells }) => cells.some(Boolean));
  const grid = toGrid(upright(unsquared(rows, notes)), notes);
  if (grid.body.length === 0) throw new Refusal("tableWithoutRows", { line: given.at(-1)?.line });
  // Whether a name and its effect are two tables or one outcome is the user's choice, so both are read.
  const read = (join: boolean) =>
    readApart({ name: titleIn(grid.above) }, (own) => readColumns(grid, own, join));
  const parted = read(false);
  const wide = parted.length > 1 || grid.body.some(({ cells }) => cells[2]);
  const joined = wide && !parted[0]?.exact ? read(true) : [];
  if (!joined[0] || joined[0].refusal) return parted;
  return [...parted, ...joined].map((table) => ({
    ...table,
    columns: { grid, joined: joined.includes(table) },
  }));
}

function toGrid(given: readonly GridRow[], notes: Notes): Grid {
  const rows = classify(given);
  const hasTotals = rows.some(({ totals }) => totals);
  const lastData = rows.findLastIndex(({ isData }) => isData);
  const above: Line[] = [];
  let header: GridRow | undefined;
  const body: GridRow[] = [];
  const tops = new Set<string>();
  for (const [i, { row, key, totals, isData, isHeader, isLone }] of rows.entries()) {
    const line = cellLine(row);
    if (body[0]) {
      // A new page repeats the title or the header.
      const isPageTop = i < lastData && (isHeader || tops.has(line.text) || isPageMark(line.text));
      const isFootnote = i > lastData && isLone && row.cells[0] && !startsLower(key);
      if (row.kind ?? (hasTotals && !isData && (isPageTop || isFootnote))) notes.leftOut(line);
      else body.push(row);
      continue;
    }
    tops.add(line.text);
    if (row.kind === "title" || (isLone && !header && !isHeader && !totals)) above.push(line);
    else if (isHeader || (!isData && becomesHeader(row, header, rows[i + 1]))) {
      if (header) above.push(cellLine(header));
      header = row;
    } else body.push(row);
  }
  return { above, header, body };
}

/** The header is the last row of words before the data. Where there are no totals at all, the first. */
function becomesHeader(row: GridRow, header?: GridRow, below?: ClassifiedRow) {
  const named = ({ cells }: GridRow) =>
    cells.some((text) => roleOf(text) ?? findDice({ text })?.leads);
  if (!header) return named(row) || row.cells.filter(Boolean).length > 1 || below?.isData;
  return !header.kind && !named(header) && below?.isData && (named(row) || below.totals);
}
