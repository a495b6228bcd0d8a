import { bitsOf, productWork, requireFewTotals, type Spend } from "../limits.ts";
import { progress } from "../progress.ts";

/** Of a pool's results from the best down, the first `skipped` are dropped and `kept` are scored. */
interface Selection {
  readonly skipped: number;
  readonly kept: number;
  readonly score: (result: number) => number;
}

/** A set of entries that have shown their results, and the ways of each sum so far. */
class Shown {
  readonly sums: number[] = [];
  /** By sum. An array is the quickest map for small whole numbers, and still takes any other. */
  readonly ways: Record<number, bigint | undefined> = [];
  /** For each entry, a cache of this set with that entry added. Null if it is in this set. */
  readonly larger: (Shown | null | undefined)[] = [];

  /** `waiting`: the entries that are not in the set. */
  constructor(
    readonly waiting: readonly number[],
    entries: number,
  ) {
    for (let at = 0; at < entries; at++) this.larger.push(waiting.includes(at) ? undefined : null);
  }
}

/** Goes through the results in order, and lets each entry that can show one do so. */
export function keptSums(
  entries: readonly ReadonlyMap<number, bigint>[],
  total: bigint,
  keep: Selection,
  spend: Spend,
): Map<number, bigint> {
  const { kept, score } = keep;
  const dropped = entries.length - keep.skipped - kept;
  // Starting at the end where fewer are dropped keeps the sets few.
  const skipped = Math.min(keep.skipped, dropped);
  // No count exceeds the total. If that fits in a double, doubles are used in place of bigints,
  // which is just as exact and several times quicker.
  const small = total <= Number.MAX_SAFE_INTEGER;
  const toWays = (ways: bigint) => (small ? (Number(ways) as unknown as bigint) : ways);
  const work = 2 * productWork(bitsOf(total));

  const all = new Set<number>();
  /** By entry, the ways of the results that are yet to come. */
  const later = entries.map((entry) => {
    let sum = toWays(0n);
    entry.forEach((ways, result) => {
      all.add(result);
      sum += toWays(ways);
    });
    return sum;
  });
  const lowestFirst = dropped < keep.skipped;
  const results = [...all].sort((a, b) => (lowestFirst ? a - b : b - a));
  const none = new Shown([...entries.keys()], entries.length);
  const finished = new Shown([], 0);
  none.sums.push(0);
  none.ways[0] = toWays(1n);
  /** The size of all the sets together, which is what each step costs. */
  let size = entries.length;
  const sets = [none];
  const known = new Map<string, Shown>();
  const withEntry = ({ waiting }: Shown, at: number) => {
    const others = waiting.filter((other) => other !== at);
    const key = String.fromCharCode(...others);
    const set = known.get(key) ?? new Shown(others, entries.length);
    if (known.has(key)) return set;
    known.set(key, set);
    sets.push(set);
    size += entries.length;
    return set;
  };

  results.forEach((result, done) => {
    progress(done / results.length);
    const scored = score(result);
    for (let at = 0; at < entries.length; at++) {
      const weight = entries[at]?.get(result);
      if (!weight) continue;
      const ways = toWays(weight);
      later[at] = (later[at] ?? ways) - ways;
      spend(size * work);
      for (const set of sets) {
        const { waiting, sums } = set;
        if (set.larger[at] === null) continue;
        const place = entries.length - waiting.length;
        const isLast = place + 1 === skipped + kept;
        let factor = ways;
        // The entries that are still waiting after the last kept one may show any later result.
        if (isLast) for (const other of waiting) if (other !== at) factor *= later[other] ?? factor;
        if (!factor) continue;
        const into = isLast ? finished : (set.larger[at] ??= withEntry(set, at));
        const gain = place < skipped ? 0 : scored;
        const from = set.ways;
        const to = into.ways;
        const before = into.sums.length;
        for (const sum of sums) {
          const more = factor * (from[sum] ?? factor);
          const had = to[sum + gain];
          if (had === undefined) into.sums.push(sum + gain);
          to[sum + gain] = had === undefined ? more : had + more;
        }
        if (!isLast) size += into.sums.length - before;
        if (into.sums.length > before) requireFewTotals(into.sums.length);
      }
    }
  });
  const weights = new Map<number, bigint>();
  for (const sum of new Float64Array(finished.sums).sort()) {
    weights.set(sum, BigInt(finished.ways[sum] ?? 0));
  }
  return weights;
}
