import { parseFormula } from "../../../dice/parse.ts";
import { splitComment, withoutFlavour } from "../../../dice/scanner.ts";
import { attempt, Refusal } from "../../../refusal.ts";
import { readRollText, separateWords } from "../check/text.ts";
import { oddsWords, pattern } from "../odds-words.ts";

export const MEASURES = ["exactly", "atLeast", "atMost"] as const;
export type Measure = (typeof MEASURES)[number];
const MOST_ROLLS = 4;

/** Rolls to set side by side, as they are typed. Some may be blank. */
export interface ComparedRolls {
  readonly rolls: readonly string[];
  /** What the chart shows for each total. */
  readonly measure: Measure;
}

/** Begins a comparison even where "d8 vs d10" alone would be a contest of pools. */
export const compareWord = () => pattern`^\s*${oddsWords().compare}`;

/** Reads "2d6 vs 1d12 at least", or gives nothing: "1d20 vs 15" is a check. */
export function readComparison(text: string): ComparedRolls | undefined {
  const named = compareWord().test(text);
  let rest = splitComment(text)[0].replace(compareWord(), "");
  let measure: Measure = "exactly";
  for (const known of MEASURES) {
    const ending = pattern`[\s,:]+${oddsWords().measure[known]}\s*$`;
    if (ending.test(rest)) measure = known;
    rest = rest.replace(ending, "");
  }
  const bare = withoutFlavour(rest);
  const against = separateWords(oddsWords().against);
  // "compare 2d6, 1d12", where no comma can be part of a formula.
  const isList = named && bare.search(against) < 0 && !/[({]/.test(bare);
  const cuts = [...bare.matchAll(isList ? /,/g : against)];
  const starts = [0, ...cuts.map(({ 0: word, index }) => index + word.length)];
  const rolls = starts.map((start, at) => rest.slice(start, cuts[at]?.index).trim());
  if (!named && !rolls.slice(1).some(hasDice)) return undefined;
  if (rolls.length > MOST_ROLLS) throw new Refusal("compareTooMany", { limit: MOST_ROLLS });
  return { rolls, measure };
}

function hasDice(roll: string): boolean {
  const dice = attempt(() => parseFormula(readRollText(roll).formula).terms.length > 0);
  return dice instanceof Refusal ? /(?<!\p{L})[dwt]\d/iu.test(roll) : dice;
}
