import { gcd } from "../../../dice/ratio.ts";

/** Some of the ways that a roll can go, for one line of the tally. Unreduced, which is faster. */
export interface Hits {
  readonly ways: bigint;
  /** Those of the ways that never meet the line. It gives the chance of "at least once". */
  readonly misses: bigint;
  /** How often the ways meet the line, added up. It gives the average. */
  readonly hits: bigint;
  /** What the other three are out of. */
  readonly total: bigint;
}

/** Ways that each meet the line so many `times`. */
export function hitsOf(ways: bigint, total: bigint, times = 0): Hits {
  return { ways, misses: times > 0 ? 0n : ways, hits: ways * BigInt(times), total };
}

export const CERTAIN = hitsOf(1n, 1n);

/** One and then the other. */
export function andThen(a: Hits, b: Hits): Hits {
  return {
    ways: a.ways * b.ways,
    misses: a.misses * b.misses,
    hits: a.hits * b.ways + a.ways * b.hits,
    total: a.total * b.total,
  };
}

/** One or the other. */
export function orElse(a: Hits, b: Hits): Hits {
  const common = gcd(a.total, b.total);
  const first = b.total / common;
  const second = a.total / common;
  return {
    ways: a.ways * first + b.ways * second,
    misses: a.misses * first + b.misses * second,
    hits: a.hits * first + b.hits * second,
    total: a.total * first,
  };
}
