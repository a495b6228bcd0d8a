import { readDate, readSerialDate } from "../notation/dates.ts";
import { findDice, USUAL_FACES } from "../notation/named-dice.ts";
import { highOf, isRange, lowOf, orderliness, readTotals } from "../notation/totals.ts";
import { isNone, rarityOf, roleOf, type Role } from "../notation/vocabulary.ts";
import { readWeight } from "../notation/weights.ts";
import type { GridRow, NamedDice, Totals } from "../raw-table.ts";

/** "numbers" is a column that may yet turn out to hold totals, outcomes or an index. */
type ColumnRole = Role | "numbers";

export interface Column {
  readonly title: string;
  readonly cells: readonly string[];
  readonly dice?: NamedDice | undefined;
  /** The title without the dice. */
  readonly name: string;
  totals: readonly (Totals | undefined)[];
  role: ColumnRole | undefined;
}

export function totalsIn(cell: string): Totals | undefined {
  // "10/11/12" is three totals, though it could be a date.
  const listed = /^\d+\/\d+\/1\d$/.test(cell);
  return (listed ? undefined : readDate(cell)) ?? readTotals(cell);
}

function totalsOf({ totals }: Column): Totals[] {
  return totals.flatMap((each) => each ?? []);
}

/** The columns that hold anything, each with its role: "roll", "outcome" and so on. */
export function columnsOf(header: GridRow | undefined, body: readonly GridRow[]): Column[] {
  const width = body.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  const columns = Array.from({ length: width }, (_, at): Column => {
    const title = (header?.cells[at] ?? "").replaceAll("\n", " ");
    const cells = body.map((row) => row.cells[at] ?? "");
    const mention = findDice({ number: header?.line ?? 0, text: title });
    const name = mention?.rest ?? title;
    const totals = cells.map(totalsIn);
    return { title, cells, dice: mention?.dice, name, totals, role: roleOf(title) };
  }).filter(({ cells, role }) => {
    // A dash may be all that a description or a zone's name says.
    const isText =
      ["description", "zone", "moods", "next"].includes(role ?? "") && cells.some(Boolean);
    return role === "outcome" || isText || !cells.every(isNone);
  });

  const rest = joinFromAndTo(columns);
  for (const column of rest) column.role = roleByContent(column);
  overruleTitles(rest);
  settleRolls(rest);
  // "Description" is the outcome itself where no other column is.
  const spare = ["description", "zone", "moods", "next", "sharing", "index", "chance"];
  if (!rest.some(({ role }) => role === "outcome")) {
    const fallback = spare.flatMap((wanted) => rest.filter(({ role }) => role === wanted))[0];
    if (fallback) fallback.role = "outcome";
  }
  return rest;
}

/** Most cells that hold something hold totals. */
function isNumeric(column: Column): boolean {
  const count = totalsOf(column).length;
  return count > 0 && count >= 0.5 * column.cells.filter((cell) => !isNone(cell)).length;
}

function roleByContent(column: Column): ColumnRole {
  const { role, cells, dice, name, title } = column;
  const filled = cells.filter(Boolean);
  const weights =
    filled.length > 0 && filled.every((cell) => readWeight(cell.replace(/^[<>]/, "")));
  const ranged = totalsOf(column).some(isRange);
  const rarities = filled.every((cell) => rarityOf(cell) >= 0);
  if (role === "chance")
    return ranged && !weights
      ? "roll"
      : filled.some(readWeight)
        ? role
        : rarities
          ? "zone"
          : "outcome";
  if (role === "roll" || (dice && !name && isNumeric(column))) return "roll";
  if (role === "index") return isNumeric(column) ? role : "outcome";
  if (role && role !== "from" && role !== "to") return role;
  if (weights && filled.every((cell) => /%| in /.test(cell))) return "chance";
  if (!title && rarities) return "zone";
  // Whether numbers are totals or outcomes depends on the other columns.
  return isNumeric(column) ? "numbers" : "outcome";
}

/** What a column holds counts for more than its title: "Result" may head the totals, and "Roll" the words. */
function overruleTitles(columns: readonly Column[]): void {
  const isWords = (column: Column) => !isNumeric(column) && column.role !== "chance";
  const isRolls = (column: Column) => isNumeric(column) && orderliness(totalsOf(column)) >= 0.5;
  if (columns.some((column) => column.role === "roll" && isNumeric(column))) return;
  const unsure = columns.some((column) => column.role === "numbers" && isRolls(column));
  const titled = columns.find(
    (column) => ["outcome", "description", "zone"].includes(column.role ?? "") && isRolls(column),
  );
  if (titled && !unsure && columns.some(isWords)) titled.role = "roll";
  else if (!unsure) return;
  for (const column of columns)
    if (column.role === "roll" && totalsOf(column).length === 0) column.role = "outcome";
}

function settleRolls(columns: readonly Column[]): void {
  const having = (wanted: ColumnRole) => columns.filter(({ role }) => role === wanted);
  const inOrder = (column: Column) => orderliness(totalsOf(column)) >= 0.5;
  const unsure = having("numbers");
  const counted = (column: Column) =>
    !column.title && column === columns[0] && column.cells.every((cell, i) => cell === String(i));
  const candidates = unsure.filter(
    (column) => unsure.length + having("roll").length < 2 || !counted(column),
  );
  const weighed = having("chance").length > 0;
  const [first] = [
    ...having("roll"),
    ...candidates.filter(inOrder),
    ...(weighed ? [] : having("index")),
    ...(weighed ? [] : candidates.filter((column) => column === columns[0] || column.dice)),
  ];
  if (first) first.role = "roll";
  for (const column of unsure) {
    if (column === first) continue;
    const isLast = having("outcome").length === 0 && column === unsure.at(-1);
    const rolled =
      first && !isLast && inOrder(column) && (column.dice ?? sharesDice(first, column, columns));
    column.role = rolled ? "roll" : candidates.includes(column) ? "outcome" : "index";
  }
  for (const column of having("roll")) {
    // "3/5" is two totals, unless the rows add up only if it is a date without its year.
    const dated = column.cells.map((cell, i) => {
      const date = /^\d+\/\d+$/.test(cell) ? readDate(`${cell}/2000`) : undefined;
      return date && highOf(date) > lowOf(date) + 1 ? { ...date, date: cell } : column.totals[i];
    });
    if (orderliness(dated.flatMap((each) => each ?? [])) === 1) column.totals = dated;
    if (!totalsOf(column).some((each) => lowOf(each) < 1000)) continue;
    column.totals = column.totals.map((each, i) => readSerialDate(column.cells[i] ?? "") ?? each);
  }
}

/** Whether `other` holds totals too: another terrain's, over the same range, or the table's second half. */
function sharesDice(first: Column, other: Column, columns: readonly Column[]): boolean {
  const span = (column: Column) => {
    const ends = totalsOf(column).flatMap(({ ranges }) => ranges.flat());
    return [
      ends.reduce((a, b) => Math.min(a, b), Infinity),
      ends.reduce((a, b) => Math.max(a, b), 0),
    ];
  };
  const [low, high = 0] = span(first);
  const [otherLow = 0, otherHigh] = span(other);
  const ranged = totalsOf(other).some(isRange) || other.cells.some(isNone);
  const hasOutcomes = columns[columns.indexOf(other) + 1]?.role === "outcome";
  const wholeDie = orderliness(totalsOf(other)) === 1 && USUAL_FACES.includes(otherHigh ?? 0);
  if (low === otherLow)
    return (
      high === otherHigh ||
      (ranged && wholeDie) ||
      (wholeDie && hasOutcomes && columns[columns.indexOf(other) - 1]?.role === "outcome")
    );
  return otherLow > high && hasOutcomes && columns[columns.indexOf(other) - 1]?.role === "outcome";
}

/** Two columns for the ends of a range become one, with a header to say so or without. */
function joinFromAndTo(columns: readonly Column[]): Column[] {
  const pairs = (from?: Column, to?: Column) => {
    if (from?.role === "from" && to?.role === "to") return true;
    if (!from || !to || !isNumeric(from) || from.role === "chance" || to.role === "chance")
      return false;
    if (to.title && to.role !== "to") return false;
    const joined = from.totals.flatMap((each, i) => between(each, to.totals[i]) ?? []);
    const widens = joined.some(isRange);
    const upwards = joined.every((each) => lowOf(each) <= highOf(each));
    return (
      columns.length > 2 && widens && upwards && orderliness(joined) > orderliness(totalsOf(from))
    );
  };
  const named = columns.filter(({ role }) => role === "to");
  const joined = new Set<Column>();
  return columns
    .map((from, at): Column => {
      const to = from.role === "from" && named.length === 1 ? named[0] : columns[at + 1];
      if (!to || joined.has(from) || !pairs(from, to)) return from;
      joined.add(to);
      // Either end alone is a single total.
      const totals = from.totals.map((each, i) =>
        to.totals[i] || isNone(to.cells[i] ?? "")
          ? between(/^[-–—]$/.test(from.cells[i] ?? "") ? to.totals[i] : each, to.totals[i])
          : undefined,
      );
      const cells = from.cells.map((cell, i) =>
        from.totals[i] && !totals[i] ? (to.cells[i] ?? "") : cell,
      );
      return { ...from, name: "", role: "roll", totals, cells };
    })
    .filter((column) => !joined.has(column));
}

function between(from?: Totals, to = from): Totals | undefined {
  if (!from || !to || to === from) return from;
  // "00" is 100 at the end of a range, and 0 at its start.
  const low = lowOf(from) === 100 && highOf(to) < 100 ? 0 : lowOf(from);
  return { ranges: [[low, highOf(to)]] };
}
