import * as v from "valibot";
import type { Distribution } from "../../dice/distribution.ts";
import { attempt, Refusal } from "../../refusal.ts";
import { dieWithBonus, quickDistribution, type CheckOdds, type Rule } from "../check.ts";
import type { DialogForm } from "../dialog.ts";
import { at, count, integer, oneRoll, parse, textAt } from "../message.ts";
import { asFoundryRolls, kindOfRoll } from "../plain-roll.ts";
import type { GameSystem, Settings } from "../system.ts";
import type { Viewer } from "../viewer.ts";

const KINDS = ["ability", "skill", "tool", "check", "save", "death", "attack"];
const KEEPS_ONE = /^(?:adv|dis|k)/;
/** In the order of the system's `advantageMode`: 0, 1 and -1, the last. */
const BUTTONS = ["normal", "advantage", "disadvantage"];

const d20 = v.object({
  number: v.picklist([1, 2, 3]),
  faces: v.literal(20),
  /** In the order applied. Before 5.3, Halfling Luck came before the choice of a die. */
  modifiers: v.array(v.pipe(v.string(), v.regex(/^(?:adv2?|dis|k[hl]|r1=1|m(?:in|ax)\d+)$/))),
  results: v.array(v.object({ result: count, active: v.boolean(), count: v.optional(count) })),
  advantage: v.optional(v.unknown()),
});

const d20Roll = v.object({
  formula: v.string(),
  terms: v.looseTuple([d20]),
  options: v.looseObject({
    target: v.nullish(integer),
    criticalSuccess: integer,
    criticalFailure: integer,
  }),
});

const rolled = oneRoll(
  v.object({ ...d20Roll.entries, class: v.literal("D20Roll"), total: integer }),
);

type D20Roll = v.InferOutput<typeof d20Roll>;

interface Item5e {
  createWithContents(items: object[]): Promise<object[]>;
}

export const dnd5e: GameSystem = {
  quantity: "quantity",
  // A container's quantity is fixed at 1, and its contents are items of their own.
  unpack: {
    container: (item) => (item.constructor as unknown as Item5e).createWithContents([item]),
  },
  settings: ["challengeVisibility", "attackRollVisibility"],
  readCheck(data, settings) {
    const kind = kindOfRoll(data);
    const [roll] = parse(rolled, at(data, "rolls")) ?? [];
    if (!roll || !KINDS.includes(kind)) return null;
    const [{ number, modifiers, results }] = roll.terms;
    const [kept, ...others] = results.filter(({ active }) => active);
    const picksADie = modifiers.some((each) => KEEPS_ONE.test(each));
    const hasSeveral = number > 1;
    if (!kept || others.length > 0 || picksADie !== hasSeveral) return null;
    const bonus = countBonus(bonusOf(roll));
    // If the formula cannot give this total, something else changed the roll.
    if (!bonus?.weights.has(roll.total - (kept.count ?? kept.result))) return null;
    return {
      ...checkOf(kind, roll, countD20(number, modifiers), bonus),
      rolled: roll.total,
      showsTarget: whoSeesTarget(kind, askingCard(data), settings),
    };
  },
  dialog: { hook: "renderD20RollConfigurationDialog", footer: ".dialog-buttons", read: readDialog },
  cardHook: "dnd5e.renderChatMessage",
  // From 6.0 the roll is a button inside a row.
  places: [["afterend", ".message-content > :is(.dice-roll, :has(.dice-roll))"]],
};

/** The dialog builds its roll afresh at each change. A button only sets which die is kept. */
function readDialog(form: DialogForm, settings: Settings) {
  const { app } = form;
  const [roll] = parse(v.strictTuple([d20Roll]), at(app, "rolls")) ?? [];
  const hooks = parse(v.array(v.string()), at(app, "config", "hookNames"));
  const bonus = roll && countBonus(withTypedBonus(bonusOf(roll), form));
  if (!bonus || !hooks || hooks.includes("initiativeDialog")) return null;
  const kind = ["attack", "death"].find((name) => hooks.some((it) => it.startsWith(name))) ?? "";
  // The system will take the card that was clicked as the one that asked.
  const clicked = at(app, "config", "event", "target") as HTMLElement | undefined;
  const asking =
    clicked?.closest<HTMLElement>("[data-message-id]")?.dataset.messageId ??
    askingCard(at(app, "message", "data"));

  const [die] = roll.terms;
  const { advantageMode, elvenAccuracy } = roll.options;
  const others = die.modifiers.filter((each) => !KEEPS_ONE.test(each));
  // From 5.3, whose dice have an `advantage` method, a die is kept before Luck rerolls it.
  const keepAt = die.advantage ? 0 : others.indexOf("r1=1") + 1;
  const d20Of = (action: string) => {
    if (action === "normal") return countD20(1, others);
    if (action === "disadvantage") return countD20(2, others.toSpliced(keepAt, 0, "kl"));
    return countD20(elvenAccuracy ? 3 : 2, others.toSpliced(keepAt, 0, "kh"));
  };
  const suggested = BUTTONS.at(Number(advantageMode)) ?? "normal";
  const showsTarget = whoSeesTarget(kind, asking, settings);
  return Array.from(new Set([suggested, ...BUTTONS]), (action) => ({
    button: `[data-action=${action}]`,
    check: { ...checkOf(kind, roll, d20Of(action), bonus), showsTarget },
  }));
}

/** What the formula adds to its d20. */
function bonusOf({ formula, terms: [{ modifiers }] }: D20Roll): string | null {
  const [, written, added] =
    /^\d*d20([\w=]*)\s*(?:\[[^\]]*\])?\s*((?:[+-].*)?)$/s.exec(formula) ?? [];
  // The formula must have the term's modifiers, though perhaps in another order.
  return written?.length === modifiers.join("").length ? `0 ${added ?? ""}` : null;
}

/**
 * The system adds a situational bonus to its roll only when the field loses the focus, as it will
 * when a button is pressed. Until then, we swap the one in the roll for the one being typed.
 */
function withTypedBonus(bonus: string | null, form: DialogForm): string | null {
  const [typed = ""] = form.values("[name$=situational]");
  const inRoll = textAt(form.app, "rolls", "0", "data", "situational") ?? "";
  if (bonus === null || typed === inRoll) return bonus;
  const allTerms = betweenPluses(bonus);
  const oldTerms = betweenPluses(inRoll);
  if (!allTerms.includes(oldTerms)) return null;
  return `0${allTerms.replace(oldTerms, "+")}${typed || "0"}`;
}

/** Writes "d4 - 1" and Foundry's "1d4 - 1" alike, as "+1d4+-1+", so that only whole terms match. */
function betweenPluses(sum: string): string {
  return `+${sum}+`
    .replace(/[\s+]*-\s*/g, "+-")
    .replace(/\s*\+[\s+]*/g, "+")
    .replace(/\bd/g, "1d");
}

function countBonus(formula: string | null) {
  const sum = formula && asFoundryRolls(formula, true);
  const bonus = sum && attempt(() => quickDistribution(sum));
  return !bonus || bonus instanceof Refusal || bonus.beyond ? null : bonus;
}

/** The formula says `1d20adv` of a term that has two dice, so the d20 is taken from the term. */
function countD20(number: number, modifiers: readonly string[]) {
  const keep = modifiers.findIndex((each) => KEEPS_ONE.test(each));
  const spelt = modifiers.map((each, index) => {
    if (index === keep) return ["dis", "kl"].includes(each) ? "kl1" : "kh1";
    return each === "r1=1" && index > keep ? "r1" : each;
  });
  return quickDistribution(`${number}d20${spelt.join("")}`);
}

function checkOf(kind: string, roll: D20Roll, d20: Distribution, bonus: Distribution) {
  const dice = dieWithBonus(d20, bonus);
  const { target, criticalSuccess, criticalFailure } = roll.options;
  const critical = (die: number) => die >= criticalSuccess;
  const fumble = (die: number) => die <= criticalFailure;
  const named = (name: string, rule: Rule) => ({ name, chance: dice.chance(rule) });

  const against = (target: number): CheckOdds => {
    const succeeds: Rule = (die, total) =>
      kind === "attack" ? critical(die) || (!fumble(die) && total >= target) : total >= target;
    const first = named(kind === "attack" ? "hit" : "succeed", succeeds);
    const results = [first];
    if (kind === "attack") results.push(named("criticalHit", critical));
    if (kind === "death") {
      results.push(
        named("revive", (die, total) => total >= target && critical(die)),
        named("twoFailures", (die, total) => total < target && fumble(die)),
      );
    }
    return { success: first.chance, succeeding: dice.succeeding(succeeds), results };
  };
  const odds = typeof target === "number" ? against(target) : undefined;
  return { totals: dice.totals, odds, against };
}

/** The id of the card that asked for a roll: in 6.0, in 5.x, or as a request in either. */
function askingCard(message: unknown): string | undefined {
  const flags = at(message, "flags", "dnd5e");
  return (
    textAt(message, "system", "origin") ??
    textAt(flags, "originatingMessage") ??
    textAt(flags, "requestResult", "requestId")
  );
}

/**
 * A DC belongs to the card that asked for the roll, so a player may not know their own save's. A
 * roll without such a card may come from a journal's link with `hideDC`, which leaves no trace in
 * the message.
 */
function whoSeesTarget(
  kind: string,
  askingId: string | undefined,
  { attackRollVisibility, challengeVisibility = "player" }: Settings,
) {
  return (viewer: Viewer) => {
    if (kind === "attack") return attackRollVisibility === "all";
    // The rules fix a death save's DC.
    if (kind === "death") return true;
    const asking = askingId === undefined ? null : viewer.message(askingId);
    // A card may hold such a link too, or be a request made from one, with `data-hide-dc`.
    if (asking && /hide-?dc/i.test(asking.content)) return false;
    if (asking?.byViewer || challengeVisibility === "all") return true;
    return challengeVisibility === "player" && asking?.byGM === false;
  };
}
