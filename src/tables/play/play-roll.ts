import type { Dice, Thrown } from "../../dice/throw.ts";
import { Refusal } from "../../refusal.ts";
import { randomId } from "../design/ids.ts";
import { checkDesign } from "../draw/problems.ts";
import { MOST_DRAWS } from "../draw/procedure-problems.ts";
import type { Design } from "../design/schema.ts";
import type { Draw, Rolled } from "../draw/draw.ts";
import { findAmong, publicFrom } from "../draw/find-tables.ts";
import { rollWith, type RollRequest } from "../draw/roll.ts";
import { rollableDesign } from "../draw/rollable.ts";
import { movesOnRoll, optionsNow } from "../programmes/index.ts";
import { hasTagsOrCalls } from "./controls.ts";
import {
  approachFor,
  callsMade,
  lineIds,
  isWithin,
  linesOf,
  takeBack,
  type Line,
} from "./lines.ts";
import { modifierNow, type Modifier } from "./modifier.ts";
import type { WriteRequest } from "./write-request.ts";
import { changeTables, type Changed, type PlayHost, type Reach } from "./play-host.ts";
import { markRows, playedTable, type PlayedTable } from "./played-table.ts";
import type { Cause } from "./state.ts";
import { switchesOf, valueOn } from "./switches.ts";

export interface PlayOptions {
  readonly modifier?: Modifier;
  readonly tensionDie?: number;
  /** Rolls in a row, on one card. */
  readonly times?: number;
}

/** A host's dice, and what its selected actor has at a path, if one is selected. */
export interface Roller<Dealt extends Thrown = Thrown> {
  readonly dice: Dice<Dealt>;
  readonly lookUp?: (path: string) => unknown;
}

/** What one card shows. */
export interface PlayedRoll<Dealt extends Thrown = Thrown> {
  readonly cause: Cause & { readonly roll: string };
  readonly options: PlayOptions;
  /** The value that each switch within reach had. */
  readonly when: readonly string[];
  readonly rolls: readonly [Rolled<Dealt>, ...Rolled<Dealt>[]];
  readonly ids: ReadonlyMap<Draw, string>;
  /** None if the roll was not kept, since there is then nothing to take back. */
  readonly lines: readonly Line[];
  /** The UUIDs of the tables that it moved. */
  readonly moved: readonly string[];
  /** It drew from a private table or called one, even if the call gave nothing. */
  readonly secret: boolean;
  /** False if its programmes' moves neither count nor are a trial's preview. */
  readonly showsMoves: boolean;
  /** Why something that it would have changed was left as it is. */
  readonly notices: readonly Refusal[];
}

export const MOST_TIMES = 100;

/** The one way that a table is rolled in play. Hand the result to `withCard`. */
export async function playRoll<Dealt extends Thrown>(
  host: PlayHost,
  uuid: string,
  options: PlayOptions,
  { dice, lookUp }: Roller<Dealt>,
): Promise<PlayedRoll<Dealt>> {
  const { times = 1, modifier: typed = 0 } = options;
  if (!Number.isInteger(times) || times < 1 || times > MOST_TIMES) {
    throw new Refusal("badTimes", { times, most: MOST_TIMES });
  }
  const cause = { roll: randomId() };
  let when: string[] = [];
  const changed = await changeTables(host, { uuid }, cause, async (reach) => {
    const { root } = reach;
    // The card may be public, and a private table's switches are its own secret.
    const shown = root.secret ? reach.tables : publicFrom(root, reach.find);
    when = switchesOf(shown).flatMap((values) => valueOn(values, host.when()) ?? []);
    // Edited rows know no design, but their dice still follow its programmes.
    const own =
      !root.design && root.saved?.formula === root.formula
        ? optionsNow(root.saved, root.state)
        : {};
    const next = async () => {
      const modifier = await modifierNow(typed, dice, lookUp);
      return rollOn(
        root,
        reach,
        host,
        { modifier, tensionDie: options.tensionDie ?? own.tensionDie },
        dice,
      );
    };
    const rolls: [Rolled<Dealt>, ...Rolled<Dealt>[]] = [await next()];
    while (rolls.length < times) {
      rolls.push(await next().catch((error: unknown) => ranOut(error, root.name, rolls.length)));
      const draws = rolls.reduce((sum, each) => sum + each.draws.length, 0);
      if (draws > MOST_DRAWS) throw new Refusal("tooManyDrawsInAll", { times, most: MOST_DRAWS });
    }
    return rolls;
  });
  const ids = new Map(changed.value.flatMap((each, i) => [...lineIds(each, String(i))]));
  return { ...played(changed, ids), cause, options, when: [...new Set(when)] };
}

/** Draws one line of a card again. The result's `lines` are those of the whole card. */
export async function rerollLine<Dealt extends Thrown>(
  host: PlayHost,
  card: { table: string; cause: PlayedRoll["cause"]; lines: readonly Line[] },
  id: string,
  dice: Dice<Dealt>,
): Promise<PlayedRoll<Dealt>> {
  const { lines } = card;
  const line = lines.find((each) => each.id === id);
  if (!line) throw new Refusal("badRequest");
  const cause = { ...card.cause, reroll: (card.cause.reroll ?? 0) + 1 };
  const changed = await changeTables(host, { uuid: card.table }, cause, async (reach) => {
    const tableOf = ({ table: uuid }: Line) => reach.tables.find((each) => each.uuid === uuid);
    for (const each of lines.filter((other) => isWithin(other, line)).reverse()) {
      const table = tableOf(each);
      if (table) takeBack(each, table);
    }
    const table = tableOf(line);
    if (!table) throw new Refusal("lineTableGone");
    const request = { ...line.approach.options, approach: approachFor(line, lines) };
    return [await rollOn(table, reach, host, request, dice)] as const;
  });
  if (changed.locked[0]) throw changed.locked[0];
  const [rolled] = changed.value;
  const fresh = played(changed, lineIds(rolled, id));
  const different = line.different && { ...line.different, keys: [...rolled.keys] };
  const own = linesOf(fresh.ids).map((each) => (each.id === id ? { ...each, different } : each));
  const all = lines.flatMap((each) => (each === line ? own : isWithin(each, line) ? [] : each));
  return { ...fresh, cause, options: {}, when: [], lines: all };
}

/** What a roll moved counts once `post` has made its card, and is taken back if that fails. */
export async function withCard<Card>(
  host: PlayHost,
  { moved, cause }: PlayedRoll,
  post: () => Promise<Card>,
): Promise<Card> {
  try {
    return await post();
  } finally {
    // If this fails too, it is done before the table is next used.
    const request: WriteRequest = { kind: "settle", tables: [...moved], ended: cause.roll };
    if (moved.length > 0) await host.send(request).catch(() => undefined);
  }
}

/** A host on which unsaved designs can be rolled by their ids, from the start. It keeps nothing. */
export function trialHost(host: PlayHost, designs: readonly Design[]): PlayHost {
  if (designs[0]) checkDesign(designs[0]);
  const locked = new Refusal("unsavedStaysPut");
  const find = findAmong(designs.map((design) => ({ ...rollableDesign(design), uuid: design.id })));
  return {
    ...host,
    async load(reference, near) {
      const unsaved = find(reference);
      const table = unsaved ? playedTable(unsaved, undefined) : await host.load(reference, near);
      return table && { ...table, locked };
    },
  };
}

/**
 * Says whether a trial's design has been saved since this call. Its Roll again then begins play.
 * `version` gives the stored design's, if there is one.
 */
export function savedSince(version: () => unknown): () => boolean {
  const before = version();
  return () => ![undefined, before].includes(version());
}

/** Leaves the tables as the roll does, for the next roll and for the write. */
async function rollOn<Dealt extends Thrown>(
  table: PlayedTable,
  { tables, find }: Reach,
  host: PlayHost,
  request: RollRequest,
  dice: Dice<Dealt>,
): Promise<Rolled<Dealt>> {
  const rolled = await rollWith(table, find, { ...request, when: host.when() }, dice).catch(
    (error: unknown) => {
      // The outcome at fault may be a private table's, or what a blind roll has just drawn.
      const quotes = error instanceof Refusal && "outcome" in error.data && !host.isGm();
      throw quotes ? new Refusal(error.code, { ...error.data, outcome: "…" }) : error;
    },
  );
  for (const each of tables) each.state = rolled.states.get(each) ?? each.state;
  for (const { table: from, used } of rolled.draws) {
    if (!from.design) markRows(from as PlayedTable, true, used);
  }
  return rolled;
}

function played<Dealt extends Thrown>(
  { value: rolls, moved, locked }: Changed<PlayedRoll<Dealt>["rolls"]>,
  ids: ReadonlyMap<Draw, string>,
): Omit<PlayedRoll<Dealt>, "cause" | "options" | "when"> {
  const tables = new Set(
    [...ids.keys()].flatMap(({ table, approach }) =>
      approach.linked ? [] : (table as PlayedTable),
    ),
  );
  const notices = [...tables].flatMap(({ saved, design, unreadable }) => {
    if (!saved) return [];
    return unreadable ?? (!design && playsByDesign(saved) ? new Refusal("editedStaysPut") : []);
  });
  const lines = locked.length > 0 || ids.size === 1 ? [] : linesOf(ids);
  const showsMoves = locked.every(({ code }) => code === "unsavedStaysPut");
  const calls = [...ids.keys()].flatMap(callsMade);
  const secret = [...rolls, ...calls.map(({ table }) => table)].some((each) => each.secret);
  const once = new Map([...notices, ...locked].map((notice) => [notice.message, notice]));
  return { rolls, ids, lines, moved, secret, showsMoves, notices: [...once.values()] };
}

function playsByDesign(design: Design): boolean {
  return movesOnRoll(design) || hasTagsOrCalls(design);
}

function ranOut(error: unknown, table: string, count: number): never {
  const spent = error instanceof Refusal && ["noOutcomeLeft", "allRowsDrawn"].includes(error.code);
  throw spent ? new Refusal("ranOutOfOutcomes", { table, count }) : error;
}
