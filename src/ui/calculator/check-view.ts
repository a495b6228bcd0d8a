import { chanceOf } from "../../dice/chance.ts";
import { comparisonChance } from "../../dice/check.ts";
import type { Distribution } from "../../dice/distribution.ts";
import { chanceView, number } from "../numbers.ts";
import { say } from "../words.ts";
import { curveView } from "./curve.ts";
import { scoresNear } from "./scores.ts";
import { conditionInWords, type TypedCheck } from "./typed-check.ts";

export function checkView({ formula: typed, condition, totals }: TypedCheck) {
  // On a chat card, square brackets could make a link or an inline roll out of a die's flavour.
  const formula = typed.replaceAll("[", " (").replaceAll("]", ")");
  const range = [...totals.weights.keys()];
  const spread = say("Calculator.Check.Spread", {
    lowest: number(range[0] ?? 0),
    highest: number(range.at(-1) ?? 0),
    average: number(averageOf(totals)),
  });
  const outcome = condition && {
    chance: chanceView(comparisonChance(totals, condition.comparison, condition.target)),
    target: say("Calculator.Check.ToRoll", { target: conditionInWords(condition), formula }),
  };
  const curve = curveView(totals, condition);
  return { outcome, spread, curve, curveLabel: say("Calculator.Check.Curve", { formula, spread }) };
}

/** The reverse question keeps the check's direction: a roll-under check gets roll-under scores. */
export function scoresView({ formula, condition, totals }: TypedCheck, wantedPercent: number) {
  const comparison = !condition || condition.comparison === "=" ? ">=" : condition.comparison;
  return scoresNear(totals, comparison, wantedPercent).map(({ target, chance }, index) => ({
    check: `${formula} ${comparison} ${target}`,
    target: conditionInWords({ comparison, target }),
    chance: chanceView(chance),
    nearest: index === 0,
  }));
}

function averageOf({ weights, total }: Distribution): number {
  let sum = 0n;
  for (const [at, ways] of weights) sum += BigInt(at) * ways;
  return sum < 0n ? -chanceOf(-sum, total).value : chanceOf(sum, total).value;
}
