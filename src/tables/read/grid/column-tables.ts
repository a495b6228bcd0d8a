import { Refusal } from "../../../refusal.ts";
import { checkRowCount } from "../../design/bounds.ts";
import { MOST_ROWS } from "../../design/schema.ts";
import { isOwnHeader } from "../formats/own-export.ts";
import { checkLineCount } from "../limits.ts";
import { readHeading } from "../notation/heading.ts";
import { findAdvantage, findDice, isGeneric } from "../notation/named-dice.ts";
import { follows } from "../notation/totals.ts";
import { isNone, roleOf } from "../notation/vocabulary.ts";
import { excerpt, type Notes } from "../notes.ts";
import type { Grid, GridRow, RawRow, RawTable } from "../raw-table.ts";
import { runsOf } from "../runs.ts";
import { cellsOf, listedTable, rolledRows } from "./column-rows.ts";
import { columnsOf, having, type Column } from "./columns.ts";
import { withTwoDice } from "./two-dice.ts";

/**
 * One table for each outcome column, or for each column of ranges. `join` makes one column of
 * neighbouring outcome columns, and gives no table if there are none.
 */
export function readColumns(grid: Grid, notes: Notes, join: boolean): RawTable[] {
  // A long table's outcomes may wrap, so its rows are counted exactly later.
  if (grid.body.length > 2 * MOST_ROWS) checkRowCount(grid.body.length);
  const exact = isOwnHeader(grid.header?.cells ?? []);
  const tidy = { ...grid, body: withStrayCommas(grid, notes) };
  const sheet = exact ? tidy : withTwoDice(tidy, notes);
  const { above, header, body } = sheet;
  const parted = columnsOf(sheet);
  const columns = join ? joinOutcomeColumns(parted) : parted;
  if (join && columns.length === parted.length) return [];
  const rolls = having(columns, "roll");
  const kept = withoutRemarks(having(columns, "roll", "outcome"), notes);
  const outcomes = having(kept, "outcome");
  for (const { title } of having(columns, "index")) {
    notes.add("columnLeftOut", { column: title || "1" });
  }
  if (outcomes.length === 0) throw new Refusal("rowWithoutOutcome", { line: body[0]?.line });
  const heading = readHeading(above, notes, rolls.find(({ dice }) => dice)?.dice);
  const inHeader = (text = "") => ({ number: header?.line, text });

  if (rolls.length === 0) {
    if (header && !header.kind && !header.cells.every(roleOf)) {
      notes.add("firstRowIsHeader", { line: header.line });
    }
    const lists = outcomes.map((column) => {
      // The column of rolls may have been left empty.
      const dice = column.dice ?? heading.dice ?? findDice(inHeader(header?.cells[0]))?.dice;
      const cells = cellsOf(column, columns, body);
      return listedTable(cells, { ...heading, name: column.name, dice }, notes);
    });
    return underTitle(heading.name, lists);
  }
  const pairs = pairUp(kept);
  checkLineCount(pairs.length * body.length);
  const tables: (RawTable & { rows: readonly RawRow[]; roll: Column })[] = [];
  for (const [roll, outcome] of pairs) {
    const shared = pairs.filter((pair) => pair[1] === outcome).length > 1;
    const rows = rolledRows(cellsOf(outcome, columns, body), roll, shared, notes);
    // A long table is often printed in two halves, side by side.
    const half = tables.find((table) => {
      const last = table.rows.at(-1);
      return (
        !shared && table.roll !== roll && last && rows[0] && follows(last.totals, rows[0].totals)
      );
    });
    if (half) {
      half.rows = [...half.rows, ...rows];
      continue;
    }
    const names = shared ? [roll.name, outcomes[1] && outcome.name] : [outcome.name];
    tables.push({
      ...heading,
      name: names.filter(Boolean).join(", "),
      line: heading.line ?? header?.line,
      dice: roll.dice ?? heading.dice,
      advantage: findAdvantage(inHeader(roll.title)) ?? heading.advantage,
      rows,
      exact,
      roll,
    });
  }
  return underTitle(heading.name, tables);
}

/** Several tables are each called "Title: Column". One alone goes by its title, if it has one. */
function underTitle(title: string, tables: readonly RawTable[]): RawTable[] {
  return tables.map(({ name, ...table }) => {
    const isNeeded = tables.length > 1 || (!title && !isGeneric(name));
    return { ...table, name: [title, isNeeded && name].filter(Boolean).join(": ") };
  });
}

/** "Sleep: The target dozes off", or with more columns "Copper: —; Silver: 4d6; Gold: —". */
function joinOutcomeColumns(columns: readonly Column[]): Column[] {
  return runsOf(columns, (...pair) => having(pair, "outcome").length < 2).map((run) => {
    const titled = run.length > 2 && run.every(({ name }) => name);
    const cellAt = (_: string, row: number) =>
      run
        .flatMap(({ name, cells }) =>
          titled && cells[row] ? `${name}: ${cells[row]}` : cells[row] || [],
        )
        .join(run.length > 2 ? "; " : ": ");
    return { ...run[0], cells: run[0].cells.map(cellAt) };
  });
}

/** Each column of totals goes with the outcome columns beside it; terrains share the same ones. */
function pairUp(columns: readonly Column[]) {
  const leads = ({ role }: Column) => role === columns[0]?.role;
  const groups = runsOf(
    columns,
    (column, before) =>
      leads(column) && !leads(before) && !columns.slice(columns.indexOf(column)).every(leads),
  );
  return groups.flatMap((group) =>
    having(group, "roll").flatMap((roll) =>
      having(group, "outcome").map((outcome) => [roll, outcome] as const),
    ),
  );
}

/** A further outcome column that has holes, or never varies, holds remarks and no table of its own. */
function withoutRemarks(columns: readonly Column[], notes: Notes): Column[] {
  let [roll] = having(columns, "roll");
  let hasOutcomes = false;
  return columns.filter((column) => {
    const { role, title, cells } = column;
    if (role === "roll") {
      hasOutcomes &&= column === roll;
      roll = column;
      return true;
    }
    const hasHoles = roll?.totals.some((totals, i) => totals && !cells[i]);
    const isConstant = cells.length > 2 && new Set(cells).size === 1;
    const isRemark = hasOutcomes && (isConstant || hasHoles);
    hasOutcomes = true;
    const data = { column: excerpt(title || (cells.find(Boolean) ?? "")) };
    if (isRemark) notes.add(hasHoles ? "columnHasHoles" : "columnNeverVaries", data);
    return !isRemark;
  });
}

/** In CSV typed by hand, `2,A knight, asleep` has more cells than the header or the other rows. */
function withStrayCommas({ header, body }: Grid, notes: Notes) {
  const used = ({ cells }: GridRow) => cells.findLastIndex(Boolean) + 1;
  const width = header
    ? used(header)
    : body.reduce((least, row) => Math.min(least, row.cells.length), Infinity);
  if (width < 2 || (header && body.every(({ cells }) => cells.length === header.cells.length))) {
    return body;
  }
  return body.map((row): GridRow => {
    const { line, cells, joined } = row;
    if (!joined || used(row) <= width) return row;
    // After a cell of words, there is no telling which comma is the stray one.
    const hasWords = cells.slice(1, width - 1).some((cell) => !isNone(cell) && /\p{L}/u.test(cell));
    if (width > 3 || hasWords) {
      throw new Refusal("tooManyCells", { line, cells: used(row), columns: width });
    }
    const text = joined(width - 1);
    notes.add("cellsJoined", { line, text: excerpt(text) });
    return { line, cells: [...cells.slice(0, width - 1), text] };
  });
}
