import { cached } from "../../cached.ts";
import { curveOf } from "../../design/curve.ts";
import type { Design, Outcome, Zone } from "../../design/schema.ts";
import { usesProgramme, type TableState } from "../../programmes/index.ts";
import { linksOf } from "../find-tables.ts";
import { isMarked, type Ending } from "../layout.ts";
import type { Rollable } from "../rollable.ts";
import { stockLeft } from "../situation.ts";
import {
  alwaysFor,
  approachOf,
  keyOf,
  stateAfter,
  type Approach,
  type Landing,
  type Resolved,
  type TablesInPlay,
} from "../tables-in-play.ts";

/** A line of the tally. Its `key` has a row's whole text, of which `text` may be only the start. */
export interface Line {
  readonly key: string;
  readonly table: string;
  readonly text: string;
}

/** A call, or a link, which is like a call for one draw that is always made. */
export interface FurtherDraw {
  readonly table: Rollable;
  readonly approach: Approach;
  readonly call?: Resolved & { kind: "call" };
  /** The text that holds it, for a refusal to name. */
  readonly outcome: string;
}

/** One thing that a table's own dice can give, and what follows from it. */
export interface Case {
  readonly ways: bigint;
  /** Of its outcomes, for a call that must give different ones. */
  readonly keys: readonly string[];
  /** The lines of the tally that it counts for. */
  readonly lines: readonly Line[];
  readonly further: readonly FurtherDraw[];
  /** Missing if the table's state stays as it is. */
  readonly after?: TableState;
  /**
   * Cases with the same likeness are interchangeable: they are equally likely now, and using up one
   * does to the others what using up another would. Missing where that is not sure.
   */
  readonly likeness?: string;
  /** No other case has any of its keys or lines. */
  readonly isDistinct: boolean;
}

export function casesOf(
  tables: TablesInPlay,
  table: Rollable,
  state: TableState,
  approach: Approach,
): Case[] {
  const landings = tables.landings(tables.lookup(table, state, approach));
  const uses = new Map<string, number>();
  const evenZones = new Map<Zone, boolean>();
  const cases = landings.map((landing) => {
    const { after, advance } = stateAfter(table, state, landing, approach);
    const lines = advance?.text
      ? [line(table.name, advance.text)]
      : landing.endings.flatMap((ending) => linesOf(ending, table));
    const keys = landing.endings.map(keyOf);
    const names = [...keys, ...lines.map(({ key }) => key)];
    for (const name of names) uses.set(name, (uses.get(name) ?? 0) + 1);
    return {
      ways: landing.ways,
      keys,
      lines,
      names,
      further: landing.endings.flatMap((ending) => furtherDraws(tables, table, ending, approach)),
      after: after === state ? undefined : after,
      likeness: likenessOf(table, state, landing, evenZones),
    };
  });
  return cases.map((each) => ({
    ...each,
    isDistinct: each.names.every((name) => uses.get(name) === 1),
  }));
}

function line(table: string, text: string, whole = text): Line {
  return { key: JSON.stringify([table, whole]), table, text };
}

function linesOf({ path, outcomes, mood, text }: Ending, table: Rollable): Line[] {
  if (!path) return [line(table.name, outcomes[0]?.text ?? text, text)];
  return path.flatMap((step, depth) => {
    const name = depth === 0 ? table.name : step.design.name || table.name;
    if (mood !== undefined && depth === path.length - 1) return line(name, text);
    return step.outcomes.map((outcome) => line(name, outcome.text));
  });
}

/** In the order in which a roll makes them. */
function furtherDraws(
  tables: TablesInPlay,
  from: Rollable,
  ending: Ending,
  approach: Approach,
): FurtherDraw[] {
  const calls = (outcome: string, design: Design | undefined, caller?: Ending) =>
    tables.partsOf(outcome, design).flatMap((call) => {
      if (call.kind !== "call") return [];
      const { table } = call;
      return { table, call, outcome, approach: approachOf(table, from, caller, approach) };
    });
  const { path = [], mood, text } = ending;
  const links = approach.links + 1;
  return [
    ...path.flatMap(({ design, outcomes }) =>
      outcomes.flatMap((each) => calls(each.text, design, ending)),
    ),
    ...(mood === undefined ? [] : calls(mood, path.at(-1)?.design, ending)),
    ...linksOf(ending).flatMap((uuid) => {
      const table = tables.linkedTable(uuid, approach.links);
      return typeof table === "string"
        ? []
        : { table, outcome: text, approach: { links, linked: true } };
    }),
    ...alwaysFor(ending, approach).flatMap((design) => calls(design.always ?? "", design)),
  ];
}

function likenessOf(
  table: Rollable,
  state: TableState,
  { rows, endings, ways }: Landing,
  evenZones: Map<Zone, boolean>,
): string | undefined {
  const { design } = table;
  const [ending] = endings;
  if (!ending || endings.length > 1) return undefined;
  if (!design) return `${ways}`;
  const zone = rows[0]?.zone;
  const [outcome] = ending.chosen;
  if (!zone || !outcome || !isPlain(outcome) || usesProgramme(design)) return undefined;
  const left = stockLeft(outcome, { ...state, once: table.replacement === false });
  if (zone.outcomes.length === 1) return `${left} ${ways}`;
  if (!cached(evenZones, zone, () => sharesEvenly(zone, table))) return undefined;
  return `${left} ${zone.ranges.join()} ${outcome.weight ?? ""}`;
}

function isPlain({ then, moods, table }: Outcome): boolean {
  return then === undefined && !table && !moods?.length;
}

/**
 * Whether the zone's outcomes stay equally likely as they are used up. Once they are dealt by total,
 * an outcome's chance depends on its place among those that are left.
 */
function sharesEvenly({ ranges, outcomes, sharing }: Zone, { formula, rows }: Rollable): boolean {
  if (sharing) return sharing === "equal";
  const curve = curveOf(formula);
  const totals = curve.totalsIn(ranges);
  if (totals.length > outcomes.length) return true;
  return !rows.some(isMarked) && new Set(totals.map((total) => curve.waysAt(total))).size === 1;
}
