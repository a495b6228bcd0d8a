import * as v from "valibot";
import { isKept, mayRelease } from "../year-zero/rolled.ts";
import type { GameId, Kind, RolledDie } from "../year-zero/rules.ts";
import { at, count, oneRoll, parse, sumOf } from "./message.ts";
import type { Reading } from "./system.ts";

// Five systems roll with the Year Zero Universal Roller, which keeps every throw in the roll.

/** Forbidden Lands writes a limit of none as a string. */
const limit = v.union([count, v.literal("0")]);

const term = v.object({
  class: v.string(),
  number: count,
  faces: count,
  modifiers: v.array(v.pipe(v.string(), v.regex(/^(?:np|p\d*)$/))),
  maxPush: limit,
  results: v.array(v.object({ result: count, active: v.boolean(), indexPush: count })),
});

export const message = v.object({
  rolls: oneRoll(
    v.object({
      class: v.string(),
      options: v.looseObject({ game: v.string() }),
      terms: sumOf(term),
    }),
  ),
});

/** What tells one system's rolls from another's. */
export interface Dialect {
  readonly game: GameId;
  readonly rollClass: string;
  /** The roll's `options.game`. */
  readonly code: string;
  /** The kind and size of each class of die, or `null` for one that plays no part. */
  readonly dice: Readonly<Record<string, readonly [Kind, number] | null>>;
}

export interface RollerRoll {
  readonly roll: Reading;
  readonly limit: number | "0";
  readonly options: Readonly<Record<string, unknown>>;
}

export function readRoller(data: unknown, dialect: Dialect): RollerRoll | null {
  const roll = parse(message, data)?.rolls[0];
  // A bundler may put an underscore before the name of a class.
  if (roll?.class.replace(/^_/, "") !== dialect.rollClass) return null;
  if (roll.options.game !== dialect.code || at(data, "flags", "core", "RollTable")) return null;
  if (at(data, "flags", "core", "initiativeRoll")) return null;

  const terms = roll.terms.filter((each) => dialect.dice[each.class] !== null);
  // The card goes by its dice: after a modifier, Twilight: 2000's may have lost the roll's limit.
  const limit = terms[0]?.maxPush ?? 0;
  const dice: RolledDie[] = [];
  let pushes = 0;
  for (const { class: name, number, faces, maxPush, results } of terms) {
    const [kind, size] = (Object.hasOwn(dialect.dice, name) ? dialect.dice[name] : null) ?? [];
    const showing = results.filter(({ active }) => active);
    // A term with a limit of its own would sit out a push that we count it in.
    if (!kind || faces !== size || showing.length !== number || maxPush !== limit) return null;
    for (const { result } of showing) dice.push({ kind, faces, face: result });
    for (const { indexPush } of results) pushes = Math.max(pushes, indexPush);
  }
  if (dice.length === 0 || dice.some(({ face, faces }) => face < 1 || face > faces)) return null;

  const { game } = dialect;
  const pushable =
    pushes < Number(limit) && dice.some((die) => !isKept(game, die) || mayRelease(game, die));
  return { roll: { game, dice, need: 1, pushes, pushable }, limit, options: roll.options };
}
