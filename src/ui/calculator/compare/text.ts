import { parseFormula } from "../../../dice/parse.ts";
import { splitComment, withoutFlavour } from "../../../dice/scanner.ts";
import { attempt, Refusal } from "../../../refusal.ts";
import { separateWords, readRollText } from "../check/text.ts";
import { anyOf, oddsWords } from "../odds-words.ts";

export const MEASURES = ["exactly", "atLeast", "atMost"] as const;
export type Measure = (typeof MEASURES)[number];
const MOST_ROLLS = 4;

/** Rolls to set side by side, as they are typed. Some may be blank. */
export interface ComparedRolls {
  readonly rolls: readonly string[];
  /** What the chart shows for each total. */
  readonly measure: Measure;
}

const namedPattern = () => new RegExp(`^\\s*${anyOf(oddsWords().compare)}`, "iu");

/** "compare d8 vs d10" is no contest of pools, even in a game of step dice. */
export function isNamedComparison(text: string): boolean {
  return namedPattern().test(text);
}

/** Reads "2d6 vs 1d12 at least", or gives nothing: "1d20 vs 15" is a check. */
export function readComparison(text: string): ComparedRolls | undefined {
  let [rest] = splitComment(text);
  const named = namedPattern().exec(rest);
  rest = rest.slice(named?.[0].length);
  let measure: Measure = "exactly";
  for (const known of MEASURES) {
    const at = rest.search(new RegExp(`[\\s,:]+${anyOf(oddsWords().measure[known])}\\s*$`, "iu"));
    if (at >= 0) {
      measure = known;
      rest = rest.slice(0, at);
    }
  }
  const rolls: string[] = [];
  let from = 0;
  const bare = withoutFlavour(rest);
  const against = separateWords(oddsWords().against);
  // "compare 2d6, 1d12", where no comma can be part of a formula.
  const isList = named && bare.search(against) < 0 && !/[({]/.test(bare);
  for (const { 0: word, index } of bare.matchAll(isList ? /,/g : against)) {
    rolls.push(rest.slice(from, index).trim());
    from = index + word.length;
  }
  rolls.push(rest.slice(from).trim());
  if (!named && !rolls.slice(1).some(hasDice)) return undefined;
  if (rolls.length > MOST_ROLLS) throw new Refusal("compareTooMany", { limit: MOST_ROLLS });
  return { rolls, measure };
}

function hasDice(roll: string): boolean {
  const dice = attempt(() => parseFormula(readRollText(roll, false).formula).terms.length > 0);
  return dice instanceof Refusal ? /(?<!\p{L})[dwt]\d/iu.test(roll) : dice;
}
