import { outcomesOf } from "../../../tables/design/outcomes.ts";
import type { Design } from "../../../tables/design/schema.ts";
import {
  directionOf,
  directionZones,
  MIDDLE_HEX,
  PLACES,
} from "../../../tables/programmes/flower/flower.ts";
import { contentOf } from "../../../tables/save/gather.ts";
import { withAside, withZonesBack } from "../../builder/aside.ts";
import { say } from "../../words.ts";

/** Turns a table's flower on or off. While it is on, the plain table is kept aside, and the other way round. */
export function toggleFlower(design: Design): Design {
  const kept = design.aside?.flower;
  const { formula, zones, flower, calls } = design;
  const outgoing = { formula, zones, flower, calls };
  const swapped = (other: Design) =>
    withZonesBack({ ...design, formula: other.formula, flower: other.flower }, other);
  if (flower) {
    const off = { ...(kept ? swapped(kept) : design), flower: undefined };
    // One that was never edited is made afresh next time, of the outcomes as they are then.
    const isUnedited = contentOf(outgoing) === contentOf(freshFlower(off));
    return withAside(off, "flower", isUnedited ? undefined : outgoing);
  }
  const on = kept?.flower ? kept : { ...design, ...freshFlower(design) };
  if (directionOf(outcomesOf(design))) return withAside({ ...design, flower: on.flower }, "flower");
  return withAside(swapped(on), "flower", outgoing);
}

/** The table's outcomes fill the hexes, unless they are directions already. */
function freshFlower(design: Design) {
  const outcomes = outcomesOf(design);
  const filling = directionOf(outcomes) ? [] : outcomes;
  const hexes = PLACES.map((_, index) => {
    const { text = "", description } = filling[index] ?? {};
    return { text, description, blocked: [] };
  });
  return { formula: "2d6", zones: directionZones(say), flower: { hexes, start: MIDDLE_HEX } };
}
