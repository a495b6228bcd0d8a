import * as v from "valibot";
import { attempt, Refusal } from "../../refusal.ts";
import { dieWithBonus, quickDistribution, type CheckOdds, type Rule } from "../check.ts";
import { count, integer, oneRoll, parse, textAt } from "../message.ts";
import { asFoundryRolls } from "../plain-roll.ts";
import type { GameSystem, Settings } from "../system.ts";
import type { Viewer } from "../viewer.ts";

const d20 = v.object({
  number: v.picklist([1, 2, 3]),
  faces: v.literal(20),
  /** In the order applied. Before 5.3, Halfling Luck came before the choice of a die. */
  modifiers: v.array(v.pipe(v.string(), v.regex(/^(?:adv2?|dis|k[hl]|r1=1|m(?:in|ax)\d+)$/))),
  results: v.array(v.object({ result: count, active: v.boolean(), count: v.optional(count) })),
});

const message = v.object({
  flags: v.object({
    dnd5e: v.looseObject({
      roll: v.object({ type: v.picklist(["ability", "skill", "tool", "save", "death", "attack"]) }),
    }),
  }),
  rolls: oneRoll(
    v.object({
      class: v.literal("D20Roll"),
      formula: v.string(),
      total: integer,
      terms: v.looseTuple([d20]),
      options: v.object({
        target: v.nullish(integer),
        criticalSuccess: integer,
        criticalFailure: integer,
      }),
    }),
  ),
});

type Message = v.InferOutput<typeof message>;
type D20Roll = Message["rolls"][0];

export const dnd5e: GameSystem = {
  settings: ["challengeVisibility", "attackRollVisibility"],
  readCheck(data, settings) {
    const found = parse(message, data);
    const dice = found && attempt(() => d20WithBonus(found.rolls[0]));
    if (!dice || dice instanceof Refusal) return null;
    return {
      totals: dice.totals,
      rolled: found.rolls[0].total,
      odds: oddsOf(found, dice),
      showsTarget: (viewer) => showsTarget(found, settings, viewer),
    };
  },
  // The system adds its header, tray and buttons later, at either end of the card.
  places: [["afterend", ".message-content > .dice-roll"]],
};

/** The formula says `1d20adv` of a term that has two dice, so the d20 is taken from the term. */
function d20WithBonus({ formula, total, terms: [{ number, modifiers, results }] }: D20Roll) {
  const keep = modifiers.findIndex((each) => /^(?:adv|dis|k)/.test(each));
  const [kept, ...others] = results.filter(({ active }) => active);
  const [, written, added] =
    /^\d*d20([\w=]*)\s*(?:\[[^\]]*\])?\s*((?:[+-].*)?)$/s.exec(formula) ?? [];
  // The formula must have the term's modifiers, though perhaps in another order.
  if (written?.length !== modifiers.join("").length) return null;
  const rest = asFoundryRolls(`0 ${added ?? ""}`, true);
  const picksADie = keep >= 0;
  const hasSeveral = number > 1;
  if (!kept || others.length > 0 || rest === null || picksADie !== hasSeveral) return null;

  const spelt = modifiers.map((each, index) => {
    if (index === keep) return ["dis", "kl"].includes(each) ? "kl1" : "kh1";
    return each === "r1=1" && index > keep ? "r1" : each;
  });
  const die = quickDistribution(`${number}d20${spelt.join("")}`);
  const bonus = quickDistribution(rest);
  // If the formula cannot give this total, something else changed the roll.
  if (bonus.beyond || !bonus.weights.has(total - (kept.count ?? kept.result))) return null;
  return dieWithBonus(die, bonus);
}

function oddsOf(found: Message, dice: ReturnType<typeof dieWithBonus>): CheckOdds | undefined {
  const { target, criticalSuccess, criticalFailure } = found.rolls[0].options;
  if (typeof target !== "number") return undefined;
  const { type } = found.flags.dnd5e.roll;
  const critical = (die: number) => die >= criticalSuccess;
  const fumble = (die: number) => die <= criticalFailure;
  const succeeds: Rule = (die, total) =>
    type === "attack" ? critical(die) || (!fumble(die) && total >= target) : total >= target;
  const named = (name: string, rule: Rule) => ({ name, chance: dice.chance(rule) });

  const first = named(type === "attack" ? "hit" : "succeed", succeeds);
  const results = [first];
  if (type === "attack") results.push(named("criticalHit", critical));
  if (type === "death") {
    results.push(
      named("revive", (die, total) => total >= target && critical(die)),
      named("twoFailures", (die, total) => total < target && fumble(die)),
    );
  }
  return { success: first.chance, succeeding: dice.succeeding(succeeds), results };
}

/**
 * A DC belongs to the card that asked for the roll, so a player may not know their own save's. A
 * roll without such a card may come from a journal's link with `hideDC`, which leaves no trace in
 * the message.
 */
function showsTarget({ flags: { dnd5e } }: Message, settings: Settings, viewer: Viewer): boolean {
  const { attackRollVisibility, challengeVisibility = "player" } = settings;
  if (dnd5e.roll.type === "attack") return attackRollVisibility === "all";
  // The rules fix a death save's DC.
  if (dnd5e.roll.type === "death") return true;
  const id = textAt(dnd5e, "originatingMessage") ?? textAt(dnd5e, "requestResult", "requestId");
  const asking = id === undefined ? null : viewer.message(id);
  // A card may hold such a link too, or be a request made from one, with `data-hide-dc`.
  if (asking && /hide-?dc/i.test(asking.content)) return false;
  if (asking?.byViewer || challengeVisibility === "all") return true;
  return challengeVisibility === "player" && asking?.byGM === false;
}
