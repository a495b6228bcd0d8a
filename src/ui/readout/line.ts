import type { Chance } from "../../dice/chance.ts";
import type { Details } from "../../refusal.ts";
import { rulesOf } from "../../year-zero/games.ts";
import { pushBar } from "../../year-zero/rolled.ts";
import { costAmount, costWord, pushPrice } from "../games.ts";
import { say, sayCount, sayList } from "../words.ts";
import { hindsightOf, type Hindsight } from "./hindsight.ts";
import { prospectOf, type Bill, type Prospect } from "./prospect.ts";
import type { Choices, ReadoutRoll } from "./roll.ts";
import { atLeast, below, either, isPossible } from "./sums.ts";

/** A chance and what it is the chance of. `name` has its wordings under `Readout.Figure`. */
export interface Figure {
  readonly name: string;
  readonly chance: Chance;
  readonly data?: Details;
}

export interface Line {
  readonly lead: string;
  /** A string is certain: it has no chance to show. */
  readonly parts: readonly (Figure | string)[];
  readonly prospect?: Prospect;
  readonly hindsight?: Hindsight;
}

export function lineOf(roll: ReadoutRoll, choices: Choices): Line {
  const prospect = prospectOf(roll, choices);
  if (!prospect) {
    const hindsight = hindsightOf(roll, choices);
    const lead = say(`Readout.NoPush.${hindsight.reason}`);
    return { lead, parts: chancesHad(roll, hindsight, choices), hindsight };
  }
  const parts = [
    ...gains(roll, prospect, choices),
    ...prospect.bills.flatMap((bill) => costs(roll, bill, prospect)),
    ...dangers(prospect),
    ...price(roll),
  ];
  return { lead: leadOf(prospect, choices), parts, prospect };
}

/** A roll of all sixes can be pushed only for the dice that a prayer adds. */
export function fewestPrayerDice(roll: ReadoutRoll): number {
  return rulesOf(roll.game).prayer && roll.pushable && pushBar(roll) ? 1 : 0;
}

function leadOf({ choice }: Prospect, { extraDice }: Choices): string {
  if (extraDice > 0) return sayCount("Readout.PushWithPrayer", extraDice);
  if (!choice) return say("Readout.Push");
  const dice = choice.dice.map(({ faces, face }) => say("Readout.DieShowing", { faces, face }));
  return say("Readout.PushRerolling", { dice: sayList(dice) });
}

function gains(roll: ReadoutRoll, { held, odds, choice }: Prospect, { need }: Choices): Figure[] {
  const { successes } = odds;
  const goal = Math.max(need, held + 1);
  const chance = atLeast(successes, goal);
  const figures: Figure[] = [held < need ? succeeding(chance, need) : { name: "more", chance }];
  if (choice?.keeping) {
    figures.push({ name: "keeping", chance: atLeast(choice.keeping.successes, goal) });
  }
  if (held < need) return figures;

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

function costs(roll: ReadoutRoll, bill: Bill, { bills }: Prospect): (Figure | string)[] {
  const { kind, cost, certain, amounts } = bill;
  const worse = atLeast(amounts, certain + 1);
  if (cost === "reliability") return wear(bill, bills);
  const parts: (Figure | string)[] = [];
  if (certain > 0) {
    const amount = costAmount(cost, certain);
    const data = { amount, count: certain + 1 };
    parts.push(isPossible(worse) ? { name: "costsMore", chance: worse, data } : amount);
  } else if (isPossible(worse)) {
    parts.push({ name: "costs", chance: worse, data: { cost: costWord(cost) } });
  }
  if (kind === "base" && roll.remaining !== undefined && roll.remaining > 0) {
    const chance = atLeast(amounts, roll.remaining);
    if (isPossible(chance)) parts.push({ name: "broken", chance });
  }
  return parts;
}

/** Once an ammo die shows a 1, every bane wears the weapon, so no amount can be named. */
function wear(ammo: Bill, bills: readonly Bill[]): Figure[] {
  const wearing = ammo.paid > 0 ? bills : [ammo];
  const chance = wearing.map(({ amounts }) => atLeast(amounts, 1)).reduce(either);
  return isPossible(chance) ? [{ name: "costs", chance, data: { cost: costWord(ammo.cost) } }] : [];
}

function dangers({ odds, nervesKnown }: Prospect): Figure[] {
  const { jam, panic, successAfterPanic } = odds;
  const figures: Figure[] = [];
  if (jam && isPossible(jam)) figures.push({ name: "jam", chance: jam });
  if (panic) figures.push({ name: "panic", chance: panic });
  if (successAfterPanic && nervesKnown) {
    figures.push({ name: "afterPanic", chance: successAfterPanic });
  }
  return figures;
}

function price({ game, npc, stressGain = 1 }: ReadoutRoll): string[] {
  const { pushCost } = rulesOf(game);
  if (pushCost === "darknessPoint" && npc) return [say("Price.darknessSpent")];
  if (pushCost === "stress" && stressGain !== 1) {
    return [say("Price.moreStress", { count: stressGain })];
  }
  const usual = pushPrice(game);
  return usual ? [usual] : [];
}

function chancesHad(roll: ReadoutRoll, { thrown, pushed }: Hindsight, { need }: Choices): Figure[] {
  const data = { need };
  const chance = thrown.success;
  if (roll.rerolled) return [{ name: need === 1 ? "rerollHad" : "rerollHadReach", chance, data }];
  const had = { name: need === 1 ? "had" : "hadReach", chance, data };
  return pushed ? [had, { name: "withPush", chance: pushed.success }] : [had];
}
