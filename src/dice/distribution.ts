import type { Formula } from "./formula.ts";
import { requireFewDice, totalsAtMost, workOf } from "./limits.ts";
import { longProduct } from "./long-product.ts";
import { parseFormula } from "./parse.ts";
import { countable, type Countable } from "./term.ts";

/**
 * Weights are bigints because 21 d6 already fall in more ways than a double can count, and
 * rounded weights would stop adding up to `total`.
 */
export interface Distribution {
  /** In ascending order of total, and only the totals that can occur. */
  readonly weights: ReadonlyMap<number, bigint>;
  readonly total: bigint;
}

export function distribution(formula: string): Distribution {
  const parsed = parseFormula(formula);
  // Small multipliers first, so that the sum stays narrow for as long as it can.
  const terms = measure(parsed).terms.sort(
    (a, b) => Math.abs(a.term.multiplier) - Math.abs(b.term.multiplier),
  );
  let weights = new Map([[0, 1n]]);
  let total = 1n;
  for (const dice of terms) {
    if (dice.term.multiplier === 0) continue;
    weights = added(weights, dice);
    total *= dice.total();
  }
  const { constant } = parsed;
  if (constant !== 0)
    weights = new Map(Array.from(weights, ([sum, ways]) => [sum + constant, ways]));
  return { weights, total };
}

/** Makes every refusal that a well-formed formula can earn, before any counting. */
export function measure(formula: Formula): { terms: Countable[]; work: number } {
  requireFewDice(formula);
  const terms = formula.terms.map(countable);
  return { terms, work: workOf(terms, totalsAtMost(terms, formula.constant)) };
}

/** Totals that lie a whole number of steps from `first`, near enough for their sums to mingle. */
interface Run {
  readonly first: number;
  readonly ways: bigint[];
}

function added(weights: ReadonlyMap<number, bigint>, dice: Countable): Map<number, bigint> {
  const { lowest } = dice;
  const { multiplier } = dice.term;
  const step = Math.abs(multiplier);
  const counted = dice.ways();
  const ways = multiplier > 0 ? counted : counted.toReversed();
  const least = multiplier * (multiplier > 0 ? lowest : lowest + ways.length - 1);
  const runs = runsOf(weights, step, ways.length);
  const sums = new Map<number, bigint>();
  for (const run of runs) {
    const product = longProduct(run.ways, ways);
    for (let index = 0, sum = run.first + least; index < product.length; index++, sum += step) {
      const way = product[index];
      if (way) sums.set(sum, way);
    }
  }
  if (runs.length === 1) return sums;
  const ascending = new Map<number, bigint>();
  for (const sum of Float64Array.from(sums.keys()).sort()) ascending.set(sum, sums.get(sum) ?? 0n);
  return ascending;
}

function runsOf(weights: ReadonlyMap<number, bigint>, step: number, reach: number): Run[] {
  const runs: Run[] = [];
  const latest = new Map<number, Run>();
  for (const [total, ways] of weights) {
    const remainder = total % step < 0 ? (total % step) + step : total % step;
    let run = latest.get(remainder);
    if (!run || (total - run.first) / step >= run.ways.length - 1 + reach) {
      runs.push((run = { first: total, ways: [] }));
      latest.set(remainder, run);
    }
    while (run.ways.length < (total - run.first) / step) run.ways.push(0n);
    run.ways.push(ways);
  }
  return runs;
}
