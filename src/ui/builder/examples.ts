import { randomId } from "../../tables/design/ids.ts";
import { splitOutcomes } from "../../tables/design/outcome-list.ts";
import type { Design, Outcome, Range, Zone } from "../../tables/design/schema.ts";
import { blankDesign, RARITIES } from "../../tables/design/zones.ts";
import { say } from "../words.ts";
import { readTyped, withAlways, withSwitches } from "./procedure.ts";

/** A table, and those that it calls. */
export interface Example {
  readonly design: Design;
  readonly called?: readonly Design[];
}

/** A new table reads tags, calls and dice. */
export function newTable(): Design {
  return { ...blankDesign(say), procedure: true };
}

function typed(text: string, design: Design): Outcome[] {
  return splitOutcomes(text).map((each) => ({ id: randomId(), ...readTyped(each, design) }));
}

/** A numbered row. */
export function row(outcome: Omit<Outcome, "id">, ...ranges: Range[]): Zone {
  return { name: "", ranges, outcomes: [{ id: randomId(), ...outcome }] };
}

function inZones(key: string, blank = newTable(), names = {}): Design {
  const zones = blank.zones.map((zone, i) => ({
    ...zone,
    outcomes: typed(say(`Example.${key}.${RARITIES[i]?.key ?? ""}`, names), blank),
  }));
  return { ...blank, name: say(`Example.${key}.name`), zones };
}

/** One outcome for each face of a die. */
function onOneDie(key: string): Design {
  const blank = newTable();
  const zones = typed(say(`Example.${key}.outcomes`), blank).map((outcome, i) =>
    row(outcome, [i + 1, i + 1]),
  );
  return { ...blank, name: say(`Example.${key}.name`), formula: `1d${zones.length}`, zones };
}

export function tomb(): Design {
  return inZones("tomb");
}

export function zoneExamples(): Example[] {
  return ["tomb", "pockets", "road"].map((key) => ({ design: inZones(key) }));
}

export function procedureExamples(): Example[] {
  const switched = (key: string) => withSwitches(newTable(), say(`Example.${key}.when`));
  return [
    procedure("watch", switched("watch"), ["reaction", "distance", "wares"]),
    procedure("hoard", newTable(), ["gems", "oddments", "magic", "containers"]),
    procedure("town", switched("town"), ["shops", "townsfolk", "rumours"]),
  ];
}

/** The names of the called tables are placeholders, so that a translation's calls find them. */
function procedure(key: string, blank: Design, called: readonly string[]): Example {
  const names = Object.fromEntries(called.map((each) => [each, say(`Example.${each}.name`)]));
  const design = inZones(key, withAlways(blank, say(`Example.${key}.always`, names)), names);
  return { design, called: called.map(onOneDie) };
}
