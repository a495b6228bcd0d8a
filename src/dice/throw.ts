import { Refusal } from "../refusal.ts";
import { requireThrowable } from "./distribution.ts";
import {
  explodes,
  isKeep,
  meets,
  placeOf,
  type DiceTerm,
  type Formula,
  type Rethrow,
  type Term,
} from "./formula.ts";
import { requireFewDice, requireSafeTotal } from "./limits.ts";
import { calculate } from "./operations.ts";
import { parseFormula } from "./parse.ts";
import { dropsOf, poolRules, termRules, withSize, type Drops } from "./rules.ts";

interface ThrownDie {
  readonly faces: number;
  readonly face: number;
  /** False for a die that was dropped or rerolled. */
  readonly counts: boolean;
}

export interface Thrown {
  readonly total: number;
  /** In the formula's order. */
  readonly dice: readonly ThrownDie[];
}

/**
 * A host's dice. The total includes `modifier`. `again` is set when the throw before found no row,
 * so that nobody is asked to enter dice by hand over and over.
 */
export type Dice<Throw extends Thrown = Thrown> = (
  formula: string,
  how: { readonly modifier: number; readonly again: boolean },
) => Promise<Throw>;

/** A whole number from 0 up to, but not including, `count`, each as likely as the next. */
export type Chooser = (count: number) => number;

/** Turns 32 random bits into a fair choice. A remainder alone would favour the low numbers. */
export function fairChooser(bits: () => number): Chooser {
  return (count) => {
    const usable = 2 ** 32 - (2 ** 32 % count);
    for (;;) {
      const drawn = bits();
      if (drawn < usable) return drawn % count;
    }
  };
}

/** Dice for a host that has none. They throw any formula whose meaning is certain. */
export function ownDice(choose: Chooser): Dice {
  return (formula, { modifier }) => Promise.resolve(throwFormula(formula, choose, modifier));
}

/** Only dice that explode on nearly every face get this far. */
const MOST_THROWN = 100_000;

/** A large table that is nearly empty throws the same dice thousands of times. */
let last: { text: string; formula: Formula } | undefined;
/** Making them takes a step for each face. */
const rulesByTerm = new WeakMap<DiceTerm, ReturnType<typeof termRules>>();

export function throwFormula(text: string, choose: Chooser, modifier = 0): Thrown {
  if (last?.text !== text) {
    const formula = parseFormula(text);
    requireThrowable(formula);
    last = { text, formula };
  }
  const dice: Die[] = [];
  const total = throwSum(last.formula, choose, dice);
  requireSafeTotal(total);
  if (!Number.isInteger(total)) throw new Refusal("formulaFraction", { formula: text.trim() });
  return { total: total + modifier, dice };
}

interface Die extends ThrownDie {
  counts: boolean;
}

/** Adds the dice that it throws to `thrown`. */
function throwSum({ terms, constant }: Formula, choose: Chooser, thrown: Die[]): number {
  return terms.reduce(
    (sum, term) => sum + term.multiplier * throwTerm(term, choose, thrown),
    constant,
  );
}

function throwTerm(term: Term, choose: Chooser, thrown: Die[]): number {
  const totalOf = (formula: Formula) => throwSum(formula, choose, thrown);
  if (term.kind === "operation") return calculate(term.name, term.operands.map(totalOf), term);
  if (term.kind === "dice") return throwSame(term, choose, thrown);
  if (term.kind === "computed") {
    const dice = withSize(term, totalOf(term.count), totalOf(term.faces));
    requireFewDice({ terms: [dice], constant: 0 });
    return throwSame(dice, choose, thrown);
  }
  const { drops, counted } = poolRules(term);
  const results = term.entries.map((entry) => {
    const first = thrown.length;
    return { face: totalOf(entry), dice: thrown.slice(first) };
  });
  const out = dropped(results, drops);
  for (const die of out.flatMap(({ dice }) => dice)) die.counts = false;
  return results
    .filter((result) => !out.includes(result))
    .reduce((sum, { face }) => sum + (counted ? Number(meets(face, counted)) : face), 0);
}

function dropped<Result extends { face: number }>(
  results: readonly Result[],
  drops: Drops,
): Result[] {
  const rising = results.toSorted((a, b) => a.face - b.face);
  const falling = rising.slice(drops.lowest).sort((a, b) => b.face - a.face);
  return [...rising.slice(0, drops.lowest), ...falling.slice(0, drops.highest)];
}

function throwSame(term: DiceTerm, choose: Chooser, thrown: Die[]): number {
  const { count, faces, lowestFace } = term;
  const rules = rulesByTerm.get(term) ?? termRules(term);
  rulesByTerm.set(term, rules);
  const { steps, scores, margin } = rules;
  const first = thrown.length;
  const counting = () => thrown.slice(first).filter(({ counts }) => counts);
  const another = () => {
    if (thrown.length >= MOST_THROWN) {
      throw new Refusal("formulaThrowsTooMany", { ...placeOf(term), limit: MOST_THROWN });
    }
    const die = { faces, face: lowestFace + choose(faces), counts: true };
    thrown.push(die);
    return die;
  };
  for (let die = 0; die < count; die++) another();
  for (const step of steps) {
    const dice = counting();
    if (!isKeep(step)) rethrow(dice, step, another);
    else for (const die of dropped(dice, dropsOf([step], dice.length))) die.counts = false;
  }
  return counting().reduce((sum, { face }) => sum + (scores[face - lowestFace] ?? 0), 0) - margin;
}

function rethrow(dice: Die[], step: Rethrow, another: () => Die): void {
  let left = step.cap ?? Infinity;
  // The loop goes on through the dice that it adds.
  for (const die of dice) {
    if (!meets(die.face, step) || left-- <= 0) continue;
    die.counts = explodes(step);
    const added = another();
    if (step.name === "rr" || step.name === "x") dice.push(added);
  }
}
