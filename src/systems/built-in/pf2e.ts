import * as v from "valibot";
import { distribution } from "../../dice/distribution.ts";
import { dieWithBonus, type CheckCard, type Rule } from "../check.ts";
import type { DialogForm } from "../dialog.ts";
import { at, count, integer, oneRoll, parse, wholeAt } from "../message.ts";
import type { GameSystem, Settings } from "../system.ts";

const DEGREES = ["criticalFailure", "failure", "success", "criticalSuccess"] as const;
const WORST = 0;
const SUCCESS = 2;
const BEST = 3;
const ROLL_TWICE = new Map<unknown, string[]>([
  ["keep-higher", ["fortune", "2d20kh"]],
  ["keep-lower", ["misfortune", "2d20kl"]],
]);

const degreeName = v.picklist(DEGREES);
/** Degrees up or down, or the degree that it becomes. */
const adjustment = v.object({ label: v.string(), amount: v.union([integer, degreeName]) });
const adjustments = v.record(v.picklist(["all", ...DEGREES]), v.optional(adjustment));
const dc = v.object({ value: integer, visible: v.optional(v.boolean()) });
const participant = v.nullish(v.object({ actor: v.string() }));

const checkContext = v.object({
  actor: v.nullish(v.string()),
  origin: participant,
  target: participant,
  type: v.string(),
  domains: v.optional(v.array(v.string()), []),
  options: v.array(v.string()),
  isReroll: v.boolean(),
  dc: v.nullable(dc),
  outcome: v.nullable(degreeName),
  dosAdjustments: adjustments,
});

/** Fortune and misfortune throw two. Assurance throws none, and has no odds. */
const d20 = v.pipe(
  v.object({
    number: v.picklist([1, 2]),
    faces: v.literal(20),
    modifiers: v.array(v.picklist(["kh", "kl"])),
    results: v.array(v.object({ result: count, active: v.boolean() })),
  }),
  v.check(({ number, modifiers }) => modifiers.length === number - 1),
);

const rolled = oneRoll(
  v.object({
    class: v.pipe(v.string(), v.regex(/^_?CheckRoll$/)),
    total: integer,
    terms: v.looseTuple([d20]),
    options: v.object({ totalModifier: integer, showBreakdown: v.boolean() }),
  }),
);

/** The system's own test of a rule's conditions. It changes nothing. */
const predicate = v.custom<{ test(options: string[]): boolean }>(
  (it) => typeof at(it, "test") === "function",
);

const dialog = v.object({
  check: v.object({ totalModifier: integer }),
  context: v.looseObject({
    options: v.set(v.string()),
    dc: v.nullish(dc),
    substitutions: v.array(
      v.object({ value: integer, selected: v.boolean(), effectType: v.string() }),
    ),
    dosAdjustments: v.optional(
      v.array(v.object({ adjustments, predicate: v.nullish(predicate) })),
      [],
    ),
  }),
});

type Context = v.InferOutput<typeof checkContext>;

/** Starfinder is the same code under another id, which is also the scope of its flags. */
export function pathfinder(id: "pf2e" | "sf2e"): GameSystem {
  return {
    quantity: "quantity",
    settings: ["metagame_showDC", "metagame_showResults"],
    readCheck(data, settings) {
      const context = parse(checkContext, at(data, "flags", id, "context"));
      const [roll] = parse(rolled, at(data, "rolls")) ?? [];
      if (!context || !roll) return null;
      const { total, terms, options } = roll;
      const [{ number, modifiers, results }] = terms;
      const natural = results.find(({ active }) => active)?.result;
      if (natural !== total - options.totalModifier) return null;
      // Any other reroll may have kept the better or the worse of two, and does not say which.
      if (context.isReroll && !context.options.includes("check:reroll:hero-points")) return null;

      const dice = diceOf(`${number}d20${modifiers.join("")}`, options.totalModifier);
      const opposer = [context.target, context.origin].find(
        (each) => each && context.actor && !each.actor.endsWith(`.${context.actor}`),
      );
      const card: CheckCard = {
        totals: dice.totals,
        rolled: total,
        gmOnly: !options.showBreakdown,
        showsTarget: (viewer) =>
          showsTarget(context.dc, opposer && viewer.actor(opposer.actor), settings),
      };
      if (!context.dc || degreesInDoubt(context, natural)) return card;
      const degree = degreeAgainst(context.dc.value, context.dosAdjustments);
      const reached = degree(natural, total);
      if (DEGREES[reached] !== context.outcome) return card;

      const { odds, named } = degreeOdds(dice, degree);
      const rerollable = !context.isReroll && number === 1 && reached < BEST;
      return {
        ...card,
        odds,
        needsActor: (actor) => adjustsByRoll(actor, context.domains),
        fromActor(actor) {
          const points = wholeAt(actor, "system", "resources", "heroPoints", "value") ?? 0;
          if (!rerollable || points < 1 || at(actor, "type") !== "character") return {};
          const better = named("heroBetter", (it) => it > reached);
          const worse = named("heroWorse", (it) => it < reached);
          return { results: [...odds.results, better, ...(reached > WORST ? [worse] : [])] };
        },
      };
    },
    dialog: {
      hook: "renderCheckModifiersDialog",
      footer: "button.roll, [type=submit]",
      read: readDialog,
    },
  };
}

function readDialog(form: DialogForm, settings: Settings) {
  const found = parse(dialog, form.app);
  if (!found || found.context.type === "initiative") return null;
  const { context, check } = found;
  const substitution = context.substitutions.find(({ selected }) => selected);
  const [twice = "", rolledTwice = "1d20"] = ROLL_TWICE.get(context.rollTwice) ?? [];
  const options = [...context.options, twice, substitution?.effectType ?? ""];
  const cancelled = options.includes("fortune") && options.includes("misfortune");
  // The system then drops the substitution, and works out another modifier.
  if (cancelled && substitution) return null;
  const die = substitution?.value ?? (cancelled ? "1d20" : rolledTwice);
  const dice = diceOf(String(die), check.totalModifier);

  // Unlike a card, the dialog has every adjustment, so each is tried on each face of the die.
  const oddsAgainst = (target: number, rules: typeof context.dosAdjustments) =>
    degreeOdds(dice, (face, total) => {
      // With a substitution no die is thrown, and the system's own options then read "undefined".
      const natural = substitution ? "undefined" : face;
      const facts = [
        `check:total:${total}`,
        `check:total:natural:${natural}`,
        `check:roll:total:natural:${natural}`,
        `check:total:delta:${total - target}`,
      ];
      const earned = {};
      for (const { predicate, adjustments } of rules) {
        if (predicate?.test(options.concat(facts)) ?? true) Object.assign(earned, adjustments);
      }
      return degreeAgainst(target, earned)(face, total);
    }).odds;
  // The system adds this one only if the other side outranks the effect, which a player may not know.
  const known = context.dosAdjustments.filter(({ adjustments }) =>
    Object.values(adjustments).every((each) => each.label !== "PF2E.TraitIncapacitation"),
  );
  const otherSide = at(context, "origin", "self") ? "target" : "origin";
  const opposer = at(context, otherSide, "actor");
  // A player never sees the card of a secret check, and so never its DC.
  const isSecret =
    options.includes("secret") || form.values("select").some((mode) => mode.startsWith("blind"));
  return [
    {
      check: {
        totals: dice.totals,
        odds: context.dc ? oddsAgainst(context.dc.value, context.dosAdjustments) : undefined,
        against: (target: number) => oddsAgainst(target, known),
        showsTarget: () => !isSecret && showsTarget(context.dc, opposer, settings),
      },
    },
  ];
}

function diceOf(die: string, modifier: number) {
  return dieWithBonus(distribution(die), { weights: new Map([[modifier, 1n]]), total: 1n });
}

function degreeOdds(dice: ReturnType<typeof diceOf>, degree: ReturnType<typeof degreeAgainst>) {
  const named = (name: string, holds: (degree: number) => boolean) => ({
    name,
    chance: dice.chance((die, total) => holds(degree(die, total))),
  });
  const succeeds: Rule = (die, total) => degree(die, total) >= SUCCESS;
  const success = dice.chance(succeeds);
  const results = DEGREES.map((name, index) => named(name, (it) => it === index)).reverse();
  const more = [{ name: "successOrBetter", chance: success }];
  return { named, odds: { success, succeeding: dice.succeeding(succeeds), results, more } };
}

/**
 * The message holds only the adjustments that this very roll earned. A keen weapon's, which needs
 * a natural 19, is missing after any other roll, and after a 19 it would seem to hold for all.
 */
function degreesInDoubt(context: Context, natural: number): boolean {
  const { type, options, dosAdjustments, isReroll } = context;
  if (options.some((option) => /^item:.*rune.*:keen$/.test(option))) return true;
  // A reroll inherits the adjustments of a first roll whose die it does not give.
  return (
    type === "attack-roll" && dosAdjustments.success !== undefined && (natural === 19 || isReroll)
  );
}

/** Whether a rule of the actor depends on the roll, such as a creature's critical hit on a 19. */
function adjustsByRoll(actor: unknown, domains: readonly string[]): boolean {
  return domains
    .flatMap((domain) => at(actor, "synthetics", "degreeOfSuccessAdjustments", domain) ?? [])
    .some((rule) => /"check:(?:roll:)?total/.test(JSON.stringify(at(rule, "predicate") ?? [])));
}

/** From 0 for a critical failure to 3. A natural 20 is a degree better, and a natural 1 one worse. */
export function degreeAgainst(dc: number, adjustments: Context["dosAdjustments"]) {
  const within = (degree: number) => Math.max(WORST, Math.min(BEST, degree));
  return (die: number, total: number): number => {
    const byTotal = [dc - 9, dc, dc + 10].filter((least) => total >= least).length;
    const degree = within(byTotal + Number(die === 20) - Number(die === 1));
    // Only the first adjustment that applies counts. One step past the best or the worst does not.
    const pastEnd = Number(degree === BEST) - Number(degree === WORST);
    const { amount = 0 } =
      [adjustments.all, adjustments[DEGREES[degree] ?? "all"]].find(
        (each) => each?.label && each.amount && each.amount !== pastEnd,
      ) ?? {};
    return typeof amount === "string" ? DEGREES.indexOf(amount) : within(degree + amount);
  };
}

/** The degrees give away both the DC and the result, so the system must show both. */
function showsTarget(dc: unknown, opposer: unknown, settings: Settings): boolean {
  if (settings.metagame_showResults === false) return false;
  const reasons = [at(dc, "visible"), settings.metagame_showDC, at(opposer, "hasPlayerOwner")];
  return reasons.includes(true);
}
