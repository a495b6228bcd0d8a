import { DICE } from "../design/calls.ts";

/** A count is never further than this many characters from its link. */
const LONGEST_CLAUSE = 200;
/** "[[1d4]]" or "2d6 + 1" */
const UNROLLED_DICE = new RegExp(String.raw`\[\[.*?\]\]|\b${DICE}`, "giu");
/** In "1,000", "1.000", "1'000" and "1 000" */
const THOUSANDS_MARK = /(?<=\d)[,.'\p{Zs}](?=\d{3}(?!\d))/gu;
/** "3", "(3)", "3x" or "3gp" */
const COUNT = /^\(?(-?\d+(?:\.\d+)?)(?:[x×):]|[gscep]p)*$/i;

/**
 * The count for a link that follows `text`: the nearest number among the last `words` of the
 * clause, or else 1. Dice that nobody has rolled count as 1.
 */
export function countBefore(text: string, words: number): number {
  const plain = text.slice(-LONGEST_CLAUSE).replace(UNROLLED_DICE, "1").replace(THOUSANDS_MARK, "");
  const clause = plain.split(/[,\n]/).at(-1) ?? "";
  const nearest = clause
    .split(/\s+/)
    .filter((word) => !["", "x", "×"].includes(word))
    .slice(-words)
    .findLast((word) => COUNT.test(word));
  return Math.floor(Number(nearest?.replace(COUNT, "$1") ?? 1));
}
