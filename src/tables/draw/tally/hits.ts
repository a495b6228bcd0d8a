/** Some of the ways that rolls can go, for one line of the tally. Unreduced, which is faster. */
export interface Hits {
  readonly ways: bigint;
  /** Those of the ways that never meet the line. It gives the chance of "at least once". */
  readonly misses: bigint;
  /** How often the ways meet the line, added up. It gives the average. */
  readonly hits: bigint;
}

/** Ways that each meet the line so many `times`. */
export function hitsOf(ways: bigint, times = 0): Hits {
  return { ways, misses: times > 0 ? 0n : ways, hits: ways * BigInt(times) };
}

/** One and then the other. */
export function andThen(a: Hits, b: Hits): Hits {
  return {
    ways: a.ways * b.ways,
    misses: a.misses * b.misses,
    hits: a.hits * b.ways + a.ways * b.hits,
  };
}

/** One or the other, out of the same total. */
export function orElse(a: Hits, b: Hits): Hits {
  return { ways: a.ways + b.ways, misses: a.misses + b.misses, hits: a.hits + b.hits };
}
