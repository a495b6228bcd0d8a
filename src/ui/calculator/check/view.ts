import { chanceOf } from "../../../dice/chance.ts";
import { checkMeant, comparisonChance } from "../../../dice/check.ts";
import { meanAndDeviation } from "../../../dice/compare.ts";
import { countTotals } from "../../../dice/distribution.ts";
import { meets } from "../../../dice/formula.ts";
import { endsOf, waysBetween, type Totals } from "../../../dice/totals.ts";
import { chanceView, number } from "../../numbers.ts";
import { say } from "../../words.ts";
import { conditionInWords, rangeInWords } from "./bands.ts";
import { barLength, curveView } from "./curve.ts";
import type { CountedCheck } from "./totals.ts";

/** On a chat card, square brackets could make a link or an inline roll out of what a user typed. */
export function withoutBrackets(typed: string): string {
  return typed.replaceAll("[", " (").replaceAll("]", ")");
}

export function checkView(check: CountedCheck) {
  const { condition, bands, totals, game } = check;
  const formula = withoutBrackets(check.formula);
  const spread = spreadInWords(totals);
  return {
    formula,
    headline: condition && {
      chance: chanceView(comparisonChance(totals, condition.comparison, condition.target)),
      text: game
        ? say("Calculator.Check.ToSucceed", { game })
        : say("Calculator.Check.ToRoll", { target: conditionInWords(condition), formula }),
    },
    /** What whoever typed `1d8x>=4` had in mind. */
    meant: !condition && bands.length === 0 && checkMeant(check.formula),
    spread,
    bands: bandsView(check),
    counted: game && say("Calculator.Check.CountedAs", { formula }),
    curve: curveView(totals, condition),
    curveLabel: say("Calculator.Check.Curve", { formula, spread }),
  };
}

function spreadInWords(totals: Totals): string {
  const [lowest, highest] = endsOf(totals).map(number);
  const bounded = totals.below ? "SpreadDownward" : "Spread";
  const unbounded = totals.below ? "SpreadEndless" : "SpreadUpward";
  return say(`Calculator.Check.${totals.above ? unbounded : bounded}`, {
    lowest,
    highest,
    average: number(meanAndDeviation(totals).mean),
  });
}

function bandsView({ bands, totals, game, condition }: CountedCheck) {
  const highest = totals.above ? Infinity : endsOf(totals)[1];
  return bands.map(({ name, formula, low, high }) => {
    // Only a preset gives a band a formula, and that has few dice.
    const own = formula ? countTotals({ formula }) : totals;
    const chance = chanceOf(waysBetween(own, low, high), own.total);
    // A preset's last band is open-ended even where its dice are not.
    const last = game && low > -Infinity ? Math.min(high, highest) : high;
    const range = formula || low > last ? "" : rangeInWords(low, last);
    return {
      name: name ? withoutBrackets(name) : range,
      range: name && range,
      chance: chanceView(chance),
      fails: game && condition && !formula && !meets(low, condition),
      width: barLength(chance.value),
    };
  });
}

const TARGET_OFFSET = { ">=": 0, ">": -1, "<=": 0, "<": 1 };

/**
 * The targets whose chances lie on either side of the wanted percentage, the nearer one first. They
 * keep the check's direction: a roll-under check gets roll-under scores.
 */
export function scoresView({ formula, condition, totals }: CountedCheck, wantedPercent: number) {
  const comparison = !condition || condition.comparison === "=" ? ">=" : condition.comparison;
  const rollsOver = comparison.startsWith(">");
  const wanted = BigInt(wantedPercent) * totals.total;
  let ways = (rollsOver ? totals.above : totals.below)?.ways ?? 0n;
  let pair: { target: number; ways: bigint; distance: bigint }[] = [];
  // From the hardest target to the easiest, so that the chance only grows.
  for (const [lastToSucceed, weight] of rollsOver
    ? [...totals.weights].reverse()
    : totals.weights) {
    ways += weight;
    const over = 100n * ways - wanted;
    const target = lastToSucceed + TARGET_OFFSET[comparison];
    pair = [{ target, ways, distance: over < 0n ? -over : over }, ...pair.slice(0, 1)];
    if (over >= 0n) break;
  }
  return pair
    .sort((a, b) => Number(a.distance - b.distance))
    .map(({ target, ways }) => ({
      check: `${formula} ${comparison} ${target}`,
      target: conditionInWords({ comparison, target }),
      chance: chanceView(chanceOf(ways, totals.total)),
    }));
}
