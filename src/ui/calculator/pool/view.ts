import { NEVER, type Chance } from "../../../dice/chance.ts";
import type { Details } from "../../../refusal.ts";
import type { Tally } from "../../../year-zero/count/tally.ts";
import { damageDealt } from "../../../year-zero/damage.ts";
import { asPool, kindsOf, rulesOf } from "../../../year-zero/games.ts";
import type { PoolOptions } from "../../../year-zero/odds.ts";
import type { GameId, Odds } from "../../../year-zero/rules.ts";
import { ammoHits } from "../../../year-zero/side-rolls.ts";
import { asTally, atLeast, averageOf, betweenOf } from "../../../year-zero/sums.ts";
import { range } from "../../fields.ts";
import {
  baneCost,
  baneGain,
  costAmount,
  costName,
  gameName,
  panicOrMessUp,
  pushPrice,
} from "../../games.ts";
import { chanceView, number } from "../../numbers.ts";
import type { Watch } from "../../slow/client.ts";
import { count } from "../../slow/count.ts";
import { say, sayCount } from "../../words.ts";
import { rangeInWords } from "../check/bands.ts";
import { barLength } from "../check/curve.ts";
import { assumedKindNotes, diceOf, setupInWords, type PoolSetup } from "./setup.ts";
import { opponentPool, readOpponent } from "./text.ts";

/** The chart's first and last rows gather the counts that are rarer than this. */
const RARE = 0.005;
const BANES_SHOWN = 3;
const AMMO_HITS_SHOWN = 2;
const DAMAGE_SHOWN = 5;

type Both<Value> = readonly [plain: Value, pushed: Value];

const sayPool = (key: string, data?: Details) => say(`Calculator.Pool.${key}`, data);

export function poolsOf(setup: PoolSetup): Both<PoolOptions> {
  const { game, need, extraDice, resolve, stressRemoved } = setup;
  const dice = asPool(diceOf(setup));
  const against = opponentPool(setup.against, game);
  const plain = { game, dice, against, need, extraDice, resolve, stressRemoved };
  return [plain, { ...plain, push: setup.when, maxPushes: setup.pushes }];
}

export async function poolView(setup: PoolSetup, watch?: Watch) {
  const odds = (await count("poolOddsOfEach", poolsOf(setup), watch)) as [Odds, Odds];
  const opponent = readOpponent(setup.against, setup.game);
  const opposed = opponent !== undefined;
  const ours = setupInWords(setup);
  const [plain, pushed] = odds.map(({ success }) => chanceView(success));
  return {
    game: gameName(setup.game),
    title: opposed ? sayPool("Contest", { ours, theirs: setupInWords(opponent) }) : ours,
    plain,
    pushed,
    summary: sayPool(opposed ? "ContestSummary" : "Summary", {
      plain: plain?.percent,
      pushed: pushed?.percent,
    }),
    figuresHead: ["", sayPool("Plain"), sayPool("Pushed")],
    figures: [
      ...figuresView(setup, odds, opposed),
      averageRow(
        "AverageSuccesses",
        odds.map(({ average }) => average),
      ),
    ],
    damage: setup.damage > 0 && damageView(setup, odds),
    chartHead: [opposed ? "SuccessesLeft" : "Successes", "Plain", "OrMore", "Pushed", "OrMore"].map(
      (key) => sayPool(key),
    ),
    chart: chartView(setup.need, odds),
    cost: costView(setup.game, odds[1]),
    note: notesOf(setup, opposed).join(" "),
  };
}

/** A row with a chance without a push and one with. There is none if the game lacks the figure. */
function figure(label: string, chances: readonly (Chance | undefined)[]) {
  return chances[1] ? [{ label, chances: chances.map((each) => chanceView(each ?? NEVER)) }] : [];
}

function figureFrom(label: string, tallies: readonly Tally[], least: number) {
  const chances = tallies.map((tally) => betweenOf(tally)(least));
  return figure(label, chances);
}

function averageRow(key: string, averages: readonly Chance[]) {
  return { label: sayPool(key), numbers: averages.map(({ value }) => number(value)) };
}

function figuresView(setup: PoolSetup, odds: Both<Odds>, opposed: boolean) {
  const { game, need } = setup;
  const row = (key: string, pick: (odds: Odds) => Chance | undefined) =>
    figure(sayPool(key, { need }), odds.map(pick));
  const { criticalFrom = 0 } = rulesOf(game);
  const [one, several] = opposed ? ["Win", "WinBy"] : ["Success", "Needing"];
  const ammo = diceOf(setup).filter(({ kind }) => kind === "ammo").length;
  return [
    ...row(need > 1 ? several : one, ({ success }) => success),
    ...row("Critical", ({ successes }) =>
      criticalFrom > need ? atLeast(successes, criticalFrom) : undefined,
    ),
    ...row("AfterPanic", ({ successAfterPanic }) => successAfterPanic),
    ...row(`StressOne.${panicOrMessUp(game)}`, ({ panic }) => panic),
    ...row("Trouble", ({ banes }) => banes.trouble && atLeast(banes.trouble, 1)),
    ...row("Jam", ({ jam }) => jam),
    ...range(1, Math.min(ammo, AMMO_HITS_SHOWN)).flatMap((hits) => {
      const { plain, pushed } = ammoHits(ammo, ...odds, setup.when);
      return figureFrom(sayCount("Calculator.Pool.AmmoHits", hits), [plain, pushed], hits);
    }),
  ];
}

function damageView(setup: PoolSetup, odds: Both<Odds>) {
  const dealt = odds.map((each) => damageDealt(setup, each));
  const possible = dealt[1]?.ways.flatMap((ways, amount) =>
    ways > 0n && amount > 0 ? amount : [],
  );
  const amounts = possible?.length ? possible.slice(0, DAMAGE_SHOWN) : [1];
  return [
    ...amounts.flatMap((amount) => figureFrom(sayPool("Damage", { amount }), dealt, amount)),
    averageRow("AverageDamage", dealt.map(averageOf)),
  ];
}

/** All that the figures take for granted. */
function notesOf(setup: PoolSetup, opposed: boolean): string[] {
  const { game, when, damage, armour, resolve } = setup;
  const rules = rulesOf(game);
  const note = (applies: unknown, key: string) =>
    applies ? [sayPool(`Assuming.${key}`, { damage, armour })] : [];
  return [
    ...assumedKindNotes(setup),
    ...note(true, when),
    ...note(opposed, "opponent"),
    ...note(rules.panic?.resolveHelps && resolve === 0, "noResolve"),
    ...note(damage, "damage"),
    ...note(damage && armour, `armour.${rules.armour ?? "dice"}`),
    ...note(damage && rules.panic, "damageBeforePanic"),
    ...note(!damage && armour, "noDamage"),
  ];
}

function chartView(need: number, odds: Both<Odds>) {
  const series = odds.map(({ successes }) => successes);
  const most = Math.max(...series.map(({ length }) => length)) - 1;
  const likely = range(0, most).filter((count) =>
    series.some((chances) => (chances[count]?.value ?? 0) >= RARE),
  );
  const first = Math.max(0, (likely[0] ?? 0) - 1);
  const last = Math.min(most, Math.max(need, (likely.at(-1) ?? 0) + 1));
  const spans = range(first, last).map((count) => ({
    count,
    from: count === first ? 0 : count,
    to: count === last ? most : count,
  }));
  const sums = series.map((chances) => betweenOf(asTally(chances)));
  const longest = Math.max(
    ...sums.flatMap((between) => spans.map(({ from, to }) => between(from, to).value)),
  );
  return spans.map(({ count, from, to }) => ({
    label: rangeInWords(from < count ? -Infinity : count, to > count ? Infinity : count),
    stunts: from > need && from === to ? sayCount("Calculator.Stunts", count - need) : "",
    succeeds: from >= need,
    cells: sums.map((between) => {
      const exactly = between(from, to);
      return {
        chance: chanceView(exactly, 1),
        orMore: from > 0 && chanceView(between(from), 1),
        width: barLength(exactly.value, longest),
      };
    }),
  }));
}

function costView(game: GameId, { banes }: Odds) {
  const price = pushPrice(game);
  const gain = baneGain(game);
  return {
    price: price && sayPool("Price", { price }),
    banes: kindsOf(game).flatMap((kind) => {
      const cost = baneCost(game, kind);
      const chances = banes[kind];
      if (!cost || !chances || chances.length < 2) return [];
      const steps = range(1, Math.min(chances.length - 1, BANES_SHOWN)).map((least) => ({
        label: rangeInWords(least),
        chances: [chanceView(atLeast(chances, least), 1)],
      }));
      return {
        kind,
        name: costName(cost),
        any: steps[0]?.chances[0],
        rows: [...steps, averageRow("Average", [averageOf(asTally(chances))])],
        gain: kind === "base" && gain && sayPool("Gain", { gain: costAmount(gain, 1) }),
      };
    }),
  };
}

/** A chat card has less room: it gives each cost as one chance, and no average of successes. */
export async function poolCardView(setup: PoolSetup) {
  const { game, title, figuresHead, figures, damage, cost, note } = await poolView(setup);
  const rows = cost.banes
    // Trouble comes with or without a push, so the figures have it already.
    .filter(({ kind }) => kind !== "trouble")
    .map(({ name, any }) => ({ label: sayPool("AnyCost", { cost: name }), chance: any }));
  const notes = `${note} ${cost.price ?? ""}`;
  return { game, title, figuresHead, figures: figures.slice(0, -1), damage, rows, note: notes };
}
