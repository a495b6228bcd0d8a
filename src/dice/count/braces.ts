import { meets, type PoolTerm } from "../formula.ts";
import { requireSafeTotal, type Spend } from "../limits.ts";
import { poolRules } from "../rules.ts";
import { addWays, endsOf, scaled, unsettled, withTails, type Totals } from "../totals.ts";
import { keptSums } from "./kept-sums.ts";

/**
 * A pool that drops or counts some of its results. Where it counts them, each entry must cover
 * the target.
 */
export function poolTotals(term: PoolTerm, entries: readonly Totals[], spend: Spend): Totals {
  const { drops, counted } = poolRules(term);
  const kept = entries.length - drops.lowest - drops.highest;
  const total = entries.reduce((product, entry) => product * entry.total, 1n);
  if (counted) {
    // All that matters of a result is on which side of the target it lies.
    const sides = entries.map(({ weights, above, below }) => {
      const side = new Map([
        [-1, below?.ways ?? 0n],
        [0, 0n],
        [1, above?.ways ?? 0n],
      ]);
      for (const [at, ways] of weights) addWays(side, Math.sign(at - counted.target), ways);
      return side;
    });
    const score = (side: number) => Number(meets(counted.target + side, counted));
    return {
      weights: keptSums(sides, total, { skipped: drops.highest, kept, score }, spend),
      total,
    };
  }
  if (!entries.some(({ below }) => below)) {
    return summed(entries, drops.highest, kept, total, spend);
  }
  if (entries.some(({ above }) => above)) throw unsettled(term);
  const negated = entries.map((entry) => scaled(entry, -1));
  return scaled(summed(negated, drops.lowest, kept, total, spend), -1);
}

function summed(
  entries: readonly Totals[],
  skipped: number,
  kept: number,
  total: bigint,
  spend: Spend,
): Totals {
  // From the nearest tail on, results cannot be told apart, so they all count as its edge.
  const edge = Math.min(...entries.map(({ above }) => above?.edge ?? Infinity));
  const results = entries.map(({ weights, above }) => {
    if (edge === Infinity) return weights;
    const ways = new Map([[edge, above?.ways ?? 0n]]);
    for (const [at, weight] of weights) {
      if (at < edge) ways.set(at, weight);
      else addWays(ways, edge, weight);
    }
    return ways;
  });
  const weights = keptSums(results, total, { skipped, kept, score: (result) => result }, spend);
  for (const at of weights.keys()) requireSafeTotal(at);
  if (edge === Infinity) return { weights, total };
  const least = Math.min(...entries.map((entry) => endsOf(entry)[0]));
  // A sum that may include a result from the tail is not exact, so it goes into the new tail.
  return withTails(weights, total, [{ ways: 0n, edge: edge + (kept - 1) * least }]);
}
