import { readCheck } from "../../../dice/check.ts";
import { withoutFlavour } from "../../../dice/scanner.ts";
import { Refusal } from "../../../refusal.ts";
import { oddsWords, pattern } from "../odds-words.ts";

// Players' phrases are rewritten in a formula's own signs. Spaces fill what is left of a phrase,
// so that a refusal's position fits the text as typed.

/**
 * Puts `sign` in place of each match outside flavour text, and drops a comma before it. What the
 * pattern's first group matched stays, after the sign.
 */
export function overwrite(text: string, phrase: RegExp, sign = ""): string {
  const matches = [...withoutFlavour(text).matchAll(phrase)];
  for (const { 0: found, 1: kept = "", index } of matches.reverse()) {
    const before = text.slice(0, index).replace(/,(?=\s*$)/, " ");
    text = before + (sign + kept).padEnd(found.length) + text.slice(index + found.length);
  }
  return text;
}

/** Writes "dc 15", "vs DC: 15", "at least 15", "15+" and "15 or more" as ">= 15". */
export function withComparison(text: string): string {
  const { target, against, measure, band } = oddsWords();
  // A number that stands apart from the formula, with one of these words after it and no more
  // arithmetic. That leaves out the 5 of "1d20 + 5 +" and the 10 of "dc 10 + 5".
  const numberThen = (words: string[]) =>
    pattern`(?<=[\p{L}\d%)}:.!][\s,]+)(\d+)\s*${words}(?=[\s,]*$|[\s,]+\p{L}+(?:\s|$))`;
  const before = (words: string[]) => pattern`[\s,]${words}\s*:?`;
  const leads = [...target, ...against];
  const steps: [RegExp, string][] = [
    // The space before a sign keeps it from touching a modifier.
    [numberThen(["+", ...band.orMore]), " >="],
    [numberThen(["-", "−", "–", ...band.orLess]), " <="],
    [before(measure.atLeast), " >="],
    [before(measure.atMost), " <="],
    // "vs DC 15" and "vs 15+" announce their target twice.
    [pattern`[\s,]${leads}:?(?=\s*(?:[<>]|${target}))`, ""],
    [before(leads), " >="],
    [before(measure.exactly), " ="],
  ];
  return steps.reduce((rest, [phrase, sign]) => overwrite(rest, phrase, sign), text);
}

/** Writes "4d6+1 drop lowest" as "4d6dl1+1", and "5d6 keep the 3 highest" as "5d6kh3". */
export function withKeepOrDrop(text: string): string {
  const { keep, drop, highest, lowest, dice, filler } = oddsWords();
  // [and] keep|drop [3] [dice] highest|lowest [3] [dice]. Without an end, it matches to be refused.
  const phrase = pattern`[\s,](?:${filler}\s+)?(?:(${keep})|${drop})\s*(\d+)?\s*(?:${dice}\s*)?(?:(${highest})|(${lowest}))?(?:\s*(\d+))?(?:\s*${dice})?`;
  for (const found of withoutFlavour(text).matchAll(phrase)) {
    // The count may stand on either side: "keep 3 highest" or "keep highest 3".
    const [typed, keeps, countBefore, high, low, countAfter] = found;
    const roll = text.slice(0, found.index).replace(/,\s*$/, "");
    const [term, otherTerm] = readCheck(roll).parsed.terms;
    const hasOneTerm = term && !otherTerm && term.kind !== "operation";
    if (!hasOneTerm || !(high ?? low) || (countBefore && countAfter)) {
      throw new Refusal("keepUnclear", { text: typed.trim() });
    }
    const modifier = `${keeps ? "k" : "d"}${high ? "h" : "l"}${countBefore ?? countAfter ?? 1}`;
    const termEnd = term.position - 1 + term.text.length;
    const modified = roll.slice(0, termEnd) + modifier + roll.slice(termEnd);
    const phraseEnd = found.index + typed.length;
    text = modified.padEnd(phraseEnd) + text.slice(phraseEnd);
  }
  return text;
}
