import { checkRowCount } from "./bounds.ts";
import { curveOf, type Curve } from "./curve.ts";
import { randomId } from "./ids.ts";
import { type Design, type Zone } from "./schema.ts";
import { dealZone } from "./sharing.ts";
import { hasTags } from "./tags.ts";

/** The same chances as a plain numbered table: one unnamed zone for each total. */
export function rowPerTotal(design: Design): Design {
  const curve = curveOf(design.formula);
  const rows = curve.totals.length;
  checkRowCount(rows);
  const zones = design.zones.flatMap((zone) => rowsOf(zone, curve));
  const lowest = ({ ranges }: Zone) => ranges[0]?.[0] ?? Number.MAX_SAFE_INTEGER;
  return { ...design, zones: zones.sort((a, b) => lowest(a) - lowest(b)) };
}

function rowsOf(zone: Zone, curve: Curve): Zone[] {
  // Tags act on a zone as a whole, so splitting one would change what they do.
  if (zone.outcomes.some(hasTags)) return [zone];
  return dealZone(zone, curve).flatMap(({ ranges, outcomes }): Zone[] => {
    const totals = curve.totalsIn(ranges);
    // What the dice cannot reach stays as it is, so that no outcome is lost.
    if (totals.length === 0) return outcomes.length > 0 ? [zone] : [];
    return totals.map((total, i) => ({
      name: "",
      ranges: [[total, total]],
      outcomes: i === 0 ? outcomes : outcomes.map((outcome) => ({ ...outcome, id: randomId() })),
      ...(zone.sharing === "together" && { sharing: "together" }),
    }));
  });
}
