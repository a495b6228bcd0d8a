import type { Condition } from "../../../dice/formula.ts";
import { Refusal } from "../../../refusal.ts";
import { number } from "../../numbers.ts";
import { say } from "../../words.ts";
import { oddsWords, pattern } from "../odds-words.ts";

/** A run of totals with a chance of its own. Either end may be infinite. */
export interface Band {
  readonly low: number;
  readonly high: number;
  readonly name?: string;
  /** Where the band asks something else of the dice than the roll's total. */
  readonly formula?: string;
}

const MOST_BANDS = 12;
const BAND =
  /^(?:([<>]=?|[≤≥=])\s*)?([+-]?\d{1,15})(?:\s*(?:-|\.\.)\s*([+-]?\d{1,15})|\s*([+-]))?(?:\s+(\D.*))?$/s;
/** "10 or better", "7 until 9" and "12 - critical" are refused, not read as one total and a name. */
const IN_DOUBT = /^[+-]?\d+\s+(?:(?:or|and|-)\s+\p{L}|\S+\s+[+-]?\d+$)/iu;

/** Writes "6 or less, 7 to 9, 10 or more" as "6-, 7..9, 10+". */
export function withSigns(text: string): string {
  const { to, orLess, orMore } = oddsWords().band;
  const afterTotal = (words: string[]) => pattern`(?<=(?:^|[,;:])\s*[+-]?\d+)\s*${words}`;
  return text
    .replace(/[−–—]/g, "-")
    .replace(pattern`(?<=(?:^|[,;:])\s*[+-]?\d+)\s*${to}(?=\s*[+-]?\d)`, "..")
    .replace(afterTotal(orLess), "-")
    .replace(afterTotal(orMore), "+");
}

/** Reads "6- miss, 7-9, 10+". */
export function readBands(text: string): Band[] {
  const typed = text
    .split(/[,;]/)
    .map((band) => band.trim())
    .filter(Boolean);
  if (typed.length > MOST_BANDS) throw new Refusal("bandsTooMany", { limit: MOST_BANDS });
  return typed.map(readBand);
}

function readBand(text: string): Band {
  const signs = withSigns(text);
  const [, sign = "", first, last, open, name] = BAND.exec(signs) ?? [];
  if (first === undefined || (sign && (last ?? open)) || (!last && IN_DOUBT.test(signs))) {
    throw new Refusal("bandUnreadable", { text });
  }
  let low = open === "-" || /[<≤]/.test(sign) ? -Infinity : Number(first);
  let high = open === "+" || /[>≥]/.test(sign) ? Infinity : Number(last ?? first);
  if (sign === ">") low++;
  if (sign === "<") high--;
  if (low > high) throw new Refusal("bandUnreadable", { text });
  return { low, high, name };
}

const COMPARISON_KEYS = {
  ">=": "atLeast",
  ">": "above",
  "<=": "atMost",
  "<": "below",
  "=": "exactly",
};

/** "11 or more" */
export function conditionInWords({ comparison, target }: Condition): string {
  return say(`Calculator.Check.Target.${COMPARISON_KEYS[comparison]}`, { target: number(target) });
}

/** "6 or less", "7 to 9" */
export function rangeInWords(low: number, high = Infinity): string {
  if (low === -Infinity) return conditionInWords({ comparison: "<=", target: high });
  if (high === Infinity) return conditionInWords({ comparison: ">=", target: low });
  return low === high
    ? number(low)
    : say("Calculator.Check.Span", { from: number(low), to: number(high) });
}
