import type { Place } from "../formula.ts";
import { bitsOf, requireFewTotals, requireSafeTotal, type Spend } from "../limits.ts";
import type { Polynomial } from "../polynomial.ts";
import { ascending, endsOf, scaled, unsettled, withTails, type Totals } from "../totals.ts";
import { pairwise } from "./arithmetic.ts";
import { longProduct } from "./long-product.ts";

/** Totals that lie whole steps from `first`, and so close that their sums with the dice overlap. */
interface Run {
  readonly first: number;
  readonly ways: bigint[];
}

/** Adds `multiplier` times a roll whose ways are `counted`, from the total `lowest` upwards. */
export function withDice(
  weights: ReadonlyMap<number, bigint>,
  counted: Polynomial,
  lowest: number,
  multiplier: number,
): Map<number, bigint> {
  const step = Math.abs(multiplier);
  const ways = multiplier > 0 ? counted : counted.toReversed();
  const least = multiplier * (multiplier > 0 ? lowest : lowest + ways.length - 1);
  const runs = runsOf(weights, step, ways.length);
  const sums = new Map<number, bigint>();
  for (const run of runs) {
    const product =
      run.ways.length === 1 && run.ways[0] === 1n ? ways : longProduct(run.ways, ways);
    for (let index = 0, sum = run.first + least; index < product.length; index++, sum += step) {
      const way = product[index];
      if (way) sums.set(sum, way);
    }
  }
  return runs.length === 1 ? sums : ascending(sums);
}

function runsOf(weights: ReadonlyMap<number, bigint>, step: number, reach: number): Run[] {
  const runs: Run[] = [];
  const latest = new Map<number, Run>();
  for (const [total, ways] of weights) {
    const remainder = total % step < 0 ? (total % step) + step : total % step;
    let run = latest.get(remainder);
    if (!run || (total - run.first) / step >= run.ways.length - 1 + reach) {
      run = { first: total, ways: [] };
      runs.push(run);
      latest.set(remainder, run);
    }
    while (run.ways.length < (total - run.first) / step) run.ways.push(0n);
    run.ways.push(ways);
  }
  return runs;
}

/** Past this many empty totals for each that can occur, adding pair by pair is quicker. */
const SPARSE = 20;

/** `a` plus `multiplier` times `b`, both in whole numbers. */
export function added(
  a: Totals,
  b: Totals,
  multiplier: number,
  place: Place,
  spend: Spend,
): Totals {
  const addend = multiplier === 1 ? b : scaled(b, multiplier);
  if (a.total === 1n && a.weights.has(0) && multiplier === 1) return b;
  const [aLow, aHigh] = endsOf(a);
  const [bLow, bHigh] = endsOf(addend);
  [bLow, bHigh, aLow + bLow, aHigh + bHigh].forEach(requireSafeTotal);
  // The sum of two opposite tails could be any total.
  if ((a.above && addend.below) ?? (a.below && addend.above)) throw unsettled(place);
  const [lowest, highest] = endsOf(b);
  const span = highest - lowest + 1;
  if (span > SPARSE * b.weights.size) return pairwise("+", a, addend, place, spend);

  const total = a.total * b.total;
  const size = Math.min(a.weights.size * span, aHigh - aLow + bHigh - bLow + 1);
  requireFewTotals(size);
  spend(size * (40 * bitsOf(total) + 400));
  const ways = Array.from({ length: span }, (_, at) => b.weights.get(lowest + at) ?? 0n);
  const tails = (side: "above" | "below", aEnd: number, bEnd: number) => {
    const ours = a[side];
    const theirs = addend[side];
    const others = a.total - (ours?.ways ?? 0n);
    return [
      ...(ours ? [{ ways: ours.ways * b.total, edge: ours.edge + bEnd }] : []),
      ...(theirs ? [{ ways: others * theirs.ways, edge: theirs.edge + aEnd }] : []),
    ];
  };
  const weights = withDice(a.weights, ways, lowest, multiplier);
  return withTails(weights, total, tails("above", aLow, bLow), tails("below", aHigh, bHigh));
}
