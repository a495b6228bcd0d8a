export type Comparison = ">=" | ">" | "<=" | "<" | "=";

/** A piece of what was typed, for a refusal to point at. Positions count from 1. */
export interface Place {
  readonly text: string;
  readonly position: number;
}

export interface Condition {
  readonly comparison: Comparison;
  readonly target: number;
}

export type Keep = Place & { readonly name: "kh" | "kl" | "dh" | "dl"; readonly number: number };

/** A modifier that throws more dice: a reroll or an explosion. */
export interface Rethrow extends Place, Condition {
  readonly name: "r" | "rr" | "x" | "xo";
  /** The most dice that it throws in the whole term, as the 2 of `x2>=9`. */
  readonly cap?: number;
}

export type Modifier =
  | Keep
  | Rethrow
  | (Place & { readonly name: "min" | "max" | "ms" | "c"; readonly number: number })
  | (Place & Condition & { readonly name: "cs" | "cf" | "df" | "sf" })
  | (Place & { readonly name: "even" | "odd" });

/** The target of a bare `x` while the number of faces has yet to be thrown, as in `1d(1d8)x`. */
export const HIGHEST_FACE = Infinity;

/** The most dice that Foundry throws in one term. */
export const MOST_IN_TERM = 999;

interface TermBase extends Place {
  /** How many times the term counts in its formula. */
  readonly multiplier: number;
}

/** Dice of one size, such as `4d6kh3`. */
export interface DiceTerm extends TermBase {
  readonly kind: "dice";
  readonly count: number;
  readonly faces: number;
  /** 1, or 0 for a coin, or -1 for a Fate die. */
  readonly lowestFace: number;
  readonly modifiers: readonly Modifier[];
}

/** Dice whose number or size is thrown first, such as `(1d3)d6`. */
export interface ComputedTerm extends Omit<DiceTerm, "kind" | "count" | "faces"> {
  readonly kind: "computed";
  readonly count: Formula;
  readonly faces: Formula;
}

/** `{1d8, 1d6}kh`: each entry's total is one result. */
export interface PoolTerm extends TermBase {
  readonly kind: "pool";
  readonly entries: readonly Formula[];
  readonly modifiers: readonly Modifier[];
}

export type Operator = "+" | "-" | "*" | "/" | "%";
export type FunctionName = "floor" | "ceil" | "round" | "trunc" | "abs" | "sign" | "min" | "max";

/** Arithmetic that cannot be multiplied out into a sum of whole numbers. */
export interface OperationTerm extends TermBase {
  readonly kind: "operation";
  readonly name: Operator | FunctionName;
  readonly operands: readonly Formula[];
}

export type Term = DiceTerm | ComputedTerm | PoolTerm | OperationTerm;

/** A sum, with its parentheses multiplied out. A term that may be a fraction is its only term. */
export interface Formula {
  readonly terms: readonly Term[];
  readonly constant: number;
}

/** The formulas that a term is made of. */
export function partsOf(term: Term): readonly Formula[] {
  if (term.kind === "computed") return [term.count, term.faces];
  if (term.kind === "dice") return [];
  return term.kind === "pool" ? term.entries : term.operands;
}

/** Every term, however deep. */
export function termsIn({ terms }: Formula, found: Term[] = []): Term[] {
  for (const term of terms) {
    found.push(term);
    for (const part of partsOf(term)) termsIn(part, found);
  }
  return found;
}

export function isKeep(modifier: Modifier): modifier is Keep {
  const { name } = modifier;
  return name === "kh" || name === "kl" || name === "dh" || name === "dl";
}

export function isRethrow(modifier: Modifier): modifier is Rethrow {
  return /^[rx]/.test(modifier.name);
}

export function explodes({ name }: Modifier): boolean {
  return name === "x" || name === "xo";
}

export function meets(value: number, { comparison, target }: Condition): boolean {
  switch (comparison) {
    case ">=":
      return value >= target;
    case ">":
      return value > target;
    case "<=":
      return value <= target;
    case "<":
      return value < target;
    case "=":
      return value === target;
  }
}

export function placeOf({ text, position }: Place): { text: string; position: number } {
  return { text, position };
}
