import { attempt, because, Refusal } from "../../../refusal.ts";
import { randomId } from "../../design/ids.ts";
import type { Design, Outcome, Range } from "../../design/schema.ts";
import { onDice } from "../../design/zones.ts";
import { curveOf, D66, diceName, spellRanges } from "../../design/curve.ts";
import { textToHtml } from "../../html.ts";
import { checkRowCount } from "../limits.ts";
import { limitsOf } from "../notation/named-dice.ts";
import { isDitto } from "../notation/vocabulary.ts";
import { excerpt, Notes } from "../notes.ts";
import type { NamedDice, RawOutcome, RawRow, RawTable } from "../raw-table.ts";
import { noteLikeness } from "./list-likeness.ts";
import { settleDice, withAdvantage } from "./settle-dice.ts";
import { toZones, type SettledRow } from "./to-zones.ts";

/** The step that all readers share: settles the dice, and checks the rows against them. */
export function toDesign(
  given: RawTable,
  notes: Notes,
  outcomeOf: (outcome: RawOutcome, line: number) => Outcome,
  chosen?: NamedDice,
): Design {
  checkRowCount(given.rows.length);
  const named = given.scalable ? (chosen ?? given.scalable.onto) : undefined;
  const written = given.exact ? given : withDittos(given, notes);
  const raw =
    chosen && !given.scalable ? { ...written, dice: chosen } : withAdvantage(written, notes);
  const { formula, rows } = place(raw, notes);
  // Tags change the chances, so those stated are not the dice's alone.
  if (!raw.declared?.procedure) checkStatedChances(rows, formula, notes);
  const zones = toZones(rows, formula, outcomeOf);
  const cover = raw.description && { cover: { html: textToHtml(raw.description) } };
  const design = { id: randomId(), name: raw.name, formula, zones, ...cover };
  if (!named || named.formula === formula) return design;
  const moved = onDice(design, curveFor(named).formula);
  notes.add("zonesRescaled", { dice: diceName(moved.formula) });
  return moved;
}

/** For rows without totals: "d66" is two d6 as tens and units, and "1d66" one die. */
function curveFor({ formula, written }: NamedDice) {
  return curveOf(/^\D66$/.test(written) ? D66 : formula);
}

interface Placed {
  readonly formula: string;
  readonly rows: readonly SettledRow[];
}

function place(raw: RawTable, notes: Notes): Placed {
  const placed = (table: RawTable, to: Notes) =>
    table.listed ? placeList(table, to) : namingDates(table, to, () => placeRows(table, to));
  const { dice } = raw;
  const fits = (table: RawTable) => !(attempt(() => placed(table, new Notes())) instanceof Refusal);
  const without = { ...raw, dice: undefined };
  if (!dice?.tentative || fits(raw) || !fits(without)) return placed(raw, notes);
  notes.add("sentenceDiceDoNotFit", { line: dice.line, written: excerpt(dice.written) });
  return placed(without, notes);
}

function placeList({ dice, rows }: RawTable, notes: Notes): Placed {
  const count = rows.length;
  const plainDie = !dice || dice.formula === `1d${count}`;
  const { formula, totals } = plainDie ? curveOf(`1d${count}`) : curveFor(dice);
  if (dice && totals.length !== count) {
    const data = { line: dice.line, written: dice.written, totals: totals.length, count };
    throw new Refusal(dice.line > 0 ? "diceContradictList" : "chosenDiceDoNotFitList", data);
  }
  notes.add(plainDie ? "readAsList" : "listInOrder", { count, dice: diceName(formula) });
  noteLikeness(rows, notes);
  const placed = rows.map((row, i): SettledRow => {
    const total = totals[i] ?? 0;
    return { ...row, ranges: [[total, total]] };
  });
  return { formula, rows: placed };
}

function placeRows(given: RawTable, notes: Notes): Placed {
  const raw = { ...given, rows: withTen(given.rows, notes) };
  for (const { line, totals } of raw.rows) {
    const [low, high] = totals.ranges.find(([from, to]) => from > to) ?? [];
    if (low !== undefined) throw new Refusal("rangeRunsBackwards", { line, low, high });
  }
  const formula = settleDice(raw, notes);
  const [least, most] = limitsOf(formula);
  const close = ([low, high]: Range): Range => [
    low === -Infinity ? Math.min(least, high) : low,
    high === Infinity ? Math.max(most, low) : high,
  ];
  const rows = raw.rows.map((row) => ({ ...row, ranges: row.totals.ranges.map(close) }));
  checkCoverage(rows, formula);
  const curve = curveOf(formula);
  for (const { line, ranges } of rows) {
    const unreached = ranges.filter((range) => curve.totalsIn([range]).length === 0);
    const [range] = unreached;
    if (!range) continue;
    const data = { line, totals: spellRanges(unreached), dice: diceName(formula) };
    const inHole = range[0] > least && range[0] < most;
    if (inHole && !raw.dice?.modified) throw new Refusal("rowNeverRolled", data);
    notes.add("rowNeedsModifier", data);
  }
  return { formula, rows };
}

/** A last row of 0, after 9, is the d10's ten. */
function withTen(rows: readonly RawRow[], notes: Notes): readonly RawRow[] {
  const last = rows.at(-1);
  if (last?.totals.ranges.join() !== "0,0" || rows.at(-2)?.totals.ranges[0]?.[1] !== 9) return rows;
  notes.add("zeroIsTen", { line: last.line });
  return rows.with(-1, { ...last, totals: { ranges: [[10, 10]] } });
}

function checkCoverage(rows: readonly SettledRow[], formula: string): void {
  const curve = curveOf(formula);
  const spans = rows
    .flatMap(({ line, ranges }) => ranges.map(([low, high]) => ({ line, low, high })))
    .sort((a, b) => a.low - b.low);
  for (const [i, { line, low }] of spans.entries()) {
    const before = spans[i - 1];
    if (!before) continue;
    const lines = {
      firstLine: Math.min(before.line, line),
      secondLine: Math.max(before.line, line),
    };
    if (low <= before.high) throw new Refusal("overlap", { ...lines, total: low });
    const missing = curve.totalsIn([[before.high + 1, low - 1]]);
    if (missing.length > 0) {
      throw new Refusal("gap", { ...lines, total: spellRanges(curve.rangesOf(missing)) });
    }
  }
}

/** Dates are taken back to ranges only if the whole table then adds up. */
function namingDates({ rows }: RawTable, notes: Notes, place: () => Placed): Placed {
  const dated = rows.flatMap(({ line, totals: { date, ranges } }) =>
    date === undefined ? [] : [{ line, date: excerpt(date), range: spellRanges(ranges) }],
  );
  for (const each of dated) notes.add("dateReadAsRange", each);
  try {
    return place();
  } catch (error) {
    if (!(error instanceof Refusal) || !dated[0]) throw error;
    throw new Refusal("rangeBecameDate", { ...dated[0], ...because(error) });
  }
}

/** Half a point, since tables often round to whole percentages. */
const ROUNDING = 0.00501;

function checkStatedChances(rows: readonly SettledRow[], formula: string, notes: Notes): void {
  const curve = curveOf(formula);
  const wrong = rows.find(
    ({ stated, ranges }) =>
      stated !== undefined && Math.abs(stated - curve.chanceIn(ranges).value) > ROUNDING,
  );
  if (wrong) notes.add("chancesDisagree", { line: wrong.line, dice: diceName(formula) });
}

/** A ditto mark repeats the outcome above it. */
function withDittos(raw: RawTable, notes: Notes): RawTable {
  let above: RawOutcome | undefined;
  const rows = raw.rows.map((row) => {
    const outcomes = row.outcomes.map((outcome) => {
      if (!above || !isDitto(outcome.text)) return (above = outcome);
      notes.add("dittoRepeats", { line: row.line, text: excerpt(above.text) });
      return { ...outcome, text: above.text };
    });
    return { ...row, outcomes };
  });
  return { ...raw, rows };
}
