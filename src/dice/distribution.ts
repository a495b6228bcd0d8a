import type { Formula } from "./formula.ts";
import { requireFewDice, requireFewTotals } from "./limits.ts";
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
  return distributionOf(parseFormula(formula));
}

export function distributionOf(formula: Formula): Distribution {
  let weights: Map<number, bigint> | undefined;
  let total = 1n;
  for (const term of measure(formula)) {
    weights = weights ? added(weights, weightsOf(term, 0)) : weightsOf(term, formula.constant);
    total *= term.total();
  }
  return { weights: weights ?? new Map([[formula.constant, 1n]]), total };
}

/** Makes every refusal that a well-formed formula can earn, before any counting. */
export function measure(formula: Formula): Countable[] {
  requireFewDice(formula);
  const terms = formula.terms.map(countable);
  requireFewTotals(terms, formula.constant);
  return terms;
}

function weightsOf(term: Countable, constant: number): Map<number, bigint> {
  const { lowest, multiplier } = term;
  if (multiplier === 0) return new Map([[constant, term.total()]]);
  const ways = term.ways();
  const weights = new Map<number, bigint>();
  for (let step = 0; step < ways.length; step++) {
    const index = multiplier > 0 ? step : ways.length - 1 - step;
    const way = ways[index];
    if (way) weights.set((lowest + index) * multiplier + constant, way);
  }
  return weights;
}

function added(a: Map<number, bigint>, b: Map<number, bigint>): Map<number, bigint> {
  const sums = new Map<number, bigint>();
  for (const [first, firstWays] of a) {
    for (const [second, secondWays] of b) {
      sums.set(first + second, (sums.get(first + second) ?? 0n) + firstWays * secondWays);
    }
  }
  return new Map([...sums].sort(([first], [second]) => first - second));
}
