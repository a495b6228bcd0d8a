import { quote, Refusal, type Quote } from "../../../refusal.ts";
import {
  GAME_IDS,
  isGameId,
  kindRules,
  kindsOf,
  plainPool,
  rulesOf,
} from "../../../year-zero/games.ts";
import {
  POOL_LIMITS,
  type Die,
  type GameId,
  type Kind,
  type PushPolicy,
} from "../../../year-zero/rules.ts";
import { choice, labelOf, requireInRange, type Stepper } from "../../fields.ts";
import { gameName } from "../../games.ts";
import { locale, say } from "../../words.ts";

export type PoolOption = "need" | "pushes" | "extraDice" | "resolve" | "damage" | "armour";

/** A pool as it is set with steppers or typed in chat, before it is rolled. */
export interface PoolSetup extends Readonly<Record<PoolOption, number>> {
  readonly game: GameId;
  /** How many dice of each kind and size, by `slotOf`. */
  readonly counts: Readonly<Partial<Record<string, number>>>;
  readonly when: Exclude<PushPolicy, "never">;
  /** The opponent's dice as they are typed, such as "3b 2s". Empty for none. */
  readonly against: string;
  /** Stress dice that a typed modifier took away. They still count in a panic roll. */
  readonly stressRemoved?: number;
  /** What was typed with no word and added to the other base dice, as the 2 of "4b 2". */
  readonly takenAsBase?: string;
}

/** For a world that names no game, and for the web page. */
export const DEFAULT_GAME: GameId = "forbidden-lands";
export const MOST_RESOLVE = 20;

/** The key of its count, and the name of its stepper: "base-d6". */
export function slotOf({ kind, faces }: Die): string {
  return `${kind}-d${faces}`;
}

/** One of each kind and size that a player chooses, which leaves out trouble dice. */
export function dieTypesOf(game: GameId): Die[] {
  return kindsOf(game).flatMap((kind) => {
    const { sizes, firstOfPool } = kindRules(rulesOf(game), kind);
    return firstOfPool ? [] : sizes.map((faces) => ({ kind, faces }));
  });
}

/** Dice of one kind and size. */
export type HeldDice = Die & { readonly count: number };

/** Each kind and size that the pool has any of. Refuses a count that is out of bounds. */
export function heldDice(setup: PoolSetup): HeldDice[] {
  requireInRange(...diceSteppers(setup));
  return dieTypesOf(setup.game).flatMap((die) => {
    const count = setup.counts[slotOf(die)];
    return count ? { ...die, count } : [];
  });
}

export function asFormula({ count, faces }: HeldDice): string {
  return `${count > 1 ? count : ""}d${faces}`;
}

/** "Gear dice", or just "Dice" where there is no other kind to choose. */
function kindLabel(game: GameId, kind: Kind): Quote {
  return quote(dieTypesOf(game).every((die) => die.kind === kind) ? "Kind.only" : `Kind.${kind}`);
}

export function isSized(game: GameId, kind: Kind): boolean {
  return kindRules(rulesOf(game), kind).sizes.length > 1;
}

export function hasStepDice(game: GameId): boolean {
  return isSized(game, "base");
}

export function newSetup(game: GameId): PoolSetup {
  const counts = hasStepDice(game)
    ? { "base-d8": 1, "base-d10": 1 }
    : { "base-d6": 4, "skill-d6": 2, "gear-d6": 1, "stress-d6": 1 };
  const options = { need: 1, pushes: 1, extraDice: 0, resolve: 0, damage: 0, armour: 0 };
  return { game, counts, ...options, when: "when-short", against: "" };
}

/** A name that the game has no field for changes nothing. */
export function withField(setup: PoolSetup, name: string, value: string): PoolSetup {
  if (name === "game" && isGameId(value)) return inGame(setup, value);
  if (name === "when") return { ...setup, when: value === "always" ? value : "when-short" };
  if (name === "against") return { ...setup, against: value };
  const isNamed = (stepper: Stepper) => stepper.name === name;
  if (optionSteppers(setup).some(isNamed)) return { ...setup, [name]: Number(value) };
  if (!diceSteppers(setup).some(isNamed)) return setup;
  return { ...setup, counts: { ...setup.counts, [name]: Number(value) }, takenAsBase: undefined };
}

/** Keeps the dice, so that games can be compared, unless they would mean something else. */
function inGame({ game: before, counts, need, when }: PoolSetup, game: GameId): PoolSetup {
  const alike = hasStepDice(before) === hasStepDice(game);
  return { ...newSetup(game), need, when, ...(alike && { counts }) };
}

function diceSteppers({ game, counts }: PoolSetup): Stepper[] {
  return dieTypesOf(game).map((die) => {
    const kind = kindLabel(game, die.kind);
    return {
      name: slotOf(die),
      label: isSized(game, die.kind) ? quote("Calculator.Pool.Sized", { ...die, kind }) : kind,
      value: counts[slotOf(die)] ?? 0,
      min: 0,
      max: POOL_LIMITS.dice,
    };
  });
}

/** Only those that mean something in the game. */
export function optionSteppers(setup: PoolSetup): Stepper[] {
  const { mostPushes, prayer, panic, armour } = rulesOf(setup.game);
  const limits = { ...POOL_LIMITS, pushes: mostPushes, resolve: MOST_RESOLVE };
  const offer = (name: PoolOption, applies: unknown, min = 0) =>
    applies ? [{ name, value: setup[name], min, max: limits[name] }] : [];
  return [
    ...offer("need", true, 1),
    ...offer("pushes", mostPushes > 1, 1),
    ...offer("extraDice", prayer),
    ...offer("resolve", panic?.resolveHelps),
    ...offer("damage", armour),
    ...offer("armour", armour && armour !== "none"),
  ];
}

export const isAttackOption = ({ name }: Stepper) => name === "damage" || name === "armour";
const rollOptions = (setup: PoolSetup) =>
  optionSteppers(setup).filter((each) => !isAttackOption(each));

/** The dice as they were chosen, with none set apart as trouble dice. */
export function chosenDice(setup: PoolSetup): Die[] {
  return heldDice(setup).flatMap(({ count, ...die }) => Array<Die>(count).fill(die));
}

/** Every die of the pool. Refuses a setup that is out of bounds. */
export function diceOf(setup: PoolSetup): Die[] {
  const dice = chosenDice(setup);
  requireInRange(...optionSteppers(setup));
  if (dice.length === 0) throw new Refusal("poolEmpty");
  if (dice.length > POOL_LIMITS.dice) {
    throw new Refusal("poolTooManyDice", { limit: POOL_LIMITS.dice });
  }
  return rulesOf(setup.game).dice.trouble ? plainPool(setup.game, dice.length) : dice;
}

/** `first` is the world's own game. */
export function gameChoice(game: GameId, first: GameId | null) {
  const others = GAME_IDS.filter((id) => id !== first).sort((a, b) =>
    gameName(a).localeCompare(gameName(b), locale()),
  );
  return choice("game", game, first ? [first, ...others] : others, gameName);
}

/** What a roll needs, in the roller and in the calculator. */
export function rollSteppers(setup: PoolSetup): Stepper[] {
  return [...diceSteppers(setup), ...rollOptions(setup)];
}

/** What the roller's form shows of a pool, as a query string. The game comes first. */
export function rollFields(setup: PoolSetup): string {
  const steppers = rollSteppers(setup).map(({ name, value }) => `&${name}=${value}`);
  return `game=${setup.game}${steppers.join("")}`;
}

/** A new pool, with nothing changed but these `rollFields`. */
export function setupFrom(fields: string, game = DEFAULT_GAME): PoolSetup {
  return [...new URLSearchParams(fields)].reduce(
    (setup, [name, value]) => withField(setup, name, value),
    newSetup(game),
  );
}

/** Says that dice with no word were taken for base dice, where that may be a slip. */
export function assumedKindNotes({ takenAsBase }: PoolSetup): string[] {
  return takenAsBase ? [say("Calculator.Pool.Assuming.base", { text: takenAsBase })] : [];
}

/** "Base dice: 4 · Artifact dice: d8 + d10 · Successes needed: 2" */
export function setupInWords(setup: PoolSetup): string {
  const { game, stressRemoved } = setup;
  const dice = kindsOf(game).map((kind) => {
    const held = heldDice(setup).filter((each) => each.kind === kind);
    const amounts = held.map((each) => (isSized(game, kind) ? asFormula(each) : each.count));
    return { label: kindLabel(game, kind), value: amounts.join(" + ") };
  });
  const removed = { label: quote("Calculator.Pool.StressRemoved"), value: stressRemoved };
  const options = rollOptions(setup)
    .filter(({ value, min }) => value > min)
    .map((option) => ({ label: labelOf(option), value: option.value }));
  return [...dice, removed, ...options]
    .filter(({ value }) => value)
    .map((data) => say("Calculator.Pool.Amount", data))
    .join(" · ");
}
