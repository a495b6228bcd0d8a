import * as v from "valibot";
import type { Rows } from "./repairs.ts";

const whole = v.pipe(v.number(), v.safeInteger());
const numbersSchema = v.object({
  formula: v.string(),
  rows: v.array(
    v.object({ _id: v.string(), range: v.strictTuple([whole, whole]), weight: v.number() }),
  ),
});
const changeSchema = v.object({ before: numbersSchema, after: numbersSchema });
const FORMAT = 1;
const historySchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ format: v.literal(FORMAT), changes: v.array(changeSchema) }),
);

/** A formula, and the ranges and weights of some rows. */
export type Numbers = v.InferOutput<typeof numbersSchema>;

/** What one repair did, to the rows that it touched. */
export type Change = v.InferOutput<typeof changeSchema>;

export function changeBetween(before: Rows, after: Rows): Change {
  const from = numbersOf(before);
  const to = numbersOf(after);
  const differs = (_: unknown, at: number) =>
    JSON.stringify(from.rows[at]) !== JSON.stringify(to.rows[at]);
  return {
    before: { ...from, rows: from.rows.filter(differs) },
    after: { ...to, rows: to.rows.filter(differs) },
  };
}

/** Whether each number is as in one of these, so that writing over them loses no later edit. */
export function stillHas(table: Rows, ...either: readonly Numbers[]): boolean {
  const now = new Set(numbersOf(table).rows.map((row) => JSON.stringify(row)));
  const hasRow = (at: number) => either.some(({ rows }) => now.has(JSON.stringify(rows[at])));
  const hasFormula = either.some(({ formula }) => formula === table.formula);
  return hasFormula && (either[0]?.rows ?? []).every((_, at) => hasRow(at));
}

/** The last repair, unless its numbers have been edited since. It may be only half written. */
export function lastRepair(table: Rows, history: readonly Change[] | null): Change | undefined {
  const last = history?.at(-1);
  return last && stillHas(table, last.after, last.before) ? last : undefined;
}

const MOST_KEPT = 5;

/** For the table's flag, so that a repair can be undone after a reload too. */
export function writeHistory(changes: readonly Change[]): string {
  return JSON.stringify({ format: FORMAT, changes: changes.slice(-MOST_KEPT) });
}

/** Oldest first. Null for a newer format or damaged data, which must not be written over. */
export function readHistory(flag: unknown): Change[] | null {
  if (flag === undefined) return [];
  const parsed = v.safeParse(historySchema, flag);
  return parsed.success ? parsed.output.changes : null;
}

function numbersOf({ formula, rows }: Rows): Numbers {
  return {
    formula,
    rows: rows.map(({ id, range, weight }) => ({ _id: id, range: [...range], weight })),
  };
}
