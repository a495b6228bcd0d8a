import { isKept } from "../year-zero/rolled.ts";
import type { GameId } from "../year-zero/rules.ts";
import { at, textAt, wholeAt } from "./message.ts";
import { d6, type Card, type Circumstances, type Situation } from "./system.ts";

// Apart from the readers, which load at start-up: only a card that is drawn needs its actor.

/** The step of Evolved's stress responses from which any further one is a Mess Up. */
const DEFLATED = 6;
/** The first edition's lowest panic result that cancels the action. */
const CANCELLING_PANIC = 10;
const NATURES: readonly unknown[] = ["human", "replicant", "n8", "n9"];

type SheetReader = (actor: unknown, attribute: string) => Partial<Situation>;

const sheets: Readonly<Partial<Record<GameId, SheetReader>>> = {
  // The actor's type is never looked at: a secret android must read like a human.
  alien: firstEditionNerves,
  "alien-evolved": evolvedNerves,
  "blade-runner": bladeRunner,
  "forbidden-lands": (actor, attribute) => ({
    remaining: wholeAt(actor, "system", "attribute", attribute, "value"),
    earns: at(actor, "type") === "character" ? undefined : "nothing",
  }),
  "great-dark": (actor) =>
    at(actor, "type") === "explorer"
      ? { remaining: wholeAt(actor, "system", "derivedAttributes", "hope", "value") }
      : { npc: true },
  "mutant-year-zero": (actor, attribute) => ({
    remaining: wholeAt(actor, "system", "attributes", attribute, "value"),
    earns: mutantEarnings(actor),
  }),
  "tales-from-the-loop": (actor) =>
    at(actor, "type") === "teen" ? { game: "things-from-the-flood" } : {},
  "twilight-2000": (actor) => ({
    capacities: {
      damage: wholeAt(actor, "system", "health", "value"),
      stress: wholeAt(actor, "system", "sanity", "value"),
    },
  }),
};

/**
 * A card's roll with what its roller's actor adds or corrects. An actor that the viewer may not
 * see adds nothing, but `null` withholds numbers that would be wrong.
 */
export function withActor({ roll, sheet }: Card, actor: unknown, seen: boolean): Situation | null {
  if (!sheet) return roll;
  const { attribute = "" } = sheet;
  const house =
    roll.game === "mutant-year-zero" &&
    at(actor, "type") === "human" &&
    textAt(actor, "system", "houseAttribute") === attribute;
  if (!seen) return house ? null : roll;
  return { ...roll, ...sheets[roll.game]?.(actor, attribute), ...(house && withOnesFreed(roll)) };
}

function firstEditionNerves(actor: unknown): Circumstances {
  const stress = wholeAt(actor, "system", "header", "stress", "value");
  if (stress === undefined) return {};
  const modifier = wholeAt(actor, "system", "header", "stress", "mod") ?? 0;
  const panicking = wholeAt(actor, "system", "general", "panic", "value") === 1;
  // While panicking, a roll below the last one counts as the last one plus 1.
  const last = (panicking ? wholeAt(actor, "system", "general", "panic", "lastRoll") : 0) ?? 0;
  if (last >= CANCELLING_PANIC) return { panicCancels: true };
  const level = stress + modifier;
  return { stress: last === CANCELLING_PANIC - 1 || level < 0 ? null : level };
}

function evolvedNerves(actor: unknown): Circumstances {
  const stress = wholeAt(actor, "system", "header", "stress", "value");
  if (stress === undefined || stress < 0) return {};
  const resolve = wholeAt(actor, "system", "header", "resolve", "value");
  const response = wholeAt(actor, "system", "general", "stressresponse", "value") ?? 0;
  return {
    stress,
    resolve: resolve !== undefined && resolve >= 0 ? resolve : undefined,
    stressGain: wholeAt(actor, "system", "general", "addpanic", "value"),
    panicCancels: response >= DEFLATED,
  };
}

function bladeRunner(actor: unknown, attribute: string): Circumstances {
  const nature = at(actor, "system", "nature");
  if (attribute === "" || attribute === "mvr") return {};
  if (!NATURES.includes(nature)) return {};
  const physical = attribute === "str" || attribute === "agi";
  const drains = nature === "human" && physical ? "health" : "resolve";
  return { drains, remaining: wholeAt(actor, "system", drains, "value") };
}

function mutantEarnings(actor: unknown): Situation["earns"] {
  const types = [at(actor, "type"), at(actor, "system", "creatureType")];
  if (types.includes("animal")) return "feral";
  return types.includes("mutant") ? undefined : "nothing";
}

/** An Elysium character rerolls the base ones of their House's attribute, just like twos. */
function withOnesFreed({ game, dice: showing }: Situation): Partial<Situation> {
  const dice = showing.map((die) => (die.kind === "base" && die.face === 1 ? d6("base", 2) : die));
  // With nothing left to throw, the chance "with a push" would be another rule's: leave it out.
  return dice.some((die) => !isKept(game, die)) ? { dice, pushable: true } : { pushes: 0 };
}
