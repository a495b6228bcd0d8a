import { toRatio, type Chance } from "../../dice/chance.ts";
import { chanceView } from "../numbers.ts";
import { say } from "../words.ts";

/** A bar drawn in words mode stands at its band's middle, or it would give the number away. */
const MIDDLES = {
  impossible: 0,
  veryUnlikely: 0.05,
  unlikely: 0.25,
  even: 0.5,
  likely: 0.75,
  veryLikely: 0.95,
  certain: 1,
};

function bandOf(chance: Chance): keyof typeof MIDDLES {
  const { numerator, denominator } = toRatio(chance);
  const tenths = numerator * 10n;
  if (numerator === 0n) return "impossible";
  if (tenths < denominator) return "veryUnlikely";
  if (tenths < 4n * denominator) return "unlikely";
  if (tenths <= 6n * denominator) return "even";
  if (tenths <= 9n * denominator) return "likely";
  return numerator === denominator ? "certain" : "veryLikely";
}

export function likelihood(chance: Chance): string {
  return say(`Readout.Likelihood.${bandOf(chance)}`);
}

export function roughValue(chance: Chance): number {
  return MIDDLES[bandOf(chance)];
}

/** For `readout/chance`: a number, or the word that the GM wants in its place. */
export function chanceOrWord(chance: Chance, words: boolean) {
  return words ? { word: likelihood(chance) } : { chance: chanceView(chance) };
}
