import type { Chance } from "./chance.ts";
import { comparisonChance } from "./check.ts";
import { totalsOfParsed } from "./distribution.ts";
import type { Condition } from "./formula.ts";
import { Budget } from "./limits.ts";
import { parseFormula } from "./parse.ts";

export interface RolledFormula {
  readonly formula: string;
  readonly total: number;
  readonly condition: Condition;
}

/** About a second. This count runs unasked, and must not keep the calculator from the worker. */
const MOST_WORK = 1e9;

/**
 * The chance that a roll had of meeting a condition. It is a job for the worker that gives one
 * chance, since handing a large roll's whole curve back would itself hold the page.
 */
export function rollChance(roll: RolledFormula): Chance | null {
  const { formula, total, condition } = roll;
  const totals = totalsOfParsed(parseFormula(formula), covering(roll), new Budget(MOST_WORK));
  // If the formula cannot give this total, something else changed the roll.
  const ways = totals.weights.get(total);
  if (!ways || ways === totals.total) return null;
  return comparisonChance(totals, condition.comparison, condition.target);
}

/** How far exploding dice must be counted. */
export function covering({ total, condition: { target } }: RolledFormula): [number, number] {
  return [Math.min(total, target), Math.max(total, target)];
}
