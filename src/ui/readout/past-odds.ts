import { withAddedDieRerolled } from "../../year-zero/added-die.ts";
import { asPool, rulesOf } from "../../year-zero/games.ts";
import { poolOdds } from "../../year-zero/odds.ts";
import { isKept, isPanic, mayRelease } from "../../year-zero/rolled.ts";
import type { RolledDie } from "../../year-zero/rules.ts";
import { LENGTHY_POOL_WORK, poolWork } from "../../year-zero/work.ts";
import { panicOrMessUp } from "../games.ts";
import { say } from "../words.ts";
import type { Figure, ViewedRoll } from "./roll.ts";

/** The chance that a roll had, for a card that offers no push. */
export function pastOddsOf(roll: ViewedRoll) {
  const { game, dice, rerolled } = roll;
  // Where the card tells only of its last throw, the successes kept from before it are taken off.
  const need = rerolled ? Math.max(1, roll.need - (dice.length - rerolled)) : roll.need;
  const thrown = { game, need, dice: rerolled ? { base: rerolled } : firstPool(roll) };
  const { success, successes } = poolOdds(thrown);
  const name = `${rerolled ? "rerollHad" : "had"}${need === 1 ? "" : "Reach"}`;
  const figures: Figure[] = [{ name, chance: success, data: { need } }];
  const pushed = { ...thrown, extraDice: roll.prayerDice, push: "when-short" } as const;
  // Only a pool far larger than any character's is lengthy, and a chat log cannot wait for it.
  if (roll.pushes > 0 && !rerolled && poolWork(pushed) <= 4 * LENGTHY_POOL_WORK) {
    const odds = roll.addedDieRerolled ? withAddedDieRerolled(poolOdds, pushed) : poolOdds(pushed);
    figures.push({ name: "withPush", chance: odds.success });
  }
  const chart = rerolled ? "Reroll" : "FirstThrow";
  return { lead: say(`Readout.NoPush.${reasonOf(roll)}`), figures, need, successes, chart };
}

function reasonOf({ game, dice, pushes, superseded }: ViewedRoll): string {
  if (superseded) return "superseded";
  if (pushes > 0) return "pushed";
  if (dice.some((die) => isPanic(game, die))) return panicOrMessUp(game);
  const locked = (die: RolledDie) => isKept(game, die) && !mayRelease(game, die);
  return dice.every(locked) ? "locked" : "barred";
}

/** The dice on the table, less those that pushes added. */
function firstPool({ game, dice, pushes, prayerDice = 0 }: ViewedRoll) {
  const pool = asPool(dice);
  const { pushAdds } = rulesOf(game);
  if (pushAdds) pool[pushAdds]?.splice(0, pushes);
  pool.base?.splice(0, prayerDice);
  return pool;
}
