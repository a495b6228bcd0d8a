import { Refusal } from "../refusal.ts";
import type { Formula, Modifier, Term } from "./formula.ts";
import { readModifier } from "./parse-modifier.ts";
import { Scanner } from "./scanner.ts";

export function parseFormula(text: string): Formula {
  const scanner = new Scanner(text);
  const formula = readSum(scanner, false);
  scanner.requireEnd();
  return formula;
}

/** `inCheck`: a comparison with a target is still to come. */
export function readSum(scanner: Scanner, inCheck: boolean): Formula {
  const start = scanner.next;
  let sum = readProduct(scanner, inCheck);
  for (let sign; (sign = scanner.take("+") ? 1 : scanner.take("-") ? -1 : 0);) {
    const { terms, constant } = scaled(readProduct(scanner, inCheck), sign);
    sum = { terms: [...sum.terms, ...terms], constant: sum.constant + constant };
    requireSafe(sum, scanner, start);
  }
  return sum;
}

function readProduct(scanner: Scanner, inCheck: boolean): Formula {
  const start = scanner.next;
  let product = readFactor(scanner, inCheck);
  while (scanner.take("*")) {
    const factor = readFactor(scanner, inCheck);
    if (factor.terms.length === 0) product = scaled(product, factor.constant);
    else if (product.terms.length === 0) product = scaled(factor, product.constant);
    else throw scanner.refuseSince("formulaDiceTimesDice", start);
    requireSafe(product, scanner, start);
  }
  return product;
}

function readFactor(scanner: Scanner, inCheck: boolean): Formula {
  const start = scanner.next;
  if (scanner.take("+")) return readFactor(scanner, inCheck);
  if (scanner.take("-")) return scaled(readFactor(scanner, inCheck), -1);
  if (scanner.take("(")) {
    const inner = readSum(scanner, false);
    if (scanner.take(")")) return inner;
    scanner.requireEnd();
    throw new Refusal("formulaUnclosed", { text: "(", position: start + 1 });
  }
  const number = scanner.number();
  if (scanner.take("d")) {
    return { terms: [readDice(scanner, number ?? 1, start, inCheck)], constant: 0 };
  }
  if (number === undefined) throw scanner.unexpected();
  return { terms: [], constant: number };
}

function readDice(scanner: Scanner, count: number, start: number, inCheck: boolean): Term {
  const fate = scanner.take("f");
  const faces = fate ? 3 : scanner.take("%") ? 100 : scanner.number();
  if (faces === undefined && scanner.at === start + 1 && /[a-z]/.test(scanner.peek())) {
    // Not dice after all, but a word such as "dex".
    scanner.at = start;
    throw scanner.unexpected();
  }
  if (!faces) throw scanner.refuseSince("formulaNoFaces", start);
  const lowestFace = fate ? -1 : 1;
  const modifiers: Modifier[] = [];
  for (let found; (found = readModifier(scanner, lowestFace + faces - 1, inCheck));) {
    modifiers.push(found);
  }
  const { text, position } = scanner.since(start);
  return { text, position, multiplier: 1, count, faces, lowestFace, modifiers };
}

function scaled({ terms, constant }: Formula, by: number): Formula {
  // Adding 0 turns the -0 of `0 * -1` into 0.
  return {
    terms: terms.map((term) => ({ ...term, multiplier: term.multiplier * by + 0 })),
    constant: constant * by + 0,
  };
}

function requireSafe({ terms, constant }: Formula, scanner: Scanner, start: number): void {
  if (![constant, ...terms.map((term) => term.multiplier)].every(Number.isSafeInteger)) {
    throw scanner.refuseSince("formulaNumberTooLarge", start);
  }
}
