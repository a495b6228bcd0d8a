import { Refusal } from "../refusal.ts";
import { placeOf, termsIn, type DiceTerm, type Formula, type Place } from "./formula.ts";

/** Dice × faces. Plain dice of one size have a fast recurrence, so they may go further. */
const MAX_PLAIN_SIZE = 20_000;
export const MAX_SIZE = 2_000;
const MAX_TOTALS = 100_000;
/** Rough nanoseconds: a count of several seconds. */
const MAX_WORK = 5e9;

export interface Size {
  readonly term: DiceTerm;
  /** The least and the most that the dice can add up to, before the term's multiplier. */
  readonly lowest: number;
  readonly highest: number;
  /** The length of each of the term's weights. */
  readonly bits: number;
  /** Roughly the nanoseconds that the term takes to count. */
  readonly work: number;
}

export function requireFewDice(formula: Formula): void {
  const terms = termsIn(formula);
  const [first] = terms;
  const plain = terms.length === 1 && first?.kind === "dice" && first.modifiers.length === 0;
  const limit = plain ? MAX_PLAIN_SIZE : MAX_SIZE;
  let size = 0;
  for (const term of terms) {
    if (term.kind === "dice") size += Math.max(1, term.count) * term.faces;
    if (size > limit) throw new Refusal("formulaTooManyDice", { ...placeOf(term), limit });
  }
}

export function requireFewTotals(totals: number): void {
  if (totals > MAX_TOTALS) throw new Refusal("formulaTooManyTotals", { limit: MAX_TOTALS });
}

export function requireSafeTotal(total: number): void {
  if (Math.abs(total) <= Number.MAX_SAFE_INTEGER) return;
  throw new Refusal("formulaTotalTooLarge", { limit: Number.MAX_SAFE_INTEGER });
}

/** Call it before each step with the step's cost, in rough nanoseconds. It may refuse. */
export type Spend = (work: number) => void;

/** The work that one count may do. Past it, the term that is being counted is refused. */
export class Budget {
  spent = 0;

  constructor(private readonly most = MAX_WORK) {}

  for(place: Place): Spend {
    return (work) => {
      this.spent += work;
      if (!(this.spent <= this.most)) throw new Refusal("formulaTooSlow", placeOf(place));
    };
  }
}

/** What it costs to multiply two weights of this length and add the product to a third. */
export function productWork(bits: number): number {
  return 120 + bits / 3 + bits ** 2 / 4000;
}

export function bitsOf(number: bigint): number {
  return 4 * number.toString(16).length;
}

/** At most how many different totals there are. Refuses too many, and any too large. */
function totalsAtMost(sizes: readonly Size[], constant: number): number {
  let span = 1;
  let product = 1;
  let furthest = 0;
  let least = constant;
  let most = constant;
  for (const { lowest, highest, term } of sizes) {
    const { multiplier } = term;
    span += (highest - lowest) * Math.abs(multiplier);
    product *= highest - lowest + 1;
    const from = lowest * multiplier;
    const to = highest * multiplier;
    // Terms are added in any order, so no partial sum may be too large either.
    furthest += Math.max(Math.abs(from), Math.abs(to));
    least += Math.min(from, to);
    most += Math.max(from, to);
    requireSafeTotal(Math.max(furthest, span - 1, -least, most, highest));
  }
  const totals = Math.min(span, product);
  requireFewTotals(totals);
  return totals;
}

/** Pays in advance for counting these terms and adding them up. */
export function spendOn(sizes: readonly Size[], constant: number, budget: Budget): void {
  const totals = totalsAtMost(sizes, constant);
  for (const { term, work, bits } of sizes) {
    budget.for(term)(work + (sizes.length > 1 ? totals * (12 * bits + 400) : 0));
  }
}
