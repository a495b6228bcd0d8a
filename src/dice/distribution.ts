import { attempt, Refusal } from "../refusal.ts";
import {
  countUntil,
  LEAST_REACH,
  requireWhole,
  splitByKnownCost,
  sumOfDice,
} from "./count/count.ts";
import { termsIn, type Formula } from "./formula.ts";
import { Budget, requireFewDice, spendOn } from "./limits.ts";
import { isWhole } from "./operations.ts";
import { parseFormula } from "./parse.ts";
import { poolRules, termRules } from "./rules.ts";
import { covers, waysBeyond, type Totals } from "./totals.ts";

/**
 * Weights are bigints because 21 d6 already fall in more ways than a double can count, and
 * rounded weights would stop adding up to `total`.
 */
export interface Distribution {
  /** In ascending order of total, and only the totals that can occur. */
  readonly weights: ReadonlyMap<number, bigint>;
  readonly total: bigint;
  /**
   * Exploding dice have no last total. These are the ways past the totals listed, at either end:
   * part of `total`, and at most a billionth of it.
   */
  readonly beyond?: bigint;
}

/** What to count. */
export interface Request {
  readonly formula: string;
  /**
   * For exploding dice: the totals that must each have their exact ways, and with them all that
   * lies above and below. Without it, the tails are made rarer than one in a billion.
   */
  readonly covering?: readonly [low: number, high: number];
}

/** Tails together come up at most once in this many throws. */
export const RARE = 1_000_000_000n;
/** The work, in rough nanoseconds, that the page can do without a noticeable pause. */
export const QUICK = 2.5e7;

export function distribution(formula: string): Distribution {
  const totals = countTotals({ formula });
  const { weights, total } = totals;
  const beyond = waysBeyond(totals);
  return beyond > 0n ? { weights, total, beyond } : { weights, total };
}

export function countTotals({ formula, covering }: Request): Totals {
  return totalsOfParsed(parseFormula(formula), covering);
}

export function totalsOfParsed(
  formula: Formula,
  covering?: Request["covering"],
  budget = new Budget(),
): Totals {
  requireFewDice(formula);
  if (!covering) {
    const rare = (totals: Totals) => waysBeyond(totals) * RARE <= totals.total;
    return requireWhole(formula, countUntil(formula, rare, likelyReach(formula), budget));
  }
  const [low, high] = covering;
  const near = requireWhole(
    formula,
    countUntil(formula, () => true, LEAST_REACH, budget),
  );
  if (covers(near, low, high)) return near;
  // In a sum, counting the dice one total further moves the tail's edge by their multiplier.
  const short = Math.max(high - (near.above?.edge ?? high), (near.below?.edge ?? low) - low);
  const reach = LEAST_REACH + 1 + Math.ceil(short / largestMultiplier(formula));
  return requireWhole(
    formula,
    countUntil(formula, (totals) => covers(totals, low, high), reach, budget),
  );
}

function largestMultiplier({ terms }: Formula): number {
  return Math.max(1, ...terms.map(({ multiplier }) => Math.abs(multiplier)));
}

/** Usually enough for a tail of one in a billion, which spares a second count. */
function likelyReach(formula: Formula): number {
  let reach = 0;
  for (const term of termsIn(formula)) {
    if (term.kind !== "dice" || !term.modifiers.some(({ name }) => name === "x")) continue;
    const explosions = 1.1 * term.count + 21 / Math.log(Math.max(2, term.faces));
    const counts = term.modifiers.some(({ name }) => /^(c|even|odd)/.test(name));
    reach = Math.max(reach, Math.ceil(explosions * (counts ? 1 : term.faces)));
  }
  return reach;
}

/** Refuses too many dice, and modifiers whose meaning is in doubt. It counts nothing. */
export function requireThrowable(formula: Formula): void {
  requireFewDice(formula);
  for (const term of termsIn(formula)) {
    if (term.kind === "dice") termRules(term);
    if (term.kind === "pool") poolRules(term);
  }
}

/**
 * Whether counting takes less than `work`. Throws any refusal that turns up within that work.
 * A sum of dice without explosions or caps is only estimated, not counted.
 */
export function isCountedWithin(
  work: number,
  formula: Formula,
  covering?: Request["covering"],
): boolean {
  const known = knownWork(formula);
  if (known < Infinity && isWhole(formula)) return known <= work;
  const totals = attempt(() => totalsOfParsed(formula, covering, new Budget(work)));
  if (totals instanceof Refusal && totals.code !== "formulaTooSlow") throw totals;
  return !(totals instanceof Refusal);
}

/**
 * The totals that can occur, in ascending order, without counting their ways. Gives nothing unless
 * the formula is a sum of dice without explosions or caps.
 */
export function possibleTotals(text: string): number[] | undefined {
  const formula = parseFormula(text);
  requireFewDice(formula);
  const { measured, others } = splitByKnownCost(formula);
  if (others.length > 0 || !isWhole(formula)) return undefined;
  spendOn(measured, formula.constant, new Budget());
  return [...sumOfDice(measured, formula.constant, (dice) => dice.possible()).keys()];
}

/** The work of a sum of dice without explosions or caps. Any other's is not known in advance. */
function knownWork(formula: Formula): number {
  requireThrowable(formula);
  const { measured, others } = splitByKnownCost(formula);
  const budget = new Budget();
  spendOn(measured, formula.constant, budget);
  return others.length > 0 ? Infinity : budget.spent;
}
