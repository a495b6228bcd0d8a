import * as v from "valibot";
import { dataKey, sameData } from "../same-data.ts";
import type { Rows } from "./audit.ts";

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

export function changeBetween(before: Numbers, after: Numbers): Change {
  const differs = (_: unknown, at: number) => !sameData(before.rows[at], after.rows[at]);
  return {
    before: { ...before, rows: before.rows.filter(differs) },
    after: { ...after, rows: after.rows.filter(differs) },
  };
}

/**
 * Whether the formula and each row are as one of these sides of a change has them, so that
 * writing over them loses no later edit.
 */
export function stillHas(table: Rows, ...sides: [Numbers, ...Numbers[]]): boolean {
  const now = new Set(numbersOf(table).rows.map(dataKey));
  return (
    sides.some(({ formula }) => formula === table.formula) &&
    sides[0].rows.every((_, at) => sides.some(({ rows }) => now.has(dataKey(rows[at]))))
  );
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

export function numbersOf({ formula, rows }: Rows): Numbers {
  return {
    formula,
    rows: rows.map(({ id, range, weight }) => ({ _id: id, range: [...range], weight })),
  };
}
