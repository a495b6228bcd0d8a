/** A handout has a column of chances for each way to set the table's switches. */
import { curveOf, spellRanges } from "../../tables/design/curve.ts";
import type { Design, Outcome } from "../../tables/design/schema.ts";
import { dealZone, dieFor } from "../../tables/design/sharing.ts";
import { hasTags } from "../../tables/design/tags.ts";
import { chancesInZones } from "../../tables/draw/chances.ts";
import { outcomesLeft } from "../../tables/draw/situation.ts";
import { spellTotals } from "../../tables/write/totals.ts";
import { say } from "../words.ts";

export type Column = ReturnType<typeof columnOf>;

const MOST_SETTINGS = 36;

/** Every way to set the switches. If those are too many, each value by itself. */
export function settingsOf({ switches = [] }: Design): string[][] {
  let settings: string[][] = [[]];
  for (const values of switches) {
    settings = settings.flatMap((setting) => values.map((value) => [...setting, value]));
    if (settings.length > MOST_SETTINGS) return switches.flat().map((value) => [value]);
  }
  return settings;
}

/** With these values on: how each outcome that can come up is picked in its zone, and its chance. */
export function columnOf(table: Design, values: readonly string[]) {
  // A switch starts on its first value, so these are put in front.
  const design = {
    ...table,
    switches: table.switches?.map((all) => [
      ...all.filter((value) => values.includes(value)),
      ...all,
    ]),
  };
  const left = outcomesLeft(design, {});
  const picks = new Map<Outcome, string>();
  for (const zone of design.zones) {
    const hands = dealZone({ ...zone, outcomes: left(zone) }, curveOf(design.formula));
    // A zone without tags has a row for each of its hands, which shows these totals.
    const namesTotals = hands.length > 1 && zone.outcomes.some(hasTags);
    for (const { ranges, outcomes } of hands) {
      const { faces, sides } = dieFor(outcomes);
      const totals =
        namesTotals && say("Export.OnTotals", { totals: spellTotals(design.formula, ranges) });
      const isShared = sides > 1 && zone.sharing !== "together";
      for (const [outcome, range] of faces) {
        const share =
          isShared && say("Export.Share", { place: spellRanges([range]), among: sides });
        picks.set(outcome, [totals, share].filter(Boolean).join(" "));
      }
    }
  }
  return {
    heading: values.join(", ") || say("Views.Chance"),
    /** It names no value of some switch, so the rows must say when they come up. */
    isPartial: values.length !== table.switches?.length,
    picks,
    chanceIn: chancesInZones(design),
  };
}
