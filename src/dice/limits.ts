import { Refusal } from "../refusal.ts";
import { placeOf, type Formula } from "./formula.ts";

/** Dice × faces. Plain dice of one size have a fast recurrence, so they may go further. */
const MAX_PLAIN_SIZE = 20_000;
const MAX_SIZE = 2_000;
const MAX_TOTALS = 100_000;

/** The least and the most that a term's dice can add up to, before its multiplier. */
export interface Reach {
  readonly lowest: number;
  readonly highest: number;
  readonly multiplier: number;
}

export function requireFewDice({ terms }: Formula): void {
  const plain = terms.length === 1 && terms[0]?.modifiers.length === 0;
  const limit = plain ? MAX_PLAIN_SIZE : MAX_SIZE;
  let size = 0;
  for (const term of terms) {
    size += Math.max(1, term.count) * term.faces;
    if (size > limit) throw new Refusal("formulaTooManyDice", { ...placeOf(term), limit });
  }
}

export function requireFewTotals(reaches: readonly Reach[], constant: number): void {
  let span = 1;
  let product = 1;
  let least = constant;
  let most = constant;
  for (const { lowest, highest, multiplier } of reaches) {
    span += (highest - lowest) * Math.abs(multiplier);
    product *= highest - lowest + 1;
    const [from, to] = [lowest * multiplier, highest * multiplier];
    least += Math.min(from, to);
    most += Math.max(from, to);
    const largest = Math.max(Math.abs(from), Math.abs(to), -least, most, highest);
    if (largest > Number.MAX_SAFE_INTEGER) {
      throw new Refusal("formulaTotalTooLarge", { limit: Number.MAX_SAFE_INTEGER });
    }
  }
  if (Math.min(span, product) > MAX_TOTALS) {
    throw new Refusal("formulaTooManyTotals", { limit: MAX_TOTALS });
  }
}
