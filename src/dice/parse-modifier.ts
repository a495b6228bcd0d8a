import { HIGHEST_FACE, type Condition, type Modifier } from "./formula.ts";
import type { Scanner } from "./scanner.ts";

/** A longer word comes before its prefix: `df` before `d`, and `xo` before `x`. */
const WORDS = [
  ...["kh", "kl", "k", "dh", "dl", "df", "d", "rr", "r", "xo", "x"],
  ...["cs", "cf", "c", "sf", "min", "max", "ms", "even", "odd"],
] as const;

/** `inCheck`: a comparison with a target is still to come. */
export function readModifiers(scanner: Scanner, highestFace: number, inCheck: boolean): Modifier[] {
  const modifiers: Modifier[] = [];
  while (/[a-z]/.test(scanner.peek())) {
    modifiers.push(readModifier(scanner, highestFace, inCheck));
  }
  return modifiers;
}

function readModifier(scanner: Scanner, highestFace: number, inCheck: boolean): Modifier {
  const start = scanner.next;
  const apart = start > scanner.at;
  const word = WORDS.find((known) => scanner.take(known));
  const needed = (number: number | undefined) => {
    if (number === undefined) throw scanner.refuseSince("formulaNeedsNumber", start);
    return number;
  };
  const bare = (target?: number): Condition => ({ comparison: "=", target: needed(target) });
  switch (word) {
    case undefined:
      throw scanner.unexpected();
    case "even":
    case "odd":
      return { name: word, ...scanner.since(start) };
    case "c":
    case "min":
    case "max": {
      const number = scanner.number();
      if (word === "c" && number === undefined) throw scanner.unexpected(start);
      return { name: word, number: needed(number), ...scanner.since(start) };
    }
    case "ms": {
      const { comparison, target } = readComparison(scanner, start) ?? bare(scanner.number());
      // Nothing public says which way round a margin below a target is taken.
      if (comparison.startsWith("<")) throw scanner.refuseSince("formulaInDoubt", start);
      return { name: word, number: target, ...scanner.since(start) };
    }
    case "cs":
    case "cf":
    case "df":
    case "sf": {
      const usual = word === "cs" && highestFace !== HIGHEST_FACE ? highestFace : undefined;
      const condition = readComparison(scanner, start) ?? bare(scanner.number() ?? usual);
      return { name: word, ...condition, ...scanner.since(start) };
    }
    case "r":
    case "rr":
    case "x":
    case "xo": {
      // An `x` after a space, as in `3d6 x 10`, is meant as "times".
      if (apart && word === "x") throw scanner.refuseSince("formulaLooseX", start);
      const condition =
        readComparison(scanner, start) ??
        readCapped(scanner, start, inCheck) ??
        bare(scanner.number() ?? (word.startsWith("x") ? highestFace : 1));
      // `2d6x10` is meant as "times" too, since no face could explode.
      if (word === "x" && condition.comparison === "=" && condition.target > highestFace) {
        throw scanner.refuseSince("formulaLooseX", start);
      }
      return { name: word, ...condition, ...scanner.since(start) };
    }
    default: {
      const number = scanner.number() ?? 1;
      if (number === 0) throw scanner.refuseSince("formulaKeepZero", start);
      const name = word === "k" ? "kh" : word === "d" ? "dl" : word;
      return { name, number, ...scanner.since(start) };
    }
  }
}

/** Only a comparison that touches the modifier is its own: `6d6cs >= 2` asks for two sixes. */
function readComparison(scanner: Scanner, start: number): Condition | undefined {
  const comparison = scanner.next === scanner.at ? scanner.comparison() : undefined;
  if (!comparison) return undefined;
  const target = scanner.number();
  if (target === undefined) throw scanner.refuseSince("formulaNeedsNumber", start);
  return { comparison, target };
}

/**
 * To Foundry `r1=1` rerolls one die at most. At the end of a check the same shape, as in
 * `2d6r1>=7`, is a plain reroll and the check's target.
 */
function readCapped(scanner: Scanner, start: number, inCheck: boolean) {
  const before = scanner.at;
  const cap = scanner.number();
  const comparison = cap !== undefined && scanner.next === scanner.at && scanner.comparison();
  const target = comparison ? scanner.number() : undefined;
  if (!comparison || target === undefined || (inCheck && scanner.done)) {
    scanner.at = before;
    return undefined;
  }
  if (cap === 0) throw scanner.refuseSince("formulaInDoubt", start);
  return { cap, comparison, target };
}
