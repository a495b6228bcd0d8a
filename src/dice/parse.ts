import { Refusal } from "../refusal.ts";
import { HIGHEST_FACE, type Formula, type Operator, type Term } from "./formula.ts";
import { constant, FUNCTIONS, isConstant, operation, takesOneOperand } from "./operations.ts";
import { readModifiers } from "./parse-modifier.ts";
import { withSize } from "./rules.ts";
import { Scanner } from "./scanner.ts";

/** The letter for a die: W in German, T in Swedish, K in Polish, Д or К in Russian. */
const DIE_LETTER = /d|[wtkдк](?=[\d%])/y;
/** Fate dice, coins and percentile dice. */
const NAMED_DICE = [
  { sign: "f", faces: 3, lowestFace: -1 },
  { sign: "c", faces: 2, lowestFace: 0 },
  { sign: "%", faces: 100, lowestFace: 1 },
];
const FUNCTION_NAME = /[a-z]{2,}\d*(?=\s*\()/y;
const DECIMAL = /\d*\.\d+/y;

export function parseFormula(text: string): Formula {
  const scanner = new Scanner(text);
  const formula = readSum(scanner, false);
  scanner.requireEnd();
  return formula;
}

/** `inCheck`: a comparison with a target is still to come. */
export function readSum(scanner: Scanner, inCheck: boolean): Formula {
  return readChain(scanner, ["+", "-"], () =>
    readChain(scanner, ["*", "/", "%"], () => readFactor(scanner, inCheck)),
  );
}

function readChain(scanner: Scanner, signs: readonly Operator[], read: () => Formula): Formula {
  const start = scanner.next;
  let chain = read();
  while (!scanner.done) {
    const sign = signs.find((known) => scanner.take(known));
    if (!sign) break;
    chain = operation(sign, [chain, read()], scanner.since(start));
  }
  return chain;
}

function readFactor(scanner: Scanner, inCheck: boolean): Formula {
  const start = scanner.next;
  if (scanner.take("+")) return readFactor(scanner, inCheck);
  if (scanner.take("-")) {
    return operation("*", [readFactor(scanner, inCheck), constant(-1)], scanner.since(start));
  }
  if (scanner.take("{")) {
    const entries = readList(scanner, "{", "}");
    const modifiers = readModifiers(scanner, HIGHEST_FACE, inCheck);
    return alone({ kind: "pool", entries, modifiers, multiplier: 1, ...scanner.since(start) });
  }
  const called = scanner.match(FUNCTION_NAME);
  if (called) return readFunction(scanner, called, start);
  const amount = readAmount(scanner);
  if (scanner.match(DIE_LETTER)) return alone(readDice(scanner, amount, start, inCheck));
  if (!amount) throw scanner.unexpected();
  return amount;
}

const alone = (term: Term): Formula => ({ terms: [term], constant: 0 });

/** A number, or anything in parentheses. */
function readAmount(scanner: Scanner): Formula | undefined {
  const start = scanner.next;
  if (scanner.take("(")) {
    const inner = readSum(scanner, false);
    close(scanner, "(", ")", start);
    return inner;
  }
  const decimal = scanner.match(DECIMAL);
  const number = decimal === undefined ? scanner.number() : Number(decimal);
  if (number === undefined) return undefined;
  if (number > Number.MAX_SAFE_INTEGER) throw scanner.refuseSince("formulaNumberTooLarge", start);
  return constant(number);
}

/** From just after the opening bracket. */
function readList(scanner: Scanner, opening: string, closing: string): Formula[] {
  const start = scanner.at - 1;
  const list = [readSum(scanner, false)];
  while (scanner.take(",")) list.push(readSum(scanner, false));
  close(scanner, opening, closing, start);
  return list;
}

function close(scanner: Scanner, opening: string, closing: string, start: number): void {
  if (scanner.take(closing)) return;
  scanner.requireEnd();
  throw new Refusal("formulaUnclosed", { text: opening, position: start + 1 });
}

function readFunction(scanner: Scanner, called: string, start: number): Formula {
  const name = FUNCTIONS.find((known) => known === called);
  if (!name) throw scanner.refuseSince("formulaFunction", start);
  scanner.take("(");
  const operands = readList(scanner, "(", ")");
  if (takesOneOperand(name) && operands.length > 1) {
    throw scanner.refuseSince("formulaOneOperand", start);
  }
  return operation(name, operands, scanner.since(start));
}

function readDice(scanner: Scanner, amount: Formula | undefined, start: number, inCheck: boolean) {
  const count = amount ?? constant(1);
  const named = NAMED_DICE.find(({ sign }) => scanner.take(sign));
  const lowestFace = named?.lowestFace ?? 1;
  const faces = named ? constant(named.faces) : readAmount(scanner);
  // Not dice after all, but a word such as "dex".
  if (!faces && !amount && /[a-z]/.test(scanner.peek())) throw scanner.unexpected(start);
  if (!faces) throw scanner.refuseSince("formulaNoFaces", start);
  const highestFace = isConstant(faces) ? lowestFace + faces.constant - 1 : HIGHEST_FACE;
  const modifiers = readModifiers(scanner, highestFace, inCheck);
  const { text, position } = scanner.since(start);
  const term = {
    kind: "computed",
    text,
    position,
    multiplier: 1,
    count,
    faces,
    lowestFace,
    modifiers,
  } as const;
  return isConstant(count) && isConstant(faces)
    ? withSize(term, count.constant, faces.constant)
    : term;
}
