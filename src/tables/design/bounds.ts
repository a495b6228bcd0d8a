import { Refusal } from "../../refusal.ts";
import { DEEPEST_SUB_TABLE, MOST_ROWS } from "./schema.ts";

/** More than `DEEPEST_SUB_TABLE`, since a sound design may carry deeper tables behind a switch. */
const MOST_NESTED = 10;

/** For a reader that is about to go `depth` carried tables deep. */
export function checkNesting(depth: number): void {
  if (depth > MOST_NESTED) throw new Refusal("subTablesTooDeep", { most: DEEPEST_SUB_TABLE });
}

export function checkRowCount(rows: number): void {
  if (rows > MOST_ROWS) throw new Refusal("tooManyOutcomes", { rows, most: MOST_ROWS });
}
