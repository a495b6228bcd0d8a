import { comparisonChance } from "./check.ts";
import { totalsOfParsed } from "./distribution.ts";
import { Budget } from "./limits.ts";
import { parseFormula } from "./parse.ts";
import { stage } from "./progress.ts";

export interface ScoreTable {
  readonly formulas: readonly string[];
  readonly scores: readonly number[];
}

export const spanOf = (scores: readonly number[]) =>
  [Math.min(...scores), Math.max(...scores)] as const;

/** For each score, each formula's chance to meet or beat it. All share the work of one count. */
export function scoreChances({ formulas, scores }: ScoreTable) {
  const budget = new Budget();
  const counted = formulas.map((formula, at, { length }) =>
    stage(at / length, (at + 1) / length, () =>
      totalsOfParsed(parseFormula(formula), spanOf(scores), budget),
    ),
  );
  return scores.map((score) => counted.map((totals) => comparisonChance(totals, ">=", score)));
}
