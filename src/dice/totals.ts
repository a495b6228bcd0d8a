import { Refusal } from "../refusal.ts";
import { meets, placeOf, type Condition, type Place } from "./formula.ts";
import type { Polynomial } from "./polynomial.ts";

/** Throws of which we know only that their total is at `edge` or further out. */
export interface Tail {
  readonly ways: bigint;
  readonly edge: number;
}

/**
 * How a roll's ways fall on its totals. Exploding dice have no last total, so their far throws are
 * counted together, as a tail. Every weight between the tails is exact, and so is each tail.
 */
export interface Totals {
  /** In ascending order of total, and only the totals that can occur. */
  readonly weights: ReadonlyMap<number, bigint>;
  /** The weights and the tails add up to this. */
  readonly total: bigint;
  readonly above?: Tail;
  readonly below?: Tail;
}

export function certain(value: number): Totals {
  return { weights: new Map([[value, 1n]]), total: 1n };
}

export function unsettled(place: Place): Refusal {
  return new Refusal("formulaUnsettled", placeOf(place));
}

/** `ways` runs from the total `lowest` upwards. */
export function weightsOf(ways: Polynomial, lowest: number): Map<number, bigint> {
  const weights = new Map<number, bigint>();
  for (let at = 0; at < ways.length; at++) {
    const way = ways[at];
    if (way) weights.set(lowest + at, way);
  }
  return weights;
}

export function ascending(weights: ReadonlyMap<number, bigint>): Map<number, bigint> {
  const sorted = new Map<number, bigint>();
  for (const at of new Float64Array([...weights.keys()]).sort()) {
    sorted.set(at, weights.get(at) ?? 0n);
  }
  return sorted;
}

export function addWays(weights: Map<number, bigint>, at: number, ways: bigint): void {
  weights.set(at, (weights.get(at) ?? 0n) + ways);
}

/** A total at or past a tail's edge may lack some of its ways, so it is merged into the tail. */
export function withTails(
  weights: ReadonlyMap<number, bigint>,
  total: bigint,
  aboves: readonly Tail[],
  belows: readonly Tail[] = [],
): Totals {
  if (aboves.length + belows.length === 0) return { weights, total };
  const above = { ways: 0n, edge: Infinity };
  const below = { ways: 0n, edge: -Infinity };
  for (const { ways, edge } of aboves) {
    above.ways += ways;
    above.edge = Math.min(above.edge, edge);
  }
  for (const { ways, edge } of belows) {
    below.ways += ways;
    below.edge = Math.max(below.edge, edge);
  }
  const between = new Map<number, bigint>();
  for (const [at, ways] of weights) {
    if (at >= above.edge) above.ways += ways;
    else if (at <= below.edge) below.ways += ways;
    else between.set(at, ways);
  }
  return {
    weights: between,
    total,
    ...(above.ways > 0n && { above }),
    ...(below.ways > 0n && { below }),
  };
}

/** Every total times `by`, which is not 0. */
export function scaled({ weights, total, above, below }: Totals, by: number): Totals {
  const entries = Array.from(weights, ([at, ways]) => [at * by, ways] as const);
  const moved = (tail?: Tail) => tail && { ways: tail.ways, edge: tail.edge * by };
  return by > 0
    ? { weights: new Map(entries), total, above: moved(above), below: moved(below) }
    : { weights: new Map(entries.reverse()), total, above: moved(below), below: moved(above) };
}

/** The least and the greatest total that is listed, or at which a tail begins. */
export function endsOf({ weights, above, below }: Totals): [number, number] {
  const listed = [...weights.keys()];
  const ends = [below?.edge, listed[0], listed.at(-1), above?.edge].filter(
    (at) => at !== undefined,
  );
  return [Math.min(...ends), Math.max(...ends)];
}

export function waysBeyond({ above, below }: Totals): bigint {
  return (above?.ways ?? 0n) + (below?.ways ?? 0n);
}

/** Whether no tail reaches any total from `low` to `high`. */
export function covers({ above, below }: Totals, low: number, high = low): boolean {
  return (!above || above.edge > high) && (!below || below.edge < low);
}

/** The totals must cover the target. */
export function waysMeeting(totals: Totals, condition: Condition): bigint {
  if (!covers(totals, condition.target)) throw new RangeError("The target lies in a tail.");
  let ways = 0n;
  for (const [at, weight] of totals.weights) if (meets(at, condition)) ways += weight;
  for (const tail of [totals.above, totals.below]) {
    if (tail && meets(tail.edge, condition)) ways += tail.ways;
  }
  return ways;
}

/** The totals must cover each end that is finite. */
export function waysBetween(totals: Totals, low: number, high: number): bigint {
  if (low > high) return 0n;
  const outside = (comparison: "<" | ">", target: number) =>
    Number.isFinite(target) ? waysMeeting(totals, { comparison, target }) : 0n;
  return totals.total - outside("<", low) - outside(">", high);
}
