import { curveOf, type Curve } from "../design/curve.ts";
import type { Range } from "../design/schema.ts";
import { range } from "../range.ts";
import { dealWithin } from "./search.ts";
import { tidiest } from "./tidy.ts";
import { sum, Targets, waysOf, type Hands, type Window } from "./windows.ts";

/** Asks that some outcomes, taken together, get likelier as the dice go through these steps. */
export interface Rising {
  /** For each outcome, whether it is one of them. */
  readonly rises: readonly boolean[];
  readonly formulas: readonly string[];
}

/** Chances here are sums of doubles, and two that differ by less than this are the same. */
const SAME = 1e-12;
const MOST_TRIED = 300;
const EFFORT = 1_000_000;

/** For each step, the chance of each of the table's totals. A roll past either end is that end. */
function chancesAt(own: Curve, { formulas }: Rising): number[][] {
  return formulas.map(curveOf).map((curve) => {
    const chances = own.totals.map(() => 0);
    for (const total of curve.totals) {
      const at = own.countBelow(Math.min(total, own.highest));
      chances[at] = (chances[at] ?? 0) + curve.chanceIn([[total, total]]).value;
    }
    return chances;
  });
}

/** The least that a step adds to the chance of these totals, which is negative if one lowers it. */
function leastRise(held: readonly number[], steps: readonly number[][]): number {
  const chances = steps.map((step) => waysOf(held, step));
  const least = Math.min(...chances.slice(1).map((chance, i) => chance - (chances[i] ?? 0)));
  return Math.abs(least) < SAME ? 0 : least;
}

/** Whether some step makes these totals rarer. */
export function falls(curve: Curve, ranges: readonly Range[], rising: Rising): boolean {
  const held = curve.totalsIn(ranges).map((total) => curve.countBelow(total));
  return leastRise(held, chancesAt(curve, rising)) < 0;
}

/**
 * Of the deals that miss by no more than `hands` does and leave out no more: one that rises at
 * every step, in the fewest ranges, or else one that falls as little as we can find.
 */
export function dealRising(targets: Targets, hands: Hands, curve: Curve, rising: Rising): Hands {
  const { weights, wanted, unitsPerWay } = targets;
  const windows = targets
    .windows(targets.largestMiss(hands))
    .map(({ least, most }, i) => ({ least: Math.max(least, hands[i]?.length ? 1 : 0), most }));
  const side = <Item>(items: readonly Item[], rises: boolean) =>
    items.filter((_, i) => rising.rises[i] === rises);
  const waysToRise = (end: keyof Window) => sum(side(windows, true).map((window) => window[end]));
  const steps = chancesAt(curve, rising);
  const rank = (held: readonly number[]) => {
    const rise = leastRise(held, steps);
    const set = new Set(held);
    const ranges = held.filter((total) => !set.has(total - 1)).length;
    // Any set that rises at every step beats every set that does not.
    return { held: set, cost: rise > 0 ? ranges - rise : 1e6 * (1 - rise) + ranges * SAME };
  };
  const toBeat = rank(side(hands, true).flat()).cost;
  const ranked = Array.from(highTotals(weights, waysToRise("least"), waysToRise("most")), rank);
  const better = ranked.filter(({ cost }) => cost < toBeat).sort((a, b) => a.cost - b.cost);
  const effort = { left: EFFORT };
  for (const { held } of better.slice(0, MOST_TRIED)) {
    const [quiet, risen] = [false, true].map((rises) => {
      const own = range(0, weights.length - 1).filter((total) => held.has(total) === rises);
      const ways = own.map((total) => weights[total] ?? 0);
      const dealt = dealWithin(ways, side(windows, rises), effort);
      return dealt && { own, dealt, targets: new Targets(side(wanted, rises), unitsPerWay, ways) };
    });
    if (!quiet || !risen) continue;
    const sides = [quiet, risen].map(({ own, dealt, targets: part }) =>
      tidiest(part, dealt).map((hand) => hand.map((at) => own[at] ?? 0)),
    );
    return rising.rises.map((rises) => sides[Number(rises)]?.shift() ?? []);
  }
  return hands;
}

/**
 * Sets of totals with the right number of ways. A larger die favours the top of the table, so each
 * is a run from the top and a few more; with as few totals as 2d6 has, that is every set.
 */
function* highTotals(weights: readonly number[], least: number, most: number) {
  const count = weights.length;
  const few = count <= 13 ? count : count <= 40 ? 2 : 1;
  const heaviest = Math.max(...weights);
  function* extend(held: number[], ways: number, below: number, left: number): Generator<number[]> {
    if (ways > most || ways + left * heaviest < least) return;
    if (ways >= least) yield held;
    for (let total = 0; total < below && left > 0; total++) {
      yield* extend([total, ...held], ways + (weights[total] ?? 0), total, left - 1);
    }
  }
  for (let from = count; from >= 0; from--) {
    const run = range(from, count - 1);
    yield* extend(run, waysOf(run, weights), from - 1, few);
  }
}
