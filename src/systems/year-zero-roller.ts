import * as v from "valibot";
import { isKept, mayRelease } from "../year-zero/rolled.ts";
import type { GameId, Kind, RolledDie } from "../year-zero/rules.ts";
import { at, count, oneRoll, parse, sumOf } from "./message.ts";
import type { CardKeys, CardSpot, GameSystem, PoolRoll, RollCard, Settings } from "./system.ts";

// Most systems roll with the Year Zero Universal Roller, which keeps every throw in the roll.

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

const message = v.object({
  rolls: oneRoll(
    v.object({
      class: v.string(),
      options: v.looseObject({ game: v.string() }),
      terms: sumOf(term),
    }),
  ),
});

/** What tells one system's rolls from another's, and the rest of its record. */
interface RollerSystem extends Pick<
  GameSystem,
  "settings" | "dialog" | "deletesPushedCards" | "places" | "dark" | "quantity"
> {
  readonly game: GameId;
  readonly rollClass?: string;
  /** The roll's `options.game`. */
  readonly code: string;
  /** The kind and size of each class of die, or `null` for one that plays no part. */
  readonly dice: Readonly<Record<string, readonly [Kind, number] | null>>;
  /** Takes the roll's `options` and its limit of pushes. Gives `null` if it is no skill roll. */
  readCard(
    roll: PoolRoll,
    options: Record<string, unknown>,
    limit: number | "0",
    settings: Settings,
  ): RollCard | null;
}

export function rollerSystem(system: RollerSystem): GameSystem {
  return {
    ...system,
    game: () => system.game,
    readRoll: (data, settings) => read(data, settings, system),
    cardKeys,
  };
}

/** Above the buttons, which go once a roll cannot be pushed. */
export function aboveButtons(card: string, buttons: string): CardSpot[] {
  return [
    ["beforebegin", `${card} ${buttons}`],
    ["beforeend", `${card} .card-content`],
  ];
}

function read(data: unknown, settings: Settings, system: RollerSystem): RollCard | null {
  const { game, code, rollClass = "YearZeroRoll" } = system;
  const roll = parse(message, data)?.rolls[0];
  // A bundler may put an underscore before the name of a class.
  if (roll?.class.replace(/^_/, "") !== rollClass) return null;
  if (roll.options.game !== code || at(data, "flags", "core", "RollTable")) return null;
  if (at(data, "flags", "core", "initiativeRoll")) return null;

  const terms = roll.terms.filter((each) => system.dice[each.class] !== null);
  // The system's card reads the limit from the dice. After a modifier in Twilight: 2000, that may
  // differ from the roll's own.
  const limit = terms[0]?.maxPush ?? 0;
  const dice: RolledDie[] = [];
  let pushes = 0;
  for (const { class: name, number, faces, maxPush, results } of terms) {
    const [kind, size] = (Object.hasOwn(system.dice, name) ? system.dice[name] : null) ?? [];
    const showing = results.filter(({ active }) => active);
    // A term with another limit could be left out of a push, which our odds do not allow for.
    if (!kind || faces !== size || showing.length !== number || maxPush !== limit) return null;
    for (const { result } of showing) dice.push({ kind, faces, face: result });
    for (const { indexPush } of results) pushes = Math.max(pushes, indexPush);
  }
  if (dice.length === 0 || dice.some(({ face, faces }) => face < 1 || face > faces)) return null;

  const pushable =
    pushes < Number(limit) && dice.some((die) => !isKept(game, die) || mayRelease(game, die));
  return system.readCard({ game, dice, need: 1, pushes, pushable }, roll.options, limit, settings);
}

/** A pushed roll still holds its first throw, which identifies the card that it came from. */
function cardKeys(data: unknown): CardKeys | null {
  const roll = parse(message, data)?.rolls[0];
  if (!roll) return null;
  const results = roll.terms.flatMap((each) => each.results);
  // A stress die that a push adds is recorded as part of the first throw.
  const first = roll.terms
    .flatMap((each) => (each.class === "StressDie" ? [] : each.results))
    .flatMap(({ indexPush, result }) => (indexPush === 0 ? [result] : []));
  const { name, actorId, tokenId, token } = roll.options;
  const origin = JSON.stringify([name, actorId, tokenId, token, first]);
  const throws = [...new Set([0, ...results.map(({ indexPush }) => indexPush)])];
  const keys = throws.sort((a, b) => a - b).map((pushes) => `${pushes} ${origin}`);
  return { own: keys.slice(-1), replaces: keys.slice(0, -1) };
}
