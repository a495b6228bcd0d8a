import { curveOf, without, type Curve } from "./curve.ts";
import type { Design, Range, Zone } from "./schema.ts";
import { dealZone } from "./sharing.ts";

/** Low for high: what the lowest total gave, the highest now gives, and so on inwards. */
export function mirror(design: Design): Design {
  const curve = curveOf(design.formula);
  return rearranged(design, (ranges) => flipped(ranges, curve));
}

/**
 * Common for rare. Zones that are rings round the middle keep their names and totals, and trade
 * outcomes. In any other table each half of the totals is turned round. Twice puts all back.
 */
export function swapCentreAndEdges(design: Design): Design {
  const curve = curveOf(design.formula);
  const { totals } = curve;
  const isRing = ({ ranges }: Zone) =>
    ranges.length > 0 && String(flipped(ranges, curve)) === String(ranges);
  if (design.zones.length > 1 && design.zones.every(isRing)) {
    const rings = design.zones.toSorted((a, b) => lowest(a) - lowest(b));
    const partners = new Map(rings.map((zone, i) => [zone, rings.at(-1 - i) ?? zone]));
    const zones = design.zones.map((zone): Zone => {
      const { outcomes, sharing } = partners.get(zone) ?? zone;
      return { name: zone.name, ranges: zone.ranges, outcomes, ...(sharing && { sharing }) };
    });
    return { ...design, zones };
  }
  const half = Math.ceil(totals.length / 2);
  const turned = [...totals.slice(0, half).reverse(), ...totals.slice(half).reverse()];
  const opposite = new Map(totals.map((total, i) => [total, turned[i] ?? total]));
  return rearranged(design, (ranges) => {
    const moved = curve.totalsIn(ranges).map((total) => opposite.get(total) ?? total);
    if (moved.length === 0) return [...ranges];
    // What only a modifier reaches stays where it is.
    const all = [...curve.rangesOf(moved), ...without(ranges, [curve.lowest, curve.highest])];
    return all.sort((a, b) => a[0] - b[0]);
  });
}

function lowest({ ranges }: Pick<Zone, "ranges">): number {
  return ranges[0]?.[0] ?? 0;
}

/** Every outcome goes with its totals to where `flip` puts them. */
function rearranged(design: Design, flip: (ranges: readonly Range[]) => Range[]): Design {
  const curve = curveOf(design.formula);
  const zones = design.zones.flatMap((zone): Zone[] => {
    const hands = dealZone(zone, curve)
      .map(({ ranges, outcomes }) => ({ ranges: flip(ranges), outcomes }))
      .sort((a, b) => lowest(a) - lowest(b));
    const outcomes = hands.flatMap((hand) => hand.outcomes);
    const whole = { ...zone, ranges: flip(zone.ranges), outcomes };
    if (hands.length === 1 || shape(dealZone(whole, curve)) === shape(hands)) return [whole];
    // Two outcomes on three totals are always dealt two and one, so one and two takes two zones.
    return hands.map((hand) => ({
      name: "",
      ...hand,
      ...(hand.outcomes.length > 1 && { sharing: "equal" }),
    }));
  });
  // A list that ran from low to high still does.
  const ascending = design.zones.every(
    (zone, i, all) => lowest(all[i - 1] ?? zone) <= lowest(zone),
  );
  return { ...design, zones: ascending ? zones.toSorted((a, b) => lowest(a) - lowest(b)) : zones };
}

function shape(hands: readonly Pick<Zone, "ranges" | "outcomes">[]): string {
  return JSON.stringify(hands.map(({ ranges, outcomes }) => [ranges, outcomes.length]));
}

function flipped(ranges: readonly Range[], curve: Curve): Range[] {
  const { totals, lowest: least, highest: most } = curve;
  // Rows beyond the dice are for modifiers, and stay as far beyond the other end.
  const opposite = (total: number, index: number) =>
    total < least || total > most ? least + most - total : (totals.at(-1 - index) ?? total);
  return ranges
    .map(([low, high]): Range => {
      const from = opposite(high, curve.countBelow(high + 1) - 1);
      const to = opposite(low, curve.countBelow(low));
      // A row that lies wholly in a hole, such as 17–20 on d66, has no totals to go by.
      return from <= to ? [from, to] : [to + 1, from - 1];
    })
    .sort((a, b) => a[0] - b[0]);
}
