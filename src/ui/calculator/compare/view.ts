import { chanceOf, isPossible, NEVER } from "../../../dice/chance.ts";
import { meanAndDeviation } from "../../../dice/compare.ts";
import { possibleTotals, QUICK } from "../../../dice/distribution.ts";
import { splitComment } from "../../../dice/scanner.ts";
import type { Totals } from "../../../dice/totals.ts";
import { attempt, because, Refusal } from "../../../refusal.ts";
import { chanceView, number, percent } from "../../numbers.ts";
import { say, sayList } from "../../words.ts";
import { counted } from "../../worker/counts.ts";
import { readRollText } from "../check/text.ts";
import { MEASURES, MOST_ROLLS, type ComparedRolls, type Measure } from "./text.ts";
import { binsOf, drawnTotals, labelEvery, spanInWords, type Bin } from "../check/curve.ts";
import { choiceView } from "../../fields.ts";
import { isLengthyFormula, requireCountable } from "../check/lengthy.ts";
import { withoutBrackets } from "../check/totals.ts";

/** Bars in all, however many rolls share them. */
const MOST_BARS = 128;
/** Past this many totals, the duels alone are felt. */
const MANY_TOTALS = 2000;

export function compareForm(form: string, { rolls, measure }: ComparedRolls) {
  const choice = {
    field: "measure",
    label: say("Calculator.Compare.Chart"),
    value: measure,
    among: MEASURES,
  };
  return {
    rolls: Array.from({ length: MOST_ROLLS }, (_, at) => ({
      at,
      label: say("Calculator.Compare.Roll", { number: at + 1 }),
      text: rolls[at] ?? "",
    })),
    measure: choiceView(form, choice, (value) => say(`Calculator.Compare.Measure.${value}`)),
  };
}

/** The rolls that are filled in, each with its place. A refusal says which roll it is about. */
export function formulasOf({ rolls }: ComparedRolls): { at: number; formula: string }[] {
  return rolls.flatMap((text, at) => {
    if (!text.trim()) return [];
    const formula = attempt(() => {
      const roll = readRollText(splitComment(text)[0], false);
      if (roll.condition) throw new Refusal("compareWithTarget");
      requireCountable(roll.formula);
      return roll.formula.trim();
    });
    if (!(formula instanceof Refusal)) return { at, formula };
    throw new Refusal("compareMistake", { number: at + 1, ...because(formula) });
  });
}

export function compareView(comparison: ComparedRolls) {
  const asked = formulasOf(comparison);
  if (asked.length === 0) throw new Refusal("compareEmpty");
  const formulas = asked.map(({ formula }) => formula);
  const { rolls, duels } = counted("compareRolls", formulas, () => isLengthyTogether(formulas));
  const named = asked.map(({ at, formula }) => ({ at, formula: withoutBrackets(formula) }));
  const names = named.map(({ formula }) => formula);
  const measure = say(`Calculator.Compare.Measure.${comparison.measure}`);
  const pairs = duels.map(({ first, second, chances }) => ({
    name: say("Calculator.Compare.Against", { first: names[first], second: names[second] }),
    chances:
      chances && [chances.higher, chances.tie, chances.lower].map((chance) => chanceView(chance)),
  }));
  const [pair] = pairs;
  return {
    rolls: rolls.map((totals, index) => {
      const { mean, deviation } = meanAndDeviation(totals);
      return { ...named[index], mean: number(mean), deviation: number(deviation) };
    }),
    pairs,
    /** The chance that the first roll beats the second. */
    lead: pair?.chances && {
      label: say("Calculator.Compare.Beats", { first: names[0], second: names[1] }),
      sentence: say("Calculator.Compare.ThatBeats", { first: names[0], second: names[1] }),
      chance: pair.chances[0],
    },
    ...chartView(rolls, named, comparison.measure),
    measure,
    chartLabel: say("Calculator.Compare.ChartLabel", { rolls: sayList(names), measure }),
  };
}

function isLengthyTogether(formulas: readonly string[]): boolean {
  if (formulas.some((formula) => isLengthyFormula(formula, QUICK / MOST_ROLLS))) return true;
  const totals = formulas.map(possibleTotals);
  const furthest = Math.max(
    ...totals.flatMap((all) => [all?.[0], all?.at(-1)]).map((at) => Math.abs(at ?? 0)),
  );
  // Dice that may explode are counted as far as the other rolls reach.
  return totals.some((all) => (all?.length ?? 10 * furthest) > MANY_TOTALS);
}

function chartView(
  rolls: readonly Totals[],
  named: readonly { at: number; formula: string }[],
  measure: Measure,
) {
  const drawn = [...new Set(rolls.flatMap((totals) => drawnTotals(totals).map(([at]) => at)))].sort(
    (a, b) => a - b,
  );
  const bins = binsOf(drawn, null, Math.floor(MOST_BARS / Math.max(2, rolls.length)));
  const series = rolls.map((totals) => chancesIn(bins, totals, measure));
  const tallest = series.flat().reduce((a, b) => (b.value > a.value ? b : a));
  const every = labelEvery(bins.length);
  const columns = bins.map((bin, index) => {
    const edge = measure === "atMost" ? bin.to : bin.from;
    const totals =
      measure === "exactly"
        ? spanInWords(bin)
        : say(`Calculator.Check.Target.${measure}`, { target: number(edge) });
    return {
      totals,
      label: index % every === 0 ? number(edge) : "",
      bars: series.map((chances, roll) => {
        const chance = chances[index] ?? NEVER;
        return {
          ...named[roll],
          percent: percent(chance),
          possible: isPossible(chance),
          height: ((100 * chance.value) / tallest.value).toFixed(1),
        };
      }),
    };
  });
  return { columns, top: percent(tallest, 0), grouped: bins.some(({ span }) => span > 1) };
}

/** One pass through the totals, which may be many. */
function chancesIn(bins: readonly Bin[], { weights, total, below }: Totals, measure: Measure) {
  const totals = [...weights];
  let next = 0;
  let passed = below?.ways ?? 0n;
  const waysBelow = (limit: number) => {
    for (let entry; (entry = totals[next]) && entry[0] < limit; next++) passed += entry[1];
    return passed;
  };
  return bins.map(({ from, to }) => {
    const before = waysBelow(from);
    const upTo = waysBelow(to + 1);
    return chanceOf(
      { exactly: upTo - before, atLeast: total - before, atMost: upTo }[measure],
      total,
    );
  });
}
