import type { Chance } from "../../dice/chance.ts";
import { attempt, Refusal } from "../../refusal.ts";
import type { Check } from "../../systems/check.ts";
import type { PlannedCheck, PlannedPool } from "../../systems/dialog.ts";
import { poolOdds } from "../../year-zero/odds.ts";
import { LENGTHY_POOL_WORK, poolWork } from "../../year-zero/work.ts";
import { opponentPool } from "../calculator/pool/text.ts";
import { number } from "../numbers.ts";
import { explain, say } from "../words.ts";
import { openedCheck } from "./check.ts";
import type { Line } from "./line.ts";
import { openedRoll } from "./opened.ts";
import { withChoices, type Choices, type Figure } from "./roll.ts";

/** A roll that is about to be made, as one user may know it. */
export type Planned =
  { readonly pool: PlannedPool } | { readonly check: Check & Pick<PlannedCheck, "against"> };

/** The line above a dialog's buttons, and what it opens to. */
export function plannedView(planned: Planned, choices: Choices, words: boolean) {
  if ("pool" in planned) {
    const { pool } = planned;
    const counted = attempt(() => poolLine(pool, choices));
    // No dice, too many, or a mistyped opponent: the reason stands in place of numbers.
    const line = counted instanceof Refusal ? { lead: explain(counted), parts: [] } : counted;
    const roll = withChoices({ need: 1, ...pool, dice: [], pushes: 0, pushable: false }, choices);
    return { line, opened: choices.open && openedRoll(roll, line, words) };
  }
  const { totals, odds: known } = planned.check;
  const odds = oddsOf(planned.check, choices);
  const own = odds
    ? say("Readout.Check.OwnTarget", { target: number(Number(choices.target)) })
    : say("Readout.Check.TargetWanted");
  const line = { lead: known ? "" : own, parts: odds?.results ?? [] };
  // The field for a target is inside, so without one it starts open.
  const opened = (choices.open ?? !known) && openedCheck({ totals, odds }, words);
  return { line, opened: opened && { ...opened, asksTarget: !known, target: choices.target } };
}

/** For the button that makes this roll. */
export function plannedChance(planned: Planned, choices: Choices): Chance | undefined {
  if ("pool" in planned) return poolOdds(poolOptions(planned.pool, choices)).success;
  return oddsOf(planned.check, choices)?.success;
}

function oddsOf(
  { odds, against }: Check & Pick<PlannedCheck, "against">,
  { target = "" }: Choices,
) {
  return odds ?? (/^[+-]?\d{1,6}$/.test(target.trim()) ? against(Number(target)) : undefined);
}

function poolOptions({ game, dice, need = 1 }: PlannedPool, choices: Choices) {
  return {
    game,
    dice,
    need: Math.max(need, choices.need ?? 1),
    against: opponentPool(choices.against, game),
  };
}

function poolLine(pool: PlannedPool, choices: Choices): Line {
  const options = poolOptions(pool, choices);
  const { need, against } = options;
  const { success, successes } = poolOdds(options);
  const alone = need === 1 ? "succeed" : "reach";
  const figures: Figure[] = [
    { name: against ? "winPlanned" : alone, chance: success, data: { need } },
  ];
  const pushed = { ...options, push: "when-short" } as const;
  // Only a pool far larger than any character's is lengthy, and typing cannot wait for it.
  if (pool.pushable && poolWork(pushed) <= LENGTHY_POOL_WORK) {
    figures.push({ name: "withPush", chance: poolOdds(pushed).success });
  }
  return { lead: "", parts: figures, past: { lead: "", figures, need, successes } };
}
