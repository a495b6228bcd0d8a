import { Refusal } from "../refusal.ts";
import { isCountedWithin, QUICK, totalsOfParsed } from "./distribution.ts";
import {
  HIGHEST_FACE,
  MOST_IN_TERM,
  termsIn,
  type DiceTerm,
  type Formula,
  type Modifier,
  type Term,
} from "./formula.ts";
import { isConstant, isOperator } from "./operations.ts";
import { parseFormula } from "./parse.ts";
import { endsOf } from "./totals.ts";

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
 * The spelling that a design keeps: every number written out, sums multiplied out, and no
 * flavour text. It refuses what `distribution` would, unless finding out takes a long count.
 */
export function spellFormula(text: string): string {
  const formula = parseFormula(text);
  // Only its refusals matter here.
  isCountedWithin(QUICK, formula);
  return spell(formula);
}

/**
 * A spelt formula as Foundry must get it, in a Roll, an inline roll or a RollTable. Foundry reads a
 * `%` that touches dice as part of their modifiers, and throws on too many dice in one term. Plain
 * dice are split into several terms; any others are refused.
 */
export function forFoundry(spelt: string): string {
  const large = termsIn(parseFormula(spelt)).find((term) => diceKeptTogether(term) > MOST_IN_TERM);
  if (large) throw new Refusal("formulaTermTooLarge", { text: large.text, limit: MOST_IN_TERM });
  return spelt
    .replaceAll("%", " % ")
    .replace(/([1-9]\d{3,})(d[\dFc]+)/g, (_, count: string, die: string) => {
      const full = Math.ceil(Number(count) / MOST_IN_TERM) - 1;
      const rest = Number(count) - full * MOST_IN_TERM;
      return `(${`${MOST_IN_TERM}${die}+`.repeat(full)}${rest}${die})`;
    });
}

/** The most dice of a term that cannot be split, as far as that is quickly known. */
function diceKeptTogether(term: Term): number {
  if (term.kind === "dice") return term.modifiers.length > 0 ? term.count : 0;
  if (term.kind !== "computed" || !isCountedWithin(QUICK, term.count)) return 0;
  return endsOf(totalsOfParsed(term.count))[1];
}

/** Refuses text that is no formula. */
export function twoDice(formula: string): TwoDice | null {
  const { terms: all, constant } = parseFormula(formula);
  const terms = all.filter((term) => term.kind === "dice");
  const plain =
    terms.length === all.length &&
    terms.every(
      (term) => term.modifiers.length === 0 && term.lowestFace === 1 && term.multiplier !== 0,
    );
  if (!plain || terms.reduce((dice, term) => dice + term.count, 0) !== 2) return null;
  const [first, second] = terms.flatMap((term) =>
    Array<DiceTerm>(term.count).fill({ ...term, count: 1 }),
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
  if (parts.length === 0 || parts[0]?.startsWith("-")) parts.unshift(spellNumber(constant));
  else if (constant !== 0) parts.push(String(constant));
  return parts.join("+").replaceAll("+-", "-");
}

function spellTerm(term: Term): string {
  const { multiplier } = term;
  const size = Math.abs(multiplier);
  return `${multiplier < 0 ? "-" : ""}${spellOnce(term)}${size === 1 ? "" : `*${size}`}`;
}

function spellOnce(term: Term): string {
  if (term.kind === "operation") {
    const { name, operands } = term;
    if (isOperator(name)) return operands.map(spellOperand).join(name);
    return `${name}(${operands.map(spell).join(",")})`;
  }
  const modifiers = term.modifiers.map(spellModifier).join("");
  if (term.kind === "pool") return `{${term.entries.map(spell).join(",")}}${modifiers}`;
  const faces = term.lowestFace < 0 ? "F" : term.lowestFace === 0 ? "c" : spellAmount(term.faces);
  return `${spellAmount(term.count)}d${faces}${modifiers}`;
}

function spellAmount(amount: number | Formula): string {
  if (typeof amount === "number") return spellNumber(amount);
  return isConstant(amount) && amount.constant >= 0 ? spell(amount) : `(${spell(amount)})`;
}

function spellOperand(operand: Formula): string {
  const [term, ...others] = operand.terms;
  const alone = term?.multiplier === 1 && others.length === 0 && operand.constant === 0;
  const chain = term?.kind === "operation" && isOperator(term.name);
  return alone && !chain ? spellOnce(term) : spellAmount(operand);
}

/** Never with an exponent, which no formula may have. */
function spellNumber(number: number): string {
  const [digits = "", exponent] = String(Math.abs(number)).split("e-");
  if (!exponent) return String(number);
  return `${number < 0 ? "-" : ""}0.${"0".repeat(Number(exponent) - 1)}${digits.replace(".", "")}`;
}

function spellModifier(modifier: Modifier): string {
  if ("number" in modifier) return `${modifier.name}${modifier.number}`;
  if (!("target" in modifier) || modifier.target === HIGHEST_FACE) return modifier.name;
  const cap = "cap" in modifier ? modifier.cap : undefined;
  return `${modifier.name}${cap ?? ""}${modifier.comparison}${modifier.target}`;
}
