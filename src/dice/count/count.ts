import { Refusal } from "../../refusal.ts";
import {
  isKeep,
  isRethrow,
  placeOf,
  type ComputedTerm,
  type DiceTerm,
  type Formula,
  type PoolTerm,
  type Term,
} from "../formula.ts";
import {
  bitsOf,
  MAX_SIZE,
  productWork,
  requireSafeTotal,
  spendOn,
  type Budget,
  type Spend,
} from "../limits.ts";
import { isWhole, takesOneOperand } from "../operations.ts";
import { stage } from "../progress.ts";
import { lcm } from "../ratio.ts";
import { poolRules, termRules, withSize } from "../rules.ts";
import {
  addWays,
  ascending,
  certain,
  covers,
  endsOf,
  unsettled,
  weightsOf,
  withTails,
  type Tail,
  type Totals,
} from "../totals.ts";
import { pairwise } from "./arithmetic.ts";
import { poolTotals } from "./braces.ts";
import { explodingTotals } from "./exploding.ts";
import { linkedTotals } from "./linked.ts";
import { added, withDice } from "./sum.ts";
import { countable, type Countable } from "./term.ts";

interface Count {
  /** How far above its least total an exploding term is counted. */
  readonly reach: number;
  readonly budget: Budget;
}

export const LEAST_REACH = 8;

/** Counts exploding dice further and further, until the totals are `enough`. */
export function countUntil(
  formula: Formula,
  enough: (totals: Totals) => boolean,
  reach: number,
  budget: Budget,
): Totals {
  for (reach = Math.max(LEAST_REACH, reach); ; reach *= 2) {
    const totals = sumTotals(formula, { reach, budget });
    if (enough(totals)) return totals;
    // Each round costs something, so a tail that never gets rarer ends in a refusal too.
    for (const term of formula.terms) budget.for(term)(100 * reach);
  }
}

export function requireWhole(formula: Formula, totals: Totals): Totals {
  const [term] = formula.terms;
  if (isWhole(formula) || [...totals.weights.keys()].every(Number.isInteger)) return totals;
  throw new Refusal("formulaFraction", { formula: term?.text ?? formula.constant });
}

/** The terms whose cost is known in advance, and the others. */
export function splitByKnownCost({ terms }: Formula): { measured: Countable[]; others: Term[] } {
  const measured: Countable[] = [];
  const others: Term[] = [];
  for (const term of terms) {
    const dice = term.kind === "dice" ? countable(term) : undefined;
    if (dice) measured.push(dice);
    else others.push(term);
  }
  return { measured, others };
}

/** The weights of a sum of measured terms, each with the ways that `waysOf` gives it. */
export function sumOfDice(
  measured: readonly Countable[],
  constant: number,
  waysOf: (dice: Countable) => readonly bigint[],
): Map<number, bigint> {
  const [only] = measured;
  if (only?.term.multiplier === 1 && measured.length === 1) {
    return weightsOf(waysOf(only), only.lowest + constant);
  }
  // Small multipliers first, so that the sum stays narrow for as long as it can.
  const terms = measured
    .filter(({ term }) => term.multiplier !== 0)
    .sort((a, b) => Math.abs(a.term.multiplier) - Math.abs(b.term.multiplier));
  let weights = new Map([[0, 1n]]);
  terms.forEach((dice, at) => {
    const ways = stage(at / terms.length, (at + 1) / terms.length, () => waysOf(dice));
    weights = withDice(weights, ways, dice.lowest, dice.term.multiplier);
  });
  return constant === 0
    ? weights
    : new Map(Array.from(weights, ([sum, ways]) => [sum + constant, ways]));
}

function sumTotals(formula: Formula, count: Count): Totals {
  const { measured, others } = splitByKnownCost(formula);
  spendOn(measured, formula.constant, count.budget);
  let sum: Totals = {
    weights: sumOfDice(measured, formula.constant, (dice) => dice.ways()),
    total: measured.reduce((all, dice) => (dice.term.multiplier ? all * dice.total() : all), 1n),
  };
  others.forEach((term, at) => {
    const totals = stage(at / others.length, (at + 1) / others.length, () =>
      termTotals(term, count),
    );
    if (term.multiplier === 0) return;
    sum = added(sum, totals, term.multiplier, term, count.budget.for(term));
  });
  return sum;
}

function termTotals(term: Term, count: Count): Totals {
  if (term.kind === "dice") return diceTotals(term, count);
  if (term.kind === "computed") return computedTotals(term, count);
  if (term.kind === "pool") return bracesTotals(term, count);
  const spend = count.budget.for(term);
  const operands = term.operands.map((operand) => sumTotals(operand, count));
  if (takesOneOperand(term.name)) operands.push(certain(0));
  return operands.reduce((a, b) => pairwise(term.name, a, b, term, spend));
}

function diceTotals(term: DiceTerm, { reach, budget }: Count): Totals {
  const rules = termRules(term);
  const spend = budget.for(term);
  const { steps, scores, margin } = rules;
  const alone = steps.filter(isRethrow).filter(({ cap }) => !cap);
  const totals =
    alone.length === steps.length
      ? explodingTotals(term, alone, scores, reach, spend)
      : linkedTotals(term, rules, reach, spend);
  endsOf(totals).forEach(requireSafeTotal);
  return margin === 0 ? totals : added(certain(-margin), totals, 1, term, spend);
}

function bracesTotals(term: PoolTerm, count: Count): Totals {
  const { drops, counted } = poolRules(term);
  const spend = count.budget.for(term);
  const entries = term.entries.map((entry) =>
    counted
      ? countUntil(entry, (totals) => covers(totals, counted.target), LEAST_REACH, count.budget)
      : requireWhole(entry, sumTotals(entry, count)),
  );
  if (drops.lowest + drops.highest > 0) return poolTotals(term, entries, spend);
  const one = {
    ...term,
    entries: term.entries.slice(0, 1),
    modifiers: term.modifiers.filter((modifier) => !isKeep(modifier)),
  };
  return entries
    .map((entry) => (counted ? poolTotals(one, [entry], spend) : entry))
    .reduce((sum, entry) => added(sum, entry, 1, term, spend));
}

/** Each number and size of dice is counted by itself, and weighed by its own chance. */
function computedTotals(term: ComputedTerm, count: Count): Totals {
  const numbers = sumTotals(term.count, count);
  const sizes = sumTotals(term.faces, count);
  const plain = term.modifiers.length === 0 && term.lowestFace === 1;
  // Only plain dice may have an exploding number, and none an exploding size.
  const badTail = sizes.above ?? sizes.below ?? numbers.below;
  if (badTail || (numbers.above && !plain)) throw unsettled(term);
  const [, most] = endsOf(numbers);
  const [, largest] = endsOf(sizes);
  if ((numbers.above ? 1 : Math.max(1, most)) * largest > MAX_SIZE) {
    throw new Refusal("formulaTooManyDice", { ...placeOf(term), limit: MAX_SIZE });
  }
  const spend = count.budget.for(term);
  const bits = most * Math.log2(largest) * Math.sqrt(sizes.weights.size);
  spend(
    (numbers.weights.size * sizes.weights.size * (most * largest + 50) * productWork(bits)) / 2,
  );
  const parts = [...numbers.weights].flatMap(([number, ways]) =>
    Array.from(sizes.weights, ([faces, more]) => {
      const dice = { ...withSize(term, number, faces), multiplier: 1 };
      return { ways: ways * more, totals: sumTotals({ terms: [dice], constant: 0 }, count) };
    }),
  );
  // Every plain die adds at least 1.
  const tail = numbers.above && {
    ways: numbers.above.ways * sizes.total,
    edge: numbers.above.edge,
  };
  return mixed(parts, numbers.total * sizes.total, tail, spend);
}

function mixed(
  parts: readonly { ways: bigint; totals: Totals }[],
  outOf: bigint,
  tail: Tail | undefined,
  spend: Spend,
): Totals {
  const common = parts.reduce((all, { totals }) => lcm(all, totals.total), 1n);
  const work = productWork(bitsOf(common * outOf));
  const weights = new Map<number, bigint>();
  const aboves = tail ? [{ ...tail, ways: tail.ways * common }] : [];
  const belows: Tail[] = [];
  for (const { ways, totals } of parts) {
    spend(totals.weights.size * work);
    const factor = ways * (common / totals.total);
    for (const [at, weight] of totals.weights) addWays(weights, at, weight * factor);
    if (totals.above) aboves.push({ ...totals.above, ways: totals.above.ways * factor });
    if (totals.below) belows.push({ ...totals.below, ways: totals.below.ways * factor });
  }
  return withTails(ascending(weights), common * outOf, aboves, belows);
}
