import { addTo } from "../../add-to.ts";
import type { Outcome, Range, Zone } from "../../design/schema.ts";
import { curveOf } from "../../design/curve.ts";
import { dealZone, splitsByTotal } from "../../design/sharing.ts";
import { sameData } from "../../same-data.ts";
import type { RawOutcome, RawRow } from "../raw-table.ts";

export interface SettledRow extends RawRow {
  readonly ranges: readonly Range[];
}

/** Each row becomes a zone. A grid's rows with one zone name are merged, if that keeps their chances. */
export function toZones(
  rows: readonly SettledRow[],
  formula: string,
  outcomeOf: (outcome: RawOutcome, line: number) => Outcome,
): Zone[] {
  const groups = new Map<string | SettledRow, Zone[]>();
  for (const row of rows) {
    const { zone: name = "", ranges, line } = row;
    const outcomes = row.outcomes.map((outcome) => outcomeOf(outcome, line));
    const sharing = row.sharing === "automatic" ? undefined : row.sharing;
    addTo(groups, isPart(row) && name ? name : row, { name, ranges, outcomes, sharing });
  }
  return [...groups].flatMap(([key, zones]) => {
    if (typeof key !== "string" && !isPart(key)) return zones;
    return reunited(zones, formula) ?? zones.map((zone) => undivided(zone, formula));
  });
}

/** Whether the row may be only a part of its zone. Export writes a zone with tags as one whole row. */
function isPart({ perOutcome, sharing, outcomes }: RawRow): boolean {
  const whole = sharing === "automatic" || (sharing === "byTotal" && outcomes.length > 1);
  return Boolean(perOutcome) && !whole;
}

/** All of a row's outcomes can come on each of its totals, even if the counts happen to match. */
function undivided(zone: Zone, formula: string): Zone {
  return splitsByTotal(zone, curveOf(formula)) ? { ...zone, sharing: "equal" } : zone;
}

function reunited(parts: readonly Zone[], formula: string): Zone | undefined {
  const curve = curveOf(formula);
  const sorted = parts.toSorted((a, b) => (a.ranges[0]?.[0] ?? 0) - (b.ranges[0]?.[0] ?? 0));
  const [first] = sorted;
  if (!first || parts.length < 2) return undefined;
  if (parts.some(({ sharing = "byTotal" }) => sharing !== "byTotal")) return undefined;
  const ranges = curve.rangesOf(curve.totalsIn(sorted.flatMap((part) => part.ranges)));
  const whole = { ...first, ranges, outcomes: sorted.flatMap((part) => part.outcomes) };
  const zone: Zone = splitsByTotal(whole, curve) ? whole : { ...whole, sharing: "byTotal" };
  const shape = (hands: readonly Pick<Zone, "ranges" | "outcomes">[]) =>
    hands.map((hand) => [hand.ranges, hand.outcomes.length]);
  return sameData(shape(dealZone(zone, curve)), shape(sorted)) ? zone : undefined;
}
