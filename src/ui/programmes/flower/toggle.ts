import { outcomesOf } from "../../../tables/design/outcomes.ts";
import type { Design } from "../../../tables/design/schema.ts";
import {
  directionOf,
  directionZones,
  MIDDLE_HEX,
  PLACES,
} from "../../../tables/programmes/flower/flower.ts";
import { say } from "../../words.ts";

/** Turns a table's flower on or off. Turning it back brings back all that the last turn removed. */
export function flowerToggle(): (design: Design) => Design {
  let last: { before: Design; after: Design } | undefined;
  /** As `withFlower` left it. If it is turned off untouched, the outcomes make the next one afresh. */
  let made: Design | undefined;

  const turnedBack = (design: Design): Design | undefined => {
    if (!last || Boolean(last.after.flower) !== Boolean(design.flower)) return undefined;
    const { before, after } = last;
    const ids = new Set(outcomesOf(after).map(({ id }) => id));
    // An example or an import may have taken the table's place since.
    const same = after.zones === design.zones || outcomesOf(design).some(({ id }) => ids.has(id));
    if (!same || (before.flower === made?.flower && before.zones === made?.zones)) return undefined;
    const { formula, zones } = before.zones === after.zones ? design : before;
    return { ...design, formula, zones, flower: before.flower };
  };

  /** The table's outcomes move into the hexes, and its zones become the directions. */
  const withFlower = (design: Design): Design => {
    const outcomes = outcomesOf(design);
    const hasDirections = directionOf(outcomes);
    const hexes = PLACES.map((_, index) => {
      const { text = "", description } = (hasDirections ? undefined : outcomes[index]) ?? {};
      return { text, description, blocked: [] };
    });
    const dice = hasDirections ? {} : { formula: "2d6", zones: directionZones(say) };
    return (made = { ...design, ...dice, flower: { hexes, start: MIDDLE_HEX } });
  };

  return (before) => {
    const after =
      turnedBack(before) ?? (before.flower ? { ...before, flower: undefined } : withFlower(before));
    last = { before, after };
    return after;
  };
}
