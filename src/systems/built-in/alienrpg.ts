import * as v from "valibot";
import { matching, tagsOf, type Tag } from "../markup.ts";
import { oneRoll, parse, plainDice, sixes, sumOf, textAt, wholeAt } from "../message.ts";
import { d6, type DetailedRoll, type GameSystem, type Settings } from "../system.ts";

/** Far more sixes than any roll keeps. A larger total is some other number. */
const MOST_KEPT = 100;
/** The step of Evolved's stress responses from which any further one is a Mess Up. */
const DEFLATED = 6;
/** The first edition's lowest panic result that cancels the action. */
const CANCELLING_PANIC = 10;

const term = v.union([plainDice("AlienRPGBaseDie"), plainDice("AlienRPGStressDie")]);
const message = v.object({
  content: v.string(),
  rolls: oneRoll(v.object({ terms: sumOf(term) })),
});

function edition({ evolved }: Settings) {
  if (typeof evolved !== "boolean") return null;
  return evolved ? "alien-evolved" : "alien";
}

export const alienrpg: GameSystem = {
  quantity: "attributes.quantity.value",
  settings: ["evolved"],
  game: edition,
  readRoll(data, settings) {
    const game = edition(settings);
    const found = game && parse(message, data);
    if (!found) return null;
    // Supply rolls have no base term, not even an empty one.
    const [base, stress, ...others] = found.rolls[0].terms;
    if (base?.class !== "AlienRPGBaseDie" || stress?.class === base.class) return null;
    const stressFaces = stress?.faces ?? [];
    const thrown = [...base.faces, ...stressFaces];
    if (others.length > 0 || thrown.length === 0) return null;

    const tags = tagsOf(found.content);
    const pushable = tags.some(matching("button", "alien-Push-button"));
    const panics = stressFaces.includes(1);
    const pushed = totalLine(tags);
    // A panic bars a push, so a card with both is not one that we know.
    if (pushable && panics) return null;
    // With no button, no panic and no total it is armour, radiation, a creature or the like.
    if (!pushable && !panics && !pushed) return null;
    const kept = pushed ? totalIn(found.content, pushed) - sixes(thrown) : 0;
    if (!(kept >= 0 && kept <= MOST_KEPT)) return null;

    return {
      roll: {
        game,
        dice: [
          // A pushed roll leaves out the sixes that were kept, so their kind is unknown.
          ...Array.from({ length: kept }, () => d6("base", 6)),
          ...base.faces.map((face) => d6("base", face)),
          ...stressFaces.map((face) => d6("stress", face)),
        ],
        need: 1,
        pushes: pushed ? 1 : 0,
        pushable,
        stress: kept > 0 ? null : undefined,
        rerolled: pushed ? thrown.length : undefined,
      },
      // The actor's type is never looked at: a secret android must read like a human.
      fromActor: game === "alien" ? firstEditionStress : evolvedStress,
    };
  },
  // The button rerolls the last dice thrown in its browser, whatever card they were on.
  cardKeys(data) {
    const found = parse(message, data);
    if (!found) return null;
    const browser = `user ${textAt(data, "author") ?? ""}`;
    const own = [browser, `actor ${textAt(data, "speaker", "actor") ?? browser}`];
    return { own, replaces: totalLine(tagsOf(found.content)) ? own : [browser] };
  },
  // After the button, because its handler expects the multi-push box just before it.
  places: [["beforeend", ".chatBG"]],
  dark: true,
};

/** Radiation has a light blue line too, but no rule above it. */
function totalLine(tags: readonly Tag[]): Tag | undefined {
  const blue = matching("div", "alienchatlightblue");
  return tags.find((tag, index) => blue(tag) && tags[index - 1]?.name === "hr");
}

/** The only number in that line, or NaN. */
function totalIn(content: string, line: Tag): number {
  const [inner = ""] = content.slice(line.end).split("</div>", 1);
  const numbers = inner.replace(/<[^<>]*>|&#?\w+;/g, " ").match(/\d+/g) ?? [];
  return numbers.length === 1 ? Number(numbers[0]) : NaN;
}

function firstEditionStress(actor: unknown): Partial<DetailedRoll> {
  const stress = wholeAt(actor, "system", "header", "stress", "value");
  if (stress === undefined) return {};
  const modifier = wholeAt(actor, "system", "header", "stress", "mod") ?? 0;
  const panicking = wholeAt(actor, "system", "general", "panic", "value") === 1;
  // While panicking, a roll below the last one counts as the last one plus 1.
  const last = (panicking ? wholeAt(actor, "system", "general", "panic", "lastRoll") : 0) ?? 0;
  if (last >= CANCELLING_PANIC) return { panicCancels: true };
  const level = stress + modifier;
  // After a 9, the odds no longer follow from the level of stress alone.
  const isKnown = last !== CANCELLING_PANIC - 1 && level >= 0;
  return { stress: isKnown ? level : null };
}

function evolvedStress(actor: unknown): Partial<DetailedRoll> {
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
