import { Refusal } from "../refusal.ts";
import { placeOf, type Formula, type Term } from "./formula.ts";

/** Dice × faces. Plain dice of one size have a fast recurrence, so they may go further. */
const MAX_PLAIN_SIZE = 20_000;
const MAX_SIZE = 2_000;
const MAX_TOTALS = 100_000;
/** Only rerolls heaped on a keep of very many dice, or on a very wide sum, get here. */
const MAX_WORK = 5e9;

export interface Size {
  readonly term: Term;
  /** The least and the most that the dice can add up to, before the term's multiplier. */
  readonly lowest: number;
  readonly highest: number;
  /** The length of the term's weights. */
  readonly bits: number;
  /** Roughly the nanoseconds that the term takes to count. */
  readonly work: number;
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

/** At most how many different totals there are. Refuses too many, and any too large. */
export function totalsAtMost(sizes: readonly Size[], constant: number): number {
  let span = 1;
  let product = 1;
  let furthest = 0;
  let least = constant;
  let most = constant;
  for (const { lowest, highest, term } of sizes) {
    const { multiplier } = term;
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
  const totals = Math.min(span, product);
  if (totals > MAX_TOTALS) throw new Refusal("formulaTooManyTotals", { limit: MAX_TOTALS });
  return totals;
}

/** Roughly the nanoseconds that counting will take. Refuses what would take several seconds. */
export function workOf(sizes: readonly Size[], totals: number): number {
  let all = 0;
  for (const { term, work, bits } of sizes) {
    all += work + (sizes.length > 1 ? totals * (12 * bits + 400) : 0);
    if (all > MAX_WORK) throw new Refusal("formulaTooSlow", placeOf(term));
  }
  return all;
}
