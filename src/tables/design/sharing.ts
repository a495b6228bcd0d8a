import { gcd } from "../../dice/ratio.ts";
import type { Curve } from "./curve.ts";
import type { Outcome, Range, Zone } from "./schema.ts";

export function splitsByTotal(zone: Zone, curve: Curve): boolean {
  if (zone.outcomes.length < 2 || (zone.sharing && zone.sharing !== "byTotal")) return false;
  if (zone.outcomes.some(({ weight }) => weight)) return false;
  const totals = curve.totalsIn(zone.ranges).length;
  return zone.sharing ? totals > 1 : totals === zone.outcomes.length;
}

/** By total, the longer of the two lists is cut into runs as even as can be. */
export function dealZone(zone: Zone, curve: Curve): Pick<Zone, "ranges" | "outcomes">[] {
  if (!splitsByTotal(zone, curve)) return [zone];
  const totals = curve.totalsIn(zone.ranges);
  const hands = Math.min(totals.length, zone.outcomes.length);
  const hand = <Item>(items: readonly Item[], i: number) =>
    items.slice(
      Math.round((i * items.length) / hands),
      Math.round(((i + 1) * items.length) / hands),
    );
  return Array.from({ length: hands }, (_, i) => ({
    ranges: curve.rangesOf(hand(totals, i)),
    outcomes: hand(zone.outcomes, i),
  }));
}

/** Their weights in lowest terms: the faces that each gets of the die that picks among them. */
export function sharesOf(outcomes: readonly Outcome[]): number[] {
  const weights = outcomes.map(({ weight = 1 }) => weight);
  if (weights.includes(1)) return weights;
  const common = Number(weights.reduce((all, weight) => gcd(all, BigInt(weight)), 0n));
  return weights.map((weight) => weight / common);
}

/** The die that picks among these outcomes. */
export function dieFor(outcomes: readonly Outcome[]) {
  const shares = sharesOf(outcomes);
  const faces = new Map<Outcome, Range>();
  let sides = 0;
  for (const [i, outcome] of outcomes.entries()) {
    faces.set(outcome, [sides + 1, (sides += shares[i] ?? 1)]);
  }
  return { faces, sides };
}
