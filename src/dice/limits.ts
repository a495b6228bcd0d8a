import { Refusal } from "../refusal.ts";
import { placeOf, type Formula, type Place } from "./formula.ts";

/** Dice × faces. Plain dice of one size have a fast recurrence, so they may go further. */
const MAX_PLAIN_SIZE = 20_000;
const MAX_SIZE = 2_000;
const MAX_TOTALS = 100_000;
/** About a second. Only dropping from both ends of very many dice, or long chains of rerolls, get here. */
const MAX_WORK = 2.5e8;
const MAX_BITS = 5_000;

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
  let furthest = 0;
  let least = constant;
  let most = constant;
  for (const { lowest, highest, multiplier } of reaches) {
    span += (highest - lowest) * Math.abs(multiplier);
    product *= highest - lowest + 1;
    const [from, to] = [lowest * multiplier, highest * multiplier];
    // Terms are added in any order, so no partial sum may be too large either.
    furthest += Math.max(Math.abs(from), Math.abs(to));
    least += Math.min(from, to);
    most += Math.max(from, to);
    if (Math.max(furthest, span - 1, -least, most, highest) > Number.MAX_SAFE_INTEGER) {
      throw new Refusal("formulaTotalTooLarge", { limit: Number.MAX_SAFE_INTEGER });
    }
  }
  if (Math.min(span, product) > MAX_TOTALS) {
    throw new Refusal("formulaTooManyTotals", { limit: MAX_TOTALS });
  }
}

/** What a term with modifiers will cost: steps of counting, and the length of its weights. */
export interface Effort extends Place {
  readonly work: number;
  readonly bits: number;
}

export function requireLittleWork(terms: readonly { effort?: Effort }[]): void {
  let work = 0;
  let bits = 0;
  for (const { effort } of terms) {
    if (!effort) continue;
    work += effort.work * Math.max(1, effort.bits / 500);
    bits += effort.bits;
    if (work > MAX_WORK || bits > MAX_BITS) throw new Refusal("formulaTooSlow", placeOf(effort));
  }
}
