import { Refusal } from "../../refusal.ts";
import { cached } from "../cached.ts";
import { readParts, type Call, type TextPart } from "../design/calls.ts";
import type { Design } from "../design/schema.ts";
import {
  advance,
  movesOnRoll,
  optionsNow,
  type Advance,
  type TableState,
} from "../programmes/index.ts";
import { endingWays } from "./chances.ts";
import { DEEPEST_LINK, referenceTo, type FindTable } from "./find-tables.ts";
import { endingsOf, isLayout, type Ending, type Layout, type Row } from "./layout.ts";
import { Lookup, type RollOptions } from "./lookup.ts";
import { inSituation, type Rollable } from "./rollable.ts";
import { stockLeft, type When } from "./situation.ts";

/** How a draw from a table came about. */
export interface Approach {
  /** Only the rolled table has any. */
  readonly options?: RollOptions;
  /** Links followed so far. */
  readonly links: number;
  /** A row links to the table, so its programmes neither act nor move. */
  readonly linked?: boolean;
  /** The keys of the table's own outcomes that called it. Set whenever it calls itself. */
  readonly callers?: readonly string[];
  /** The keys of outcomes for which the dice are thrown again. */
  readonly except?: readonly string[];
}

/** One way for a table's own throws to end. Several endings come from rows that overlap. */
export interface Landing {
  readonly rows: readonly Row[];
  readonly endings: readonly Ending[];
  readonly ways: bigint;
}

/** Why a roll got nothing from a table that it went on to. */
export type DeadEnd = "missing" | "spent" | "tooDeep";

/** A part of a sentence, where a call has found its table. */
export type Resolved = Exclude<TextPart, Call> | (Call & { readonly table: Rollable });

/** What tells outcomes apart where one must not come up again. */
export function keyOf({ chosen, text }: Ending): string {
  return chosen.length > 0 ? chosen.map((outcome) => outcome.text).join(", ") : text;
}

/** The rules of one draw, which rolling it and counting its chances share. */
export class TablesInPlay {
  readonly #lookups = new Map<Layout, Map<string, Lookup>>();
  readonly #landings = new Map<Lookup, Landing[]>();
  readonly #parts = new Map<Design, Map<string, Resolved[]>>();

  constructor(
    readonly find: FindTable,
    readonly when: When = [],
  ) {}

  lookup(table: Rollable, state: TableState = {}, approach: Partial<Approach> = {}): Lookup {
    const own = table.design && !approach.linked ? optionsNow(table.design, state) : {};
    const { modifier, formula, tensionDie = own.tensionDie } = approach.options ?? {};
    const key = JSON.stringify([state.used, state.weights, modifier, tensionDie, formula]);
    const lookups = cached(this.#lookups, table, () => new Map<string, Lookup>());
    return cached(
      lookups,
      key,
      () =>
        new Lookup(inSituation(table, { ...state, when: this.when }), {
          modifier,
          tensionDie,
          formula,
        }),
    );
  }

  /** Empty if we cannot count the table's dice. */
  landings(lookup: Lookup, except: readonly string[] = []): readonly Landing[] {
    const all = cached(this.#landings, lookup, () => landingsOf(lookup));
    if (except.length === 0) return all;
    const barred = new Set(except);
    return all.filter(({ endings }) => !endings.some((ending) => barred.has(keyOf(ending))));
  }

  linkedTable(uuid: string, links: number): Rollable | DeadEnd {
    return links >= DEEPEST_LINK ? "tooDeep" : (this.find({ uuid }) ?? "missing");
  }

  /** Outside a procedure, and where braces name no table, it is all text. */
  partsOf(text: string, design?: Design): readonly Resolved[] {
    if (!design?.procedure) return [{ kind: "text", typed: text, text }];
    const resolve = (part: TextPart): Resolved => {
      if (part.kind !== "call") return part;
      const table = this.find(referenceTo(part.name, design));
      return table ? { ...part, table } : { kind: "text", typed: part.typed, text: part.typed };
    };
    const parts = cached(this.#parts, design, () => new Map<string, Resolved[]>());
    return cached(parts, text, () => readParts(text).map(resolve));
  }
}

function landingsOf(lookup: Lookup): Landing[] {
  const { rows } = lookup.table;
  if (!rows.some(({ next }) => isLayout(next) || next.path)) {
    return lookup.landings().map((landing) => ({
      ...landing,
      endings: landing.rows.flatMap(({ next }) => endingsOf(next)),
    }));
  }
  const { ways } = endingWays(lookup);
  const firstRows = new Map(
    rows.toReversed().flatMap((row) => (row.drawn ? [] : [[row.next, row]])),
  );
  return [...firstRows.values()].reverse().flatMap((row) =>
    endingsOf(row.next).flatMap((ending) => {
      const each = ways.get(ending);
      return each ? { rows: [row], endings: [ending], ways: each } : [];
    }),
  );
}

/** The designs whose "Always also" is made with this ending. */
export function alwaysFor({ path = [] }: Ending, { callers }: Approach): Design[] {
  return path.slice(callers ? 1 : 0).flatMap(({ design }) => (design.always ? design : []));
}

/** How a call in `ending` reaches its table. */
export function approachOf(
  called: Rollable,
  from: Rollable,
  ending: Ending | undefined,
  approach: Approach,
): Approach {
  const { links, callers: before = [] } = approach;
  if (called !== from) return { links };
  const callers = ending ? [...before, keyOf(ending)] : before;
  return { links, callers, except: callers };
}

export function noDifferentLeft(call: Call, outcome: string): Refusal {
  return new Refusal("noDifferentLeft", { outcome, name: call.name });
}

/** What a draw does to its table: the ids of what it uses up, and how its programmes move. */
export function stateAfter(
  table: Rollable,
  state: TableState,
  { rows, endings }: Omit<Landing, "ways">,
  { linked }: Approach,
): { after: TableState; used: string[]; advance?: Advance } {
  const { design } = table;
  const once = table.replacement === false;
  const stocked = ({ path = [] }: Ending) =>
    path.flatMap(({ outcomes }, depth) =>
      outcomes.filter((outcome) => stockLeft(outcome, { once: once && depth === 0 }) < Infinity),
    );
  const used = (design ? endings.flatMap(stocked) : once ? rows : []).flatMap(({ id }) => id ?? []);
  const counts = new Map(Object.entries(state.used ?? {}));
  for (const id of used) counts.set(id, (counts.get(id) ?? 0) + 1);
  const after = used.length > 0 ? { ...state, used: Object.fromEntries(counts) } : state;
  if (!design || linked || !movesOnRoll(design)) return { after, used };
  const moved = advance(design, after, endings[0]?.chosen ?? []);
  return { after: moved.after, used, advance: moved };
}
