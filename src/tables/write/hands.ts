import type { Outcome, Range, Zone } from "../design.ts";
import { isDraw, layOut, type Draw, type Ending } from "../layout.ts";

/** Totals of one zone, and the outcomes that can come on each of them. */
export interface Hand {
  readonly ranges: readonly Range[];
  readonly outcomes: readonly Outcome[];
}

/** How the layout deals a zone: one hand, or several where it is split by total. */
export function handsOf(zone: Zone, formula: string): Hand[] {
  if (zone.outcomes.length < 2) return [zone];
  // Stand-ins named by their position, so that moods and carried tables are not followed.
  const outcomes = zone.outcomes.map((_, i) => ({ text: String(i) }));
  const chosen = (next: Draw | Ending): Outcome[] =>
    isDraw(next)
      ? next.rows.flatMap((row) => chosen(row.next))
      : next.chosen.flatMap(({ text }) => zone.outcomes[Number(text)] ?? []);
  const hands = new Map<Draw | Ending, { ranges: Range[]; outcomes: Outcome[] }>();
  for (const { range, next } of layOut({ name: "", formula, zones: [{ ...zone, outcomes }] })
    .rows) {
    const hand = hands.get(next) ?? { ranges: [], outcomes: chosen(next) };
    hand.ranges.push(range);
    hands.set(next, hand);
  }
  return [...hands.values()];
}
