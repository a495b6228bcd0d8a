import { addTo } from "../../add-to.ts";
import type { Curve } from "../../design/curve.ts";
import type { Outcome, Range, Zone } from "../../design/schema.ts";
import { dealZone, splitsByTotal } from "../../design/sharing.ts";
import { sameData } from "../../same-data.ts";
import { lowOf } from "../notation/totals.ts";
import type { RawOutcome, RawRow } from "../raw-table.ts";

export interface SettledRow extends RawRow {
  readonly ranges: readonly Range[];
}

/** Each row becomes a zone. A grid's rows with one zone name are merged, if that keeps their chances. */
export function toZones(
  rows: readonly SettledRow[],
  curve: Curve,
  outcomeOf: (outcome: RawOutcome) => Outcome,
): Zone[] {
  const groups = new Map<string | SettledRow, Zone[]>();
  for (const row of rows) {
    const { zone: name = "", ranges } = row;
    const sharing = row.sharing === "automatic" ? undefined : row.sharing;
    const zone = { name, ranges, outcomes: row.outcomes.map(outcomeOf), sharing };
    addTo(groups, isPart(row) && name ? name : row, zone);
  }
  // All of a part's outcomes can come on each of its totals, even if the counts happen to match.
  const undivided = (zone: Zone): Zone =>
    splitsByTotal(zone, curve) ? { ...zone, sharing: "equal" } : zone;
  return [...groups].flatMap(([key, zones]) => {
    if (typeof key !== "string" && !isPart(key)) return zones;
    return reunited(zones, curve) ?? zones.map(undivided);
  });
}

/** Whether the row may be only a part of its zone. Export writes a zone with tags as one whole row. */
function isPart({ perOutcome, sharing, outcomes }: RawRow): boolean {
  const whole = sharing === "automatic" || (sharing === "byTotal" && outcomes.length > 1);
  return Boolean(perOutcome) && !whole;
}

function reunited(parts: readonly Zone[], curve: Curve): Zone | undefined {
  const sorted = parts.toSorted((a, b) => lowOf(a) - lowOf(b));
  const [first] = sorted;
  const isByTotal = parts.every(({ sharing = "byTotal" }) => sharing === "byTotal");
  if (!first || parts.length < 2 || !isByTotal) return undefined;
  const ranges = curve.rangesOf(curve.totalsIn(sorted.flatMap((part) => part.ranges)));
  const whole = { ...first, ranges, outcomes: sorted.flatMap((part) => part.outcomes) };
  const zone: Zone = splitsByTotal(whole, curve) ? whole : { ...whole, sharing: "byTotal" };
  const shape = (hands: readonly Pick<Zone, "ranges" | "outcomes">[]) =>
    hands.map((hand) => [hand.ranges, hand.outcomes.length]);
  return sameData(shape(dealZone(zone, curve)), shape(sorted)) ? zone : undefined;
}
