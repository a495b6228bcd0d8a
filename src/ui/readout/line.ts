import { chanceOf, isPossible, type Chance } from "../../dice/chance.ts";
import { attempt, Refusal } from "../../refusal.ts";
import { rulesOf } from "../../year-zero/games.ts";
import { poolOdds } from "../../year-zero/odds.ts";
import { successesOf } from "../../year-zero/outcome.ts";
import { isKept, whyNoPush } from "../../year-zero/rolled.ts";
import type { Pool, RolledDie } from "../../year-zero/rules.ts";
import { opponentPool } from "../calculator/pool/text.ts";
import { explain, say, sayCount, sayList } from "../words.ts";
import { pastOddsOf, type PastOdds } from "./past-odds.ts";
import { nextPushOf, type NextPush } from "./next-push.ts";
import { costsOf } from "./costs.ts";
import type { Choices, Figure, LinePart, ReadoutRoll } from "./roll.ts";
import { atLeast, below } from "../../year-zero/sums.ts";

export interface Line {
  readonly lead: string;
  readonly parts: readonly LinePart[];
  readonly push?: NextPush;
  readonly past?: PastOdds;
}

export function lineOf(roll: ReadoutRoll, choices: Choices): Line {
  const typed = attempt(() =>
    choices.against ? opponentPool(choices.against, roll.game) : undefined,
  );
  const against = typed instanceof Refusal ? undefined : typed;
  const contest = typed instanceof Refusal ? [explain(typed)] : unpushedWin(roll, choices, against);
  const push = nextPushOf(roll, choices, against);
  if (!push) {
    const past = pastOddsOf(roll, choices);
    const lead = say(`Readout.NoPush.${past.reason}`);
    return { lead, parts: [...chancesHad(roll, past), ...contest], past };
  }
  const parts = [
    ...gains(roll, push, choices),
    ...contest,
    ...ammoSix(roll),
    ...costsOf(roll, push),
  ];
  return { lead: leadOf(roll, push, choices), parts, push };
}

/** A roll of all sixes can be pushed only for the dice that a prayer adds. */
export function fewestPrayerDice(roll: ReadoutRoll): number {
  return rulesOf(roll.game).prayer && roll.pushable && whyNoPush(roll) ? 1 : 0;
}

function leadOf(
  roll: ReadoutRoll,
  { choice, held, opposed }: NextPush,
  { extraDice, need }: Choices,
): string {
  if (extraDice > 0) return sayCount("Readout.PushWithPrayer", extraDice);
  if (!choice) return roll.pushes > 0 ? say("Readout.PushAgain") : say("Readout.Push");
  const dice = diceInWords(choice.dice);
  if (choice.ticked) return say("Readout.PushTicked", { dice });
  // With enough successes in hand it is a gamble, and "best" would read as advice to take it.
  if (held >= need && !opposed) return say("Readout.PushForMore", { dice });
  return say("Readout.PushRerolling", { dice });
}

function diceInWords(dice: readonly RolledDie[]): string {
  return sayList(dice.map(({ faces, face }) => say("Readout.DieShowing", { faces, face })));
}

/** The chance to win as the dice lie, against an opponent who has yet to roll. */
function unpushedWin(
  { game, dice, superseded, keptUnknown }: ReadoutRoll,
  { need }: Choices,
  against?: Pool,
): Figure[] {
  if (!against || superseded || keptUnknown) return [];
  const spare = Math.max(0, successesOf(game, dice) - need + 1);
  return [{ name: "winNow", chance: below(poolOdds({ game, dice: against }).successes, spare) }];
}

function gains(roll: ReadoutRoll, push: NextPush, { need }: Choices): Figure[] {
  const { held, goal, odds, choice, better, opposed } = push;
  const { successes } = odds;
  const chance = atLeast(successes, goal);
  const alone = held < need ? succeeding(chance, need) : { name: "more", chance };
  const figures: Figure[] = [opposed ? { name: "win", chance } : alone];
  if (choice?.keeping) {
    figures.push({ name: "keeping", chance: atLeast(choice.keeping.successes, goal) });
  }
  if (better)
    figures.push({
      name: "rerolling",
      chance: better.chance,
      data: { dice: diceInWords(better.dice) },
    });
  if (held < need || opposed) return figures;

  const { criticalFrom = 0 } = rulesOf(roll.game);
  const losing = below(successes, held);
  const extras: Figure[] = [];
  if (held < criticalFrom)
    extras.push({ name: "critical", chance: atLeast(successes, criticalFrom) });
  if (held > need) extras.push({ name: "lose", chance: losing });
  extras.push({ name: "fail", chance: below(successes, need) });
  return [...figures, ...extras.filter((figure) => isPossible(figure.chance))];
}

function succeeding(chance: Chance, need: number): Figure {
  return { name: need === 1 ? "succeed" : "reach", chance, data: { need } };
}

/** In Twilight: 2000 an extra hit may be all that a push can bring. */
function ammoSix({ game, dice }: ReadoutRoll): Figure[] {
  const free = BigInt(dice.filter((die) => die.kind === "ammo" && !isKept(game, die)).length);
  if (free === 0n) return [];
  return [{ name: "ammoSix", chance: chanceOf(6n ** free - 5n ** free, 6n ** free) }];
}

function chancesHad(roll: ReadoutRoll, { need, thrown, pushed }: PastOdds): Figure[] {
  const data = { need };
  const chance = thrown.success;
  if (roll.rerolled) return [{ name: need === 1 ? "rerollHad" : "rerollHadReach", chance, data }];
  const had = { name: need === 1 ? "had" : "hadReach", chance, data };
  return pushed ? [had, { name: "withPush", chance: pushed.success }] : [had];
}
