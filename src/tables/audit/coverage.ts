import type { Curve } from "../design/curve.ts";
import type { Range } from "../design/schema.ts";

/** How a table's ranges lie on the totals that its dice can roll. Rows go by their index. */
export function coverageOf(curve: Curve, ranges: readonly Range[]) {
  const ways = ranges.map((range) => (range[0] > range[1] ? 0n : curve.waysIn([range])));
  const reachable = ranges
    .map(([low, high], row) => ({ low, high, row }))
    .filter(({ row }) => ways[row])
    .sort((a, b) => a.low - b.low);
  const gaps: Range[] = [];
  const shared: Range[] = [];
  const overlapping = new Set<number>();
  let furthest = { high: -Infinity, row: 0 };
  let sharedUpTo = -Infinity;
  for (const { low, high, row } of reachable) {
    const common = Math.min(high, furthest.high);
    if (low > furthest.high) gaps.push([furthest.high + 1, low - 1]);
    else if (curve.waysIn([[low, common]]) > 0n) {
      overlapping.add(row).add(furthest.row);
      if (common > sharedUpTo) {
        shared.push([Math.max(low, sharedUpTo + 1), common]);
        sharedUpTo = common;
      }
    }
    if (high > furthest.high) furthest = { high, row };
  }
  gaps.push([furthest.high + 1, Infinity]);
  // Only totals that can come up count, so a d66 table has no gap at 17–20.
  const rollable = (some: Range[]) => curve.rangesOf(curve.totalsIn(some));
  return {
    /** By row: the ways for the dice to land on it. */
    ways,
    /** Totals with no row. */
    gaps: rollable(gaps),
    /** Totals with more than one row. */
    shared: rollable(shared),
    /** The rows on those totals. */
    overlapping,
  };
}
