import { compareRolls } from "../../dice/compare.ts";
import {
  countTotals,
  isCountedWithin,
  possibleTotals,
  QUICK,
  type Request,
} from "../../dice/distribution.ts";
import { parseFormula } from "../../dice/parse.ts";
import { covering, rollChance, type RolledFormula } from "../../dice/roll-chance.ts";
import { scoreChances, spanOf, type ScoreTable } from "../../dice/scores.ts";
import { attempt } from "../../refusal.ts";
import { isQuick } from "../../systems/check.ts";
import { poolOddsOfEach, type PoolOptions } from "../../year-zero/odds.ts";
import { LENGTHY_POOL_WORK, poolWork } from "../../year-zero/work.ts";

/** A journal or a chat log waits for its lines, so none may take more than a quarter of a second. */
const MOST_WORK_IN_LINE = 2.5e8;
/** Past this many totals, setting rolls against each other would hold the page by itself. */
const MANY_TOTALS = 2000;
/** Each cell of a table of scores adds up all the totals of its roll. */
const MANY_CELLS = 300;

/** Whether counting takes more than `work`. A formula that will be refused is refused at once. */
function takesMore({ formula, covering }: Request, work: number): boolean {
  return attempt(() => isCountedWithin(work, parseFormula(formula), covering)) === false;
}

const isQuickFormula = (request: Request) => !takesMore(request, QUICK);

export const DICE_JOBS = {
  countTotals: { run: countTotals, isQuick: isQuickFormula },
  /** Exploding dice must be tried to find this out. */
  isLengthyInLine: {
    run: (all: readonly Request[]) => all.some((each) => takesMore(each, MOST_WORK_IN_LINE)),
    isQuick: (all: readonly Request[]) => all.every(isQuickFormula),
  },
  compareRolls: { run: compareRolls, isQuick: isQuickComparison },
  scoreChances: {
    run: scoreChances,
    // Exploding dice must be counted up to the highest score, as in a comparison with that number.
    isQuick: ({ formulas, scores }: ScoreTable) =>
      formulas.length * scores.length <= MANY_CELLS &&
      isQuickComparison([...formulas, ...spanOf(scores).map(String)]),
  },
  poolOddsOfEach: {
    run: poolOddsOfEach,
    isQuick: (pools: readonly PoolOptions[]) =>
      pools.reduce((sum, pool) => sum + poolWork(pool), 0) <= LENGTHY_POOL_WORK,
  },
  rollChance: { run: rollChance, isQuick: isQuickRoll },
};

/** A roll that will be refused is quick, as the refusal comes at once. */
export function isQuickRoll(roll: RolledFormula): boolean {
  return attempt(() => isQuick(roll.formula, covering(roll))) !== false;
}

function isQuickComparison(formulas: readonly string[]): boolean {
  if (formulas.some((formula) => takesMore({ formula }, QUICK / formulas.length))) return false;
  const totals = formulas.map(possibleTotals);
  const furthest = Math.max(
    ...totals.flatMap((all) => [all?.[0], all?.at(-1)]).map((at) => Math.abs(at ?? 0)),
  );
  // Dice that may explode are counted as far as the other rolls reach.
  return totals.every((all) => (all?.length ?? 10 * furthest) <= MANY_TOTALS);
}
