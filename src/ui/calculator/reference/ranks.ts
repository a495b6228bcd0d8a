import { isCountedWithin, QUICK } from "../../../dice/distribution.ts";
import { parseFormula } from "../../../dice/parse.ts";
import { splitComment, withoutFlavour } from "../../../dice/scanner.ts";
import { because, Refusal, refusalIn } from "../../../refusal.ts";
import { say } from "../../words.ts";
import { readRollText } from "../check/text.ts";
import { pattern } from "../odds-words.ts";

/** Replaces the word for a rank, unless it touches a digit: "2rank" at rank 3 is not 23. */
export function withRank(text: string, rank: string): string {
  const words = ["rank", say("Calculator.Ranks.Word")];
  return text.replace(pattern`(?<![\d.])${words}(?![\d.])`, rank);
}

/** The formula that is rolled at a rank. Refuses one that is past a limit, and names the rank. */
export function formulaAt(text: string, rank: number): string {
  const typed = withoutFlavour(splitComment(text)[0]).trim();
  const filled = withRank(typed, String(rank));
  if (filled === typed) throw new Refusal("rankMissing");
  try {
    const { formula, condition } = readRollText(filled);
    if (condition) throw new Refusal("rankWithTarget");
    // Called only for its refusals, which can name the rank here and not in the count itself.
    isCountedWithin(QUICK / 100, parseFormula(formula));
    return formula;
  } catch (error) {
    throw new Refusal("rankMistake", { rank, formula: filled, ...because(refusalIn(error)) });
  }
}

/** In addresses of 0.2.0, this was the reference table "checks", with a die of `faces` per rank. */
export function withRanksMoved(fields: URLSearchParams): URLSearchParams {
  const rankFormula = `(rank)d${fields.get("faces") ?? ""}`;
  fields.delete("faces");
  if (fields.get("table") !== "checks") return fields;
  const kept = [...fields].filter(([name]) => /^(odds|rank|score)/.test(name));
  return new URLSearchParams({ ...Object.fromEntries(kept), view: "ranks", rankFormula });
}
