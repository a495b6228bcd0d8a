/**
 * Unticking a box, fitting percentages or changing the dice can remove part of a table. That part is
 * saved in the design's `aside`, so that it can come back.
 */
import { bindCalls } from "../../tables/design/bind-calls.ts";
import type { Aside, Design, Zone } from "../../tables/design/schema.ts";
import { onDice } from "../../tables/design/zones.ts";
import { referenceTo } from "../../tables/draw/find-tables.ts";
import type { ProgrammeName } from "../../tables/programmes/index.ts";
import { sameData } from "../../tables/same-data.ts";
import { reread } from "./procedure.ts";

/**
 * Keeps `part` under `name`, with the switches and calls that give its texts their meaning. Without a
 * part, what was kept under that name is dropped.
 */
export function withAside(design: Design, name: Aside, part?: Partial<Design>): Design {
  const { id, formula, procedure, switches, calls } = design;
  const kept = part && { id, name, formula, zones: [], procedure, switches, calls, ...part };
  const aside = { ...design.aside, [name]: kept };
  return { ...design, aside: Object.values(aside).some(Boolean) ? aside : undefined };
}

/** The design with the zones of `kept` after `own`. Their calls find the tables that they did. */
export function withZonesBack(design: Design, kept: Design, own: readonly Zone[] = []): Design {
  const zones = [...own, ...reread(kept, design).zones];
  return bindCalls({ ...design, zones }, (name) => referenceTo(name, kept));
}

/** Turns a programme on or off. Settings other than the `fresh` ones are kept aside. */
export function toggleProgramme<Name extends ProgrammeName>(
  design: Design,
  name: Name,
  fresh: Design[Name],
): Design {
  const now = design[name];
  const kept = design.aside?.[name];
  if (!now) return withAside({ ...design, [name]: kept?.[name] ?? fresh }, name);
  const part = sameData(now, fresh) ? undefined : { [name]: now };
  return withAside({ ...design, [name]: undefined }, name, part);
}

/**
 * Smaller dice merge totals, so each change is made from the totals on the first dice, which are kept
 * aside. Going back to those then loses nothing. Once the user moves a total, the present dice are the first.
 */
export function changeDice(design: Design, formula: string): Design {
  const kept = design.aside?.dice ?? design;
  const zones = design.zones.map((zone, i) => ({ ...zone, ranges: kept.zones[i]?.ranges ?? [] }));
  const onFirstDice = { ...design, formula: kept.formula, zones };
  const isUnmoved =
    kept.zones.length === zones.length && sameData(onDice(onFirstDice, design.formula), design);
  const from = isUnmoved ? onFirstDice : design;
  if (formula === from.formula) return withAside(from, "dice");
  const totals = from.zones.map(({ ranges }) => ({ name: "", ranges, outcomes: [] }));
  return withAside(onDice(from, formula), "dice", { formula: from.formula, zones: totals });
}
