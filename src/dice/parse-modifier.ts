import type { Condition, Modifier } from "./formula.ts";
import type { Scanner } from "./scanner.ts";

/** Foundry's other modifiers. `df` comes before `d`, and `xo` before `x`. */
const NOT_COMPUTED = ["xo", "x", "even", "odd", "cf", "df", "sf", "ms"];

const KEEP_AND_DROP = [
  ["kh", "kh"],
  ["kl", "kl"],
  ["k", "kh"],
  ["dh", "dh"],
  ["dl", "dl"],
  ["d", "dl"],
] as const;

export function readModifier(
  scanner: Scanner,
  highestFace: number,
  inCheck: boolean,
): Modifier | undefined {
  const letter = scanner.peek();
  if (letter < "a" || letter > "z") return undefined;
  const start = scanner.next;
  for (const [word, name] of KEEP_AND_DROP) {
    if (!scanner.take(word)) continue;
    if (word === "d" && scanner.take("f")) throw scanner.refuseSince("formulaModifier", start);
    const number = scanner.number() ?? 1;
    if (number === 0) throw scanner.refuseSince("formulaKeepZero", start);
    return { name, number, ...scanner.since(start) };
  }
  for (const name of ["min", "max"] as const) {
    if (!scanner.take(name)) continue;
    const number = scanner.number();
    if (number === undefined) throw scanner.refuseSince("formulaNeedsNumber", start);
    return { name, number, ...scanner.since(start) };
  }
  for (const name of ["rr", "r", "cs"] as const) {
    if (!scanner.take(name)) continue;
    const condition = readComparison(scanner, start) ?? {
      comparison: "=",
      target: readFace(scanner, name, start, inCheck) ?? (name === "cs" ? highestFace : 1),
    };
    return { name, ...condition, ...scanner.since(start) };
  }
  const known = NOT_COMPUTED.find((word) => scanner.take(word));
  if (!known) throw scanner.unexpected();
  throw scanner.refuseSince(known.startsWith("x") ? "formulaExplodes" : "formulaModifier", start);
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
function readFace(scanner: Scanner, name: string, start: number, inCheck: boolean) {
  const face = scanner.number();
  const end = scanner.at;
  if (face === undefined || name === "cs" || scanner.next !== end) return face;
  if (scanner.comparison() && scanner.number() !== undefined && !(inCheck && scanner.done)) {
    throw scanner.refuseSince("formulaLimitedReroll", start);
  }
  scanner.at = end;
  return face;
}
