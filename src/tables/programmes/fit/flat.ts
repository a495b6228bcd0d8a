import { positions, sum, type Hands, type Targets } from "./windows.ts";

/**
 * For dice whose totals are all alike, one run for each outcome. Handing out by largest remainder
 * is optimal: moving a total from one outcome to another can only widen the larger of their misses.
 */
export function dealFlat({ wanted, unitsPerWay, weights }: Targets): Hands {
  const perTotal = unitsPerWay * BigInt(weights[0] ?? 1);
  const shares = wanted.map((units) => {
    const count = Math.max(1, Number(units / perTotal));
    return { count, short: units - BigInt(count) * perTotal };
  });
  let spare = weights.length - sum(shares.map(({ count }) => count));
  const neediestFirst = shares.toSorted((a, b) => Number(b.short - a.short));
  for (const share of neediestFirst.slice(0, Math.max(0, spare))) share.count++;
  // Tiny targets were rounded up to one total, and the others make room, least needy first.
  for (let givers = neediestFirst.toReversed(); spare < 0;) {
    givers = givers.filter(({ count }) => count > 1).slice(0, -spare);
    for (const share of givers) share.count--;
    spare += givers.length;
  }
  let end = 0;
  return shares.map(({ count }) => positions(end, (end += count)));
}

/** One run for each outcome on any dice: quick, and close when there are very many totals. */
export function dealInOrder({ ways, weights }: Targets): Hands {
  let [end, dealt, wanted] = [0, 0, 0];
  return ways.map((target, i) => {
    const [start, later] = [end, ways.length - 1 - i];
    wanted += target;
    do dealt += weights[end++] ?? 0;
    while (end < weights.length - later && (!later || dealt + (weights[end] ?? 0) / 2 < wanted));
    return positions(start, end);
  });
}
