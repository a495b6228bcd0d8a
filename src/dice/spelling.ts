import { measure } from "./distribution.ts";
import type { Formula, Modifier, Term } from "./formula.ts";
import { parseFormula } from "./parse.ts";

/** A formula of exactly two plain dice, such as 2d6, 1d8+1d12+1 or 1d6*10+1d6. */
export interface TwoDice {
  /** The faces of each die. */
  readonly first: number;
  readonly second: number;
  /** The formula's total when the dice show `a` and `b`. */
  readonly total: (a: number, b: number) => number;
  /** The same formula with a second die of another size. */
  readonly withSecond: (faces: number) => string;
}

/**
 * The spelling to hand to Foundry's Roll: every number written out, and no parentheses or
 * flavour text. Refuses what `distribution` would refuse, without counting anything.
 */
export function spellFormula(text: string): string {
  const formula = parseFormula(text);
  measure(formula);
  return spell(formula);
}

/** Refuses text that is no formula. */
export function twoDice(formula: string): TwoDice | null {
  const { terms, constant } = parseFormula(formula);
  const plain = terms.every(
    (term) => term.modifiers.length === 0 && term.lowestFace === 1 && term.multiplier !== 0,
  );
  if (!plain || terms.reduce((dice, term) => dice + term.count, 0) !== 2) return null;
  const [first, second] = terms.flatMap((term) =>
    Array<Term>(term.count).fill({ ...term, count: 1 }),
  );
  if (!first || !second) return null;
  return {
    first: first.faces,
    second: second.faces,
    total: (a, b) => a * first.multiplier + b * second.multiplier + constant,
    withSecond: (faces) =>
      spell({ terms: faces === second.faces ? terms : [first, { ...second, faces }], constant }),
  };
}

function spell({ terms, constant }: Formula): string {
  const parts = terms.map(spellTerm);
  // Opening with the number spares Foundry a leading minus in `10-1d6`.
  if (parts.length === 0 || parts[0]?.startsWith("-")) parts.unshift(String(constant));
  else if (constant !== 0) parts.push(String(constant));
  return parts.join("+").replaceAll("+-", "-");
}

function spellTerm({ multiplier, count, faces, lowestFace, modifiers }: Term): string {
  const dice = `${count}d${lowestFace < 0 ? "F" : faces}${modifiers.map(spellModifier).join("")}`;
  const size = Math.abs(multiplier);
  return `${multiplier < 0 ? "-" : ""}${dice}${size === 1 ? "" : `*${size}`}`;
}

function spellModifier(modifier: Modifier): string {
  if ("number" in modifier) return `${modifier.name}${modifier.number}`;
  return `${modifier.name}${modifier.comparison}${modifier.target}`;
}
