import { NEVER, type Chance } from "../../../dice/chance.ts";
import { damageDealt } from "../../../year-zero/damage.ts";
import { kindsOf, rulesOf } from "../../../year-zero/games.ts";
import type { GameId, Odds } from "../../../year-zero/rules.ts";
import { ammoHits } from "../../../year-zero/side-rolls.ts";
import type { Tally } from "../../../year-zero/count/tally.ts";
import { asTally, atLeast, averageOf, betweenOf } from "../../../year-zero/sums.ts";
import { baneCost, baneGain, costAmount, costName, pushPrice, panicOrMessUp } from "../../games.ts";
import { chanceView, number } from "../../numbers.ts";
import { say, sayCount } from "../../words.ts";
import { oddsOfSetup, type Both } from "./odds.ts";
import { readOpponent } from "./text.ts";
import { diceOf, assumedKindNotes, type PoolSetup } from "./setup.ts";

/** The chart's first and last rows gather the counts that are rarer than this. */
const RARE = 0.005;
const BANES_SHOWN = 3;
const AMMO_HITS_SHOWN = 2;
const DAMAGE_SHOWN = 5;

function figure(label: string, { plain, pushed }: Both<Chance | undefined>) {
  return pushed ? [{ label, plain: chanceView(plain ?? NEVER), pushed: chanceView(pushed) }] : [];
}

function both<From, To>({ plain, pushed }: Both<From>, change: (value: From) => To): Both<To> {
  return { plain: change(plain), pushed: change(pushed) };
}

const bothAtLeast = (counts: Both<Tally>, least: number) =>
  both(counts, (tally) => betweenOf(tally)(least));

/** The rows that compare a roll without a push and with one. */
function figuresView(setup: PoolSetup, odds: Both<Odds>, opposed: boolean) {
  const { game, need } = setup;
  const row = (key: string, pick: (odds: Odds) => Chance | undefined) =>
    figure(say(`Calculator.Pool.${key}`, { need }), both(odds, pick));
  const { criticalFrom = 0 } = rulesOf(game);
  const [one, several] = opposed ? ["Win", "WinBy"] : ["Success", "Needing"];
  return [
    ...row(need > 1 ? several : one, ({ success }) => success),
    ...row("Critical", ({ successes }) =>
      criticalFrom > need ? atLeast(successes, criticalFrom) : undefined,
    ),
    ...row("AfterPanic", ({ successAfterPanic }) => successAfterPanic),
    ...row(`StressOne.${panicOrMessUp(game)}`, ({ panic }) => panic),
    ...row("Trouble", ({ banes }) => banes.trouble && atLeast(banes.trouble, 1)),
    ...row("Jam", ({ jam }) => jam),
    ...ammoFigures(setup, odds),
  ];
}

function ammoFigures(setup: PoolSetup, { plain, pushed }: Both<Odds>) {
  const ammo = diceOf(setup).filter(({ kind }) => kind === "ammo").length;
  return Array.from({ length: Math.min(ammo, AMMO_HITS_SHOWN) }, (_, below) =>
    figure(
      sayCount("Calculator.Pool.AmmoHits", below + 1),
      bothAtLeast(ammoHits(ammo, plain, pushed, setup.when), below + 1),
    ),
  ).flat();
}

function damageView(setup: PoolSetup, odds: Both<Odds>) {
  if (setup.damage === 0) return undefined;
  const dealt = both(odds, (one) => damageDealt(setup, one));
  const possible = dealt.pushed.ways.flatMap((ways, amount) =>
    ways > 0n && amount > 0 ? [amount] : [],
  );
  const amounts = possible.length > 0 ? possible.slice(0, DAMAGE_SHOWN) : [1];
  return {
    figures: amounts.flatMap((amount) =>
      figure(say("Calculator.Pool.Damage", { amount }), bothAtLeast(dealt, amount)),
    ),
    average: both(dealt, (tally) => number(averageOf(tally).value)),
  };
}

/** All that the figures take for granted. */
function notesOf({ game, when, damage, armour, resolve }: PoolSetup, opposed: boolean): string[] {
  const rules = rulesOf(game);
  const note = (applies: unknown, key: string) =>
    applies ? [say(`Calculator.Pool.Assuming.${key}`, { damage, armour, resolve })] : [];
  return [
    ...note(true, when),
    ...note(opposed, "opponent"),
    ...note(rules.panic?.resolveHelps && resolve === 0, "noResolve"),
    ...note(damage, "damage"),
    ...note(damage && armour, `armour.${rules.armour ?? "dice"}`),
    ...note(damage && rules.panic, "damageBeforePanic"),
    ...note(!damage && armour, "noDamage"),
  ];
}

function chartView(need: number, { plain, pushed }: Both<Odds>) {
  const series = [plain.successes, pushed.successes];
  const most = Math.max(...series.map(({ length }) => length)) - 1;
  const isLikely = (count: number) =>
    series.some((chances) => (chances[count]?.value ?? 0) >= RARE);
  const likely = Array.from({ length: most + 1 }, (_, count) => count).filter(isLikely);
  const first = Math.max(0, (likely[0] ?? 0) - 1);
  const last = Math.min(most, Math.max(need, (likely.at(-1) ?? 0) + 1));
  const spans = Array.from({ length: last - first + 1 }, (_, row) => {
    const count = first + row;
    return { count, from: count === first ? 0 : count, to: count === last ? most : count };
  });
  const sums = series.map((chances) => betweenOf(asTally(chances)));
  const longest = Math.max(
    ...sums.flatMap((between) => spans.map(({ from, to }) => between(from, to).value)),
  );
  return spans.map(({ count, from, to }) => ({
    label:
      from === to
        ? number(count)
        : say(`Calculator.Check.Target.${from < count ? "atMost" : "atLeast"}`, { target: count }),
    stunts: from > need && from === to ? sayCount("Calculator.Stunts", count - need) : "",
    succeeds: from >= need,
    cells: sums.map((between) => {
      const exactly = between(from, to);
      return {
        exactly: chanceView(exactly, 1),
        orMore: from > 0 && chanceView(between(from), 1),
        width: ((100 * exactly.value) / longest).toFixed(1),
      };
    }),
  }));
}

function costView(game: GameId, { banes }: Odds) {
  const price = pushPrice(game);
  const gain = baneGain(game);
  return {
    price: price && say("Calculator.Pool.Price", { price }),
    banes: kindsOf(game).flatMap((kind) => {
      const cost = baneCost(game, kind);
      const chances = banes[kind];
      if (!cost || !chances || chances.length < 2) return [];
      const ones = asTally(chances);
      const between = betweenOf(ones);
      return {
        name: costName(cost),
        // Trouble comes with or without a push, so the figures have it already.
        inFigures: kind === "trouble",
        anyLabel: say("Calculator.Pool.AnyCost", { cost: costName(cost) }),
        any: chanceView(between(1), 1),
        steps: chances.slice(1, BANES_SHOWN + 1).map((_, index) => ({
          label: say("Calculator.Check.Target.atLeast", { target: index + 1 }),
          chance: chanceView(between(index + 1), 1),
        })),
        average: number(averageOf(ones).value),
        gain: kind === "base" && gain && say("Calculator.Pool.Gain", { gain: costAmount(gain, 1) }),
      };
    }),
  };
}

/** What a chat card shows, and the calculator too. */
export function poolSummary(setup: PoolSetup) {
  const odds = oddsOfSetup(setup);
  const opposed = readOpponent(setup.against, setup.game) !== undefined;
  return {
    odds,
    opposed,
    figures: figuresView(setup, odds, opposed),
    damage: damageView(setup, odds),
    cost: costView(setup.game, odds.pushed),
    notes: [...assumedKindNotes(setup), ...notesOf(setup, opposed)],
  };
}

export function poolView(setup: PoolSetup) {
  const { odds, ...summary } = poolSummary(setup);
  const [first] = summary.figures;
  return {
    ...summary,
    averages: both(odds, ({ average }) => number(average.value)),
    chart: chartView(setup.need, odds),
    summary: say(summary.opposed ? "Calculator.Pool.ContestSummary" : "Calculator.Pool.Summary", {
      plain: first?.plain.percent,
      pushed: first?.pushed.percent,
    }),
  };
}
