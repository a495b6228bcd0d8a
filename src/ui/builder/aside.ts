/** What a tick, a fit or other dice take out of a table is saved with it, for when it is wanted again. */
import { bindCalls } from "../../tables/design/bind-calls.ts";
import type { Aside, Design, Zone } from "../../tables/design/schema.ts";
import { onDice } from "../../tables/design/zones.ts";
import { referenceTo } from "../../tables/draw/find-tables.ts";
import { sameData } from "../../tables/same-data.ts";
import { reread } from "./procedure.ts";

/** Keeps `part` with all that its texts are read by. Without one, what was kept is dropped. */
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
export function toggleProgramme<Name extends "tension" | "journey">(
  design: Design,
  name: Name,
  fresh: Design[Name],
): Design {
  const now = design[name];
  if (!now) return withAside({ ...design, [name]: design.aside?.[name]?.[name] ?? fresh }, name);
  const part = sameData(now, fresh) ? undefined : { [name]: now };
  return withAside({ ...design, [name]: undefined }, name, part);
}

/** Until a total is moved, other dice start from the first ones, so going back loses nothing. */
export function changeDice(design: Design, formula: string): Design {
  const kept = design.aside?.dice ?? design;
  const zones = design.zones.map((zone, i) => ({ ...zone, ranges: kept.zones[i]?.ranges ?? [] }));
  const first = { ...design, formula: kept.formula, zones };
  const isUnmoved =
    kept.zones.length === zones.length && sameData(onDice(first, design.formula), design);
  const from = isUnmoved ? first : design;
  if (formula === from.formula) return withAside(from, "dice");
  const totals = from.zones.map(({ ranges }) => ({ name: "", ranges, outcomes: [] }));
  return withAside(onDice(from, formula), "dice", { formula: from.formula, zones: totals });
}
