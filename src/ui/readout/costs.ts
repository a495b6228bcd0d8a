import { isPossible } from "../../dice/chance.ts";
import { rulesOf } from "../../year-zero/games.ts";
import { costAmount, costWord, pushPrice, panicOrMessUp } from "../games.ts";
import { say } from "../words.ts";
import type { BaneCost, NextPush } from "./next-push.ts";
import type { Figure, LinePart, ReadoutRoll } from "./roll.ts";
import { atLeast, either } from "../../year-zero/sums.ts";

/** What a push may cost, as figures, and what it is sure to cost, as strings. */
export function costsOf(roll: ReadoutRoll, push: NextPush): LinePart[] {
  return [
    ...push.banes.flatMap((bane) => baneCosts(roll, bane, push)),
    ...dangers(roll, push),
    ...price(roll),
  ];
}

function baneCosts(roll: ReadoutRoll, bane: BaneCost, { banes }: NextPush): LinePart[] {
  const { cost, certain, amounts } = bane;
  const worse = atLeast(amounts, certain + 1);
  if (cost === "reliability") return wear(bane, banes);
  const parts: LinePart[] = [];
  if (certain > 0) {
    const amount = costAmount(cost, certain);
    const data = { amount, count: certain + 1 };
    parts.push(isPossible(worse) ? { name: "costsMore", chance: worse, data } : amount);
  } else if (isPossible(worse)) {
    parts.push({ name: "costs", chance: worse, data: { cost: costWord(cost) } });
  }
  return [...parts, ...warnings(roll, bane)];
}

function warnings(roll: ReadoutRoll, { kind, amounts }: BaneCost): Figure[] {
  const { remaining, depleted = "broken", capacities } = roll;
  const warn = (name: string, left = 0): Figure[] => {
    const chance = atLeast(amounts, left);
    // Someone with nothing left is out of action already.
    return left > 0 && isPossible(chance) ? [{ name, chance, warns: true }] : [];
  };
  if (kind !== "base") return kind === "gear" ? warn("neurocaster", roll.neurocaster) : [];
  if (!capacities) return warn(depleted, remaining);
  const { damage, stress } = capacities;
  if (damage === stress) return warn("incapacitated", damage);
  return [...warn("incapacitatedByDamage", damage), ...warn("incapacitatedByStress", stress)];
}

/** Once an ammo die shows a 1, every bane wears the weapon, so no amount can be named. */
function wear(ammo: BaneCost, banes: readonly BaneCost[]): LinePart[] {
  if (ammo.certain > 0) return [say("Price.reliability")];
  const wearing = ammo.paid > 0 ? banes : [ammo];
  const chance = wearing.map(({ amounts }) => atLeast(amounts, 1)).reduce(either);
  return isPossible(chance) ? [{ name: "costs", chance, data: { cost: costWord(ammo.cost) } }] : [];
}

function dangers({ game }: ReadoutRoll, { odds, stressKnown }: NextPush): Figure[] {
  const { jam, panic, successAfterPanic } = odds;
  const figures: Figure[] = [];
  if (jam && isPossible(jam)) figures.push({ name: "jam", chance: jam });
  if (panic) figures.push({ name: panicOrMessUp(game), chance: panic });
  if (successAfterPanic && stressKnown) {
    figures.push({ name: "afterPanic", chance: successAfterPanic });
  }
  return figures;
}

function price({ game, npc, faith = Infinity, stressGain = 1 }: ReadoutRoll): LinePart[] {
  const { pushCost } = rulesOf(game);
  if (pushCost === "darknessPoint" && npc) return [say("Price.darknessSpent")];
  if (pushCost === "stress" && stressGain !== 1) {
    return [say("Price.moreStress", { count: stressGain })];
  }
  if (faith <= 1) return [{ warning: faith === 1 ? "lastFaith" : "noFaith" }];
  const usual = pushPrice(game);
  return usual ? [usual] : [];
}
