import { cached } from "../../cached.ts";
import type { Design, Outcome, Zone } from "../../design/schema.ts";
import { usesProgramme, type TableState } from "../../programmes/index.ts";
import { curveOf } from "../../design/curve.ts";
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

/** A line of the tally. `key` tells apart rows that only begin alike. */
export interface Label {
  readonly key: string;
  readonly table: string;
  readonly text: string;
}

/** A call, or a link, which is one certain draw. */
export interface Onward {
  readonly table: Rollable;
  readonly approach: Approach;
  readonly call?: Resolved & { kind: "call" };
  readonly outcome: string;
}

/** One way for a draw to go, and all that follows from it. */
export interface Case {
  readonly ways: bigint;
  readonly keys: readonly string[];
  readonly labels: readonly Label[];
  readonly onward: readonly Onward[];
  /** Missing if the table's state stays as it is. */
  readonly after?: TableState;
  /**
   * Two cases with the same `likeness` could trade places without changing any chance, however
   * much of the table gets used up. Missing where that is not sure.
   */
  readonly likeness?: string;
  /** No other case has any of its keys or labels. */
  readonly distinct: boolean;
}

export function casesOf(
  tables: TablesInPlay,
  table: Rollable,
  state: TableState,
  approach: Approach,
): Case[] {
  const landings = tables.landings(tables.lookup(table, state, approach));
  const uses = new Map<string, number>();
  const symmetric = new Map<Zone, boolean>();
  const cases = landings.map((landing) => {
    const { after, advance } = stateAfter(table, state, landing, approach);
    const { text } = advance ?? {};
    const labels =
      text === undefined
        ? landing.endings.flatMap((ending) => labelsOf(ending, table))
        : [label(table.name, text)];
    const keys = landing.endings.map(keyOf);
    const names = [...keys, ...labels.map(({ key }) => key)];
    for (const name of names) uses.set(name, (uses.get(name) ?? 0) + 1);
    return {
      ways: landing.ways,
      keys,
      labels,
      names,
      onward: landing.endings.flatMap((ending) => onwardFrom(tables, table, ending, approach)),
      after: after === state ? undefined : after,
      likeness: likenessOf(table, state, landing, symmetric),
    };
  });
  return cases.map((each) => ({
    ...each,
    distinct: each.names.every((name) => uses.get(name) === 1),
  }));
}

function label(table: string, text: string, whole = text): Label {
  return { key: JSON.stringify([table, whole]), table, text };
}

function labelsOf({ path, outcomes, mood, text }: Ending, table: Rollable): Label[] {
  if (!path) return [label(table.name, outcomes[0]?.text ?? text, text)];
  return path.flatMap((step, depth) => {
    const name = depth === 0 ? table.name : step.design.name || table.name;
    if (mood !== undefined && depth === path.length - 1) return label(name, text);
    return step.outcomes.map((outcome) => label(name, outcome.text));
  });
}

/** In the order in which a roll makes them. */
function onwardFrom(
  tables: TablesInPlay,
  from: Rollable,
  ending: Ending,
  approach: Approach,
): Onward[] {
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
  symmetric: Map<Zone, boolean>,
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
  if (!cached(symmetric, zone, () => sharesEvenly(zone, table))) return undefined;
  return `${left} ${zone.ranges.join()} ${outcome.weight ?? ""}`;
}

function isPlain({ then, moods, table }: Outcome): boolean {
  return then === undefined && !table && !moods?.length;
}

/** Dealt by total, an outcome's chance would depend on its place among those that are left. */
function sharesEvenly({ ranges, outcomes, sharing }: Zone, { formula, rows }: Rollable): boolean {
  if (sharing) return sharing === "equal";
  const curve = curveOf(formula);
  const totals = curve.totalsIn(ranges);
  if (totals.length > outcomes.length) return true;
  const marked = rows.some(isMarked);
  return !marked && new Set(totals.map((total) => curve.waysIn([[total, total]]))).size === 1;
}
