import { checkTableCount } from "../limits.ts";
import { isHeader } from "../notation/named-dice.ts";
import type { RowLabel } from "../notation/row-label.ts";
import { follows, highOf, lowOf } from "../notation/totals.ts";
import { endsSentence, startsLower } from "../notation/wraps.ts";
import type { Line } from "../raw-table.ts";
import type { TextLine } from "./find-rows.ts";

export interface TextRow {
  readonly line: Line;
  readonly label: RowLabel;
  /** The lines down to the next row: its wrapped text, or a page's number and head. */
  readonly below: TextLine[];
}

export interface TextTable {
  readonly above: readonly Line[];
  readonly rows: TextRow[];
}

/** A new table starts where the numbers start again, or jump under a heading of their own. */
export function splitTables(lines: readonly TextLine[]): TextTable[] {
  const above: TextLine[] = [];
  const rows: TextRow[] = [];
  for (const line of lines) {
    if (line.label) rows.push({ line, label: line.label, below: [] });
    else (rows.at(-1)?.below ?? above).push(line);
  }
  const tables: TextTable[] = [];
  let lows = new Set<number>();
  for (const [i, row] of rows.entries()) {
    const table = tables.at(-1);
    const before = table?.rows.at(-1);
    if (table && before && !startsTable(row, before, rows[i + 1], table, lows))
      table.rows.push(row);
    else {
      const heading = before ? before.below.splice(headingStart(before.below)) : above;
      tables.push({ above: heading, rows: [row] });
      checkTableCount(tables.length / 2);
      lows = new Set();
    }
    lows.add(lowOf(row.label));
  }
  return withNumberedTitles(tables);
}

function startsTable(
  { label }: TextRow,
  before: TextRow,
  after: TextRow | undefined,
  { rows }: TextTable,
  lows: ReadonlySet<number>,
): boolean {
  if (follows(before.label, label) || !after) return false;
  // Under a heading of its own, even a table with a gap after its first row is a new one.
  const headed =
    before.below.some(({ afterBlank }) => afterBlank) && lowOf(after.label) > highOf(label) + 1;
  if (!headed && !follows(label, after.label)) return false;
  const low = lowOf(label);
  const restarts = low <= lowOf(rows[0]?.label ?? label);
  if (before.below.some(isHeader)) return restarts || low <= 3 || low === 11;
  const titled = headingStart(before.below) < before.below.length;
  return titled ? restarts || low <= 3 : restarts && lows.has(low) && rows.length > 1;
}

/** Where the next table's heading begins, in the lines beneath the last row of this one. */
function headingStart(lines: readonly TextLine[]): number {
  const blank = lines.findIndex(({ afterBlank, text }) => afterBlank && !startsLower(text));
  if (blank >= 0) return blank;
  const isTitle = (line?: Line) => line && !startsLower(line.text) && !endsSentence(line.text);
  const last = lines.at(-1);
  const start = lines.length - (last && isHeader(last) ? 1 : 0);
  return isTitle(lines[start - 1]) ? start - 1 : start;
}

/** "20 Things in a Pocket" and "3. Encounters" look like rows, but stand alone above a table. */
function withNumberedTitles(tables: readonly TextTable[]): TextTable[] {
  const kept: TextTable[] = [];
  for (const table of tables) {
    const before = kept.at(-1);
    const [lone, ...others] = before?.rows ?? [];
    const [first, second] = table.rows;
    const single = (row: TextRow) => row.label.ranges.flat().every((n) => n === lowOf(row.label));
    if (before && lone && others.length === 0 && single(lone)) {
      kept.pop();
      kept.push({ ...table, above: [...before.above, lone.line, ...lone.below, ...table.above] });
    } else if (first && second && single(first) && isStray(first, second, table.rows)) {
      kept.push({ above: [...table.above, first.line, ...first.below], rows: table.rows.slice(1) });
    } else kept.push(table);
  }
  return kept;
}

function isStray(first: TextRow, second: TextRow, rows: readonly TextRow[]): boolean {
  const low = lowOf(first.label);
  const third = rows[2];
  const last = rows.at(-1);
  if (!third || !last || low <= lowOf(second.label) || !follows(second.label, third.label)) {
    return false;
  }
  // A row that is merely out of order fills a hole, or comes after the last.
  const repeated = rows.some(
    (row) => row !== first && row.label.ranges.some(([from, to]) => from <= low && low <= to),
  );
  return repeated || (low > lowOf(last.label) && !follows(last.label, first.label));
}
