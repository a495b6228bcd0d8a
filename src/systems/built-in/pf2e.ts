import * as v from "valibot";
import { distribution } from "../../dice/distribution.ts";
import { dieWithBonus, type CheckCard, type Rule } from "../check.ts";
import { at, count, integer, oneRoll, parse, wholeAt } from "../message.ts";
import type { GameSystem, Settings } from "../system.ts";
import type { Viewer } from "../viewer.ts";

const DEGREES = ["criticalFailure", "failure", "success", "criticalSuccess"] as const;
const WORST = 0;
const SUCCESS = 2;
const BEST = 3;

const degreeName = v.picklist(DEGREES);
/** Degrees up or down, or the degree that it becomes. */
const adjustment = v.object({ label: v.string(), amount: v.union([integer, degreeName]) });
const participant = v.nullish(v.object({ actor: v.string() }));

const context = v.object({
  actor: v.nullish(v.string()),
  origin: participant,
  target: participant,
  type: v.string(),
  domains: v.optional(v.array(v.string()), []),
  options: v.array(v.string()),
  isReroll: v.boolean(),
  dc: v.nullable(v.object({ value: integer, visible: v.optional(v.boolean()) })),
  outcome: v.nullable(degreeName),
  dosAdjustments: v.record(v.picklist(["all", ...DEGREES]), v.optional(adjustment)),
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

const message = v.object({
  flags: v.object({ pf2e: v.object({ context }) }),
  rolls: oneRoll(
    v.object({
      class: v.pipe(v.string(), v.regex(/^_?CheckRoll$/)),
      total: integer,
      terms: v.looseTuple([d20]),
      options: v.object({ totalModifier: integer, showBreakdown: v.boolean() }),
    }),
  ),
});

type Context = v.InferOutput<typeof context>;

export const pf2e: GameSystem = {
  settings: ["metagame_showDC", "metagame_showResults"],
  readCheck(data, settings) {
    const found = parse(message, data);
    if (!found) return null;
    const { context } = found.flags.pf2e;
    const [{ total, terms, options }] = found.rolls;
    const [{ number, modifiers, results }] = terms;
    const natural = results.find(({ active }) => active)?.result;
    if (natural !== total - options.totalModifier) return null;
    // Any other reroll may have kept the better or the worse of two, and does not say which.
    if (context.isReroll && !context.options.includes("check:reroll:hero-points")) return null;

    const bonus = { weights: new Map([[options.totalModifier, 1n]]), total: 1n };
    const dice = dieWithBonus(distribution(`${number}d20${modifiers.join("")}`), bonus);
    const card: CheckCard = {
      totals: dice.totals,
      rolled: total,
      gmOnly: !options.showBreakdown,
      showsTarget: (viewer) => showsTarget(context, settings, viewer),
    };
    if (!context.dc || degreesInDoubt(context, natural)) return card;
    const degree = degreeAgainst(context.dc.value, context.dosAdjustments);
    const reached = degree(natural, total);
    if (DEGREES[reached] !== context.outcome) return card;

    const named = (name: string, holds: (degree: number) => boolean) => ({
      name,
      chance: dice.chance((die, total) => holds(degree(die, total))),
    });
    const succeeds: Rule = (die, total) => degree(die, total) >= SUCCESS;
    const success = dice.chance(succeeds);
    const degrees = DEGREES.map((name, index) => named(name, (it) => it === index)).reverse();
    const more = [{ name: "successOrBetter", chance: success }];
    const rerollable = !context.isReroll && number === 1 && reached < BEST;
    return {
      ...card,
      odds: { success, succeeding: dice.succeeding(succeeds), results: degrees, more },
      needsActor: (actor) => adjustsByRoll(actor, context.domains),
      fromActor(actor) {
        const points = wholeAt(actor, "system", "resources", "heroPoints", "value") ?? 0;
        if (!rerollable || points < 1 || at(actor, "type") !== "character") return {};
        const better = named("heroBetter", (it) => it > reached);
        const worse = named("heroWorse", (it) => it < reached);
        return { results: [...degrees, better, ...(reached > WORST ? [worse] : [])] };
      },
    };
  },
};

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

function degreeAgainst(dc: number, adjustments: Context["dosAdjustments"]) {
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
function showsTarget(context: Context, settings: Settings, viewer: Viewer): boolean {
  if (settings.metagame_showResults === false) return false;
  if (context.dc?.visible === true || settings.metagame_showDC === true) return true;
  const opposer = [context.target, context.origin].find(
    (each) => each && context.actor && !each.actor.endsWith(`.${context.actor}`),
  );
  return opposer ? at(viewer.actor(opposer.actor), "hasPlayerOwner") === true : false;
}
