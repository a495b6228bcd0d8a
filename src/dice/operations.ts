import { Refusal } from "../refusal.ts";
import {
  placeOf,
  type Formula,
  type FunctionName,
  type OperationTerm,
  type Operator,
  type Place,
} from "./formula.ts";

type Name = OperationTerm["name"];

/** Foundry reckons in JavaScript's numbers, so `/` does not round and `round` takes halves up. */
const OPERATORS: Readonly<Record<Operator, (a: number, b: number) => number>> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "%": (a, b) => a % b,
};

const ROUNDING = ["floor", "ceil", "round", "trunc", "sign"] as const;
export const FUNCTIONS: readonly FunctionName[] = [...ROUNDING, "abs", "min", "max"];

export function isOperator(name: Name): name is Operator {
  return name in OPERATORS;
}

export function divides(name: Name): boolean {
  return name === "/" || name === "%";
}

export function takesOneOperand(name: Name): boolean {
  return !isOperator(name) && name !== "min" && name !== "max";
}

/** An operation on one number or two. */
export function functionOf(name: Name): (a: number, b: number) => number {
  return isOperator(name) ? OPERATORS[name] : Math[name].bind(Math);
}

export function calculate(name: Name, operands: readonly number[], place: Place): number {
  if (divides(name) && operands[1] === 0) throw new Refusal("formulaDividesByZero", placeOf(place));
  const operate = functionOf(name);
  const [first = 0, ...others] = operands;
  // Adding 0 turns the -0 of `0 * -1` into 0.
  if (takesOneOperand(name)) return operate(first, 0) + 0;
  return others.reduce((a, b) => operate(a, b), first) + 0;
}

export function constant(value: number): Formula {
  return { terms: [], constant: value };
}

export function isConstant({ terms }: Formula): boolean {
  return terms.length === 0;
}

/** Whether its shape alone shows that every total is a whole number. */
export function isWhole(formula: Formula): boolean {
  return (
    Number.isInteger(formula.constant) &&
    formula.terms.every(
      (term) =>
        term.kind !== "operation" ||
        ROUNDING.some((name) => name === term.name) ||
        (term.name !== "/" && term.operands.every(isWhole)),
    )
  );
}

/** Multiplies out sums and whole multiples, but not fractions, whose rounding could change. */
export function operation(name: Name, operands: readonly Formula[], place: Place): Formula {
  const result = simplified(name, operands, place) ?? {
    terms: [{ kind: "operation", name, operands, multiplier: 1, ...place }],
    constant: 0,
  };
  const numbers = [result.constant, ...result.terms.map((term) => term.multiplier)];
  if (numbers.some((number) => Math.abs(number) > Number.MAX_SAFE_INTEGER)) {
    throw new Refusal("formulaNumberTooLarge", placeOf(place));
  }
  return result;
}

function simplified(name: Name, operands: readonly Formula[], place: Place): Formula | undefined {
  if (operands.every(isConstant)) {
    const numbers = operands.map((operand) => operand.constant);
    return constant(calculate(name, numbers, place));
  }
  const [a, b] = operands;
  if (!a || !b) return undefined;
  // This refuses a division by zero.
  if (divides(name) && isConstant(b)) calculate(name, [1, b.constant], place);
  if (!isWhole(a) || !isWhole(b)) return undefined;
  if (name === "*" && isConstant(b)) return scaled(a, b.constant);
  if (name === "*" && isConstant(a)) return scaled(b, a.constant);
  if (name !== "+" && name !== "-") return undefined;
  const added = name === "+" ? b : scaled(b, -1);
  return { terms: [...a.terms, ...added.terms], constant: a.constant + added.constant };
}

function scaled(formula: Formula, by: number): Formula {
  return {
    terms: formula.terms.map((term) => ({ ...term, multiplier: term.multiplier * by + 0 })),
    constant: formula.constant * by + 0,
  };
}
