import { Refusal } from "../../../refusal.ts";
import { MOST_ROWS } from "../../design/schema.ts";
import { isOwnHeader } from "../formats/own-export.ts";
import { checkLineCount, checkRowCount } from "../limits.ts";
import { readHeading } from "../notation/heading.ts";
import { findAdvantage, findDice, isGeneric } from "../notation/named-dice.ts";
import { follows } from "../notation/totals.ts";
import { isNone, roleOf } from "../notation/vocabulary.ts";
import { excerpt, type Notes } from "../notes.ts";
import type { Grid, GridRow, RawTable } from "../raw-table.ts";
import { listedTable, rolledRows, type Sheet } from "./column-rows.ts";
import { columnsOf, type Column } from "./columns.ts";
import { withTwoDice } from "./two-dice.ts";

/**
 * One table for each outcome column, or for each column of ranges. `join` makes one column of
 * neighbouring outcome columns, and gives no table if there are none.
 */
export function readColumns(grid: Grid, notes: Notes, join: boolean): RawTable[] {
  // A long table's outcomes may wrap, so its rows are counted exactly later.
  if (grid.body.length > 2 * MOST_ROWS) checkRowCount(grid.body.length);
  const exact = isOwnHeader(grid.header?.cells ?? []);
  const tidy = { ...grid, body: withStrayCommas(grid.header, grid.body, notes) };
  const { above, header, body } = exact ? tidy : withTwoDice(tidy, notes);
  const parted = columnsOf(header, body);
  const columns = join ? joinOutcomeColumns(parted) : parted;
  if (join && columns.length === parted.length) return [];
  const having = (wanted: string) => columns.filter(({ role }) => role === wanted);
  const rolls = having("roll");
  const outcomes = complete(columns, notes);
  for (const { title } of having("index")) notes.add("columnLeftOut", { column: title || "1" });
  if (outcomes.length === 0) throw new Refusal("rowWithoutOutcome", { line: body[0]?.line });
  const known = rolls.find(({ dice }) => dice)?.dice;
  const heading = readHeading(above, notes, known);
  const sheet: Sheet = { lines: body.map(({ line }) => line), columns, notes };
  const nameOf = (labels: readonly string[], several: boolean) => {
    const label = labels.filter((each) => each && (several || !isGeneric(each))).join(", ");
    return several ? [heading.name, label].filter(Boolean).join(": ") : heading.name || label;
  };

  if (rolls.length === 0) {
    if (header && !header.kind && !header.cells.every(roleOf))
      notes.add("firstRowIsHeader", { line: header.line });
    return outcomes.map((column) => {
      // The column of rolls may have been left empty.
      const dice =
        column.dice ??
        heading.dice ??
        findDice({ number: header?.line ?? 0, text: header?.cells[0] ?? "" })?.dice;
      const name = nameOf([column.name], outcomes.length > 1);
      return listedTable(sheet, column, { ...heading, name, dice });
    });
  }
  const pairs = pairUp(columns, rolls, outcomes);
  checkLineCount(pairs.length * body.length);
  const tables: { labels: string[]; roll: Column; rows: RawTable["rows"] }[] = [];
  for (const [roll, outcome] of pairs) {
    const shared = pairs.filter((pair) => pair[1] === outcome).length > 1;
    const rows = rolledRows(sheet, roll, outcome, shared);
    // A long table is often printed in two halves, side by side.
    const half = tables.find((table) => {
      const last = table.rows.at(-1);
      const first = rows[0];
      return !shared && table.roll !== roll && last && first && follows(last.totals, first.totals);
    });
    const labels = shared ? [roll.name] : [outcome.name];
    if (shared && outcomes.length > 1) labels.push(outcome.name);
    if (half) half.rows = [...half.rows, ...rows];
    else tables.push({ labels, roll, rows });
  }
  return tables.map(({ labels, roll, rows }): RawTable => ({
    ...heading,
    name: nameOf(labels, tables.length > 1),
    line: heading.line ?? header?.line,
    dice: roll.dice ?? heading.dice,
    advantage: findAdvantage({ number: header?.line ?? 1, text: roll.title }) ?? heading.advantage,
    rows,
    exact,
  }));
}

/** "Sleep: The target dozes off", or with more columns "Copper: —; Silver: 4d6; Gold: —". */
function joinOutcomeColumns(columns: readonly Column[]): Column[] {
  const runs: [Column, ...Column[]][] = [];
  for (const column of columns) {
    const run = runs.at(-1);
    if (run?.[0].role === "outcome" && column.role === "outcome") run.push(column);
    else runs.push([column]);
  }
  return runs.map(([first, ...others]) => {
    const run = [first, ...others];
    const titled = run.length > 2 && run.every(({ name }) => name);
    const cellAt = (_: string, row: number) =>
      run
        .flatMap(({ name, cells }) =>
          titled && cells[row] ? `${name}: ${cells[row]}` : cells[row] || [],
        )
        .join(run.length > 2 ? "; " : ": ");
    return others.length > 0 ? { ...first, cells: first.cells.map(cellAt) } : first;
  });
}

/** Each column of totals takes the outcome columns after it; terrains share the same ones. */
function pairUp(columns: readonly Column[], rolls: readonly Column[], outcomes: readonly Column[]) {
  const order = columns.filter((column) => rolls.includes(column) || outcomes.includes(column));
  const runs: { rolls: Column[]; outcomes: Column[] }[] = [];
  const [opening, closing] =
    order[0]?.role === "roll" ? (["rolls", "outcomes"] as const) : (["outcomes", "rolls"] as const);
  for (const column of order) {
    const side = column.role === "roll" ? "rolls" : "outcomes";
    if (side === opening && runs.at(-1)?.[closing].length !== 0)
      runs.push({ rolls: [], outcomes: [] });
    runs.at(-1)?.[side].push(column);
  }
  const last = runs.at(-1);
  const before = runs.at(-2);
  if (last?.[closing].length === 0) before?.[opening].push(...last[opening]);
  return runs.flatMap((run) =>
    run.rolls.flatMap((roll) => run.outcomes.map((outcome) => [roll, outcome] as const)),
  );
}

/** A further column with holes in it holds remarks, and no table of its own. */
function complete(columns: readonly Column[], notes: Notes): Column[] {
  let roll = columns.find(({ role }) => role === "roll");
  let taken = false;
  return columns.filter((column) => {
    if (column.role === "roll") {
      taken &&= column === roll;
      roll = column;
    }
    if (column.role !== "outcome") return false;
    const holes = roll?.totals.filter((totals, i) => totals && !column.cells[i]).length ?? 0;
    const constant = column.cells.length > 2 && new Set(column.cells).size === 1;
    const kept = !taken || (holes === 0 && !constant);
    taken = true;
    const data = { column: excerpt(column.title || (column.cells.find(Boolean) ?? "")) };
    if (!kept && holes === 0) notes.add("columnNeverVaries", data);
    else if (!kept) notes.add("columnHasHoles", data);
    return kept;
  });
}

/** In CSV typed by hand, `2,A knight, asleep` has more cells than the header or the other rows. */
function withStrayCommas(header: GridRow | undefined, body: GridRow[], notes: Notes) {
  const used = ({ cells }: GridRow) => cells.findLastIndex(Boolean) + 1;
  const width = header
    ? used(header)
    : body.reduce((least, row) => Math.min(least, row.cells.length), Infinity);
  if (width < 2 || (header && body.every(({ cells }) => cells.length === header.cells.length)))
    return body;
  return body.map((row): GridRow => {
    if (!row.joined || used(row) <= width) return row;
    const text = row.joined(width - 1);
    if (
      width > 3 ||
      row.cells.slice(1, width - 1).some((cell) => !isNone(cell) && /\p{L}/u.test(cell))
    ) {
      throw new Refusal("tooManyCells", { line: row.line, cells: used(row), columns: width });
    }
    notes.add("cellsJoined", { line: row.line, text: excerpt(text) });
    return { line: row.line, cells: [...row.cells.slice(0, width - 1), text] };
  });
}
