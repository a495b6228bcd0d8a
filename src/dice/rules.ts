import { Refusal } from "../refusal.ts";
import {
  explodes,
  HIGHEST_FACE,
  isKeep,
  isRethrow,
  meets,
  placeOf,
  type ComputedTerm,
  type Condition,
  type DiceTerm,
  type Keep,
  type Modifier,
  type PoolTerm,
  type Rethrow,
} from "./formula.ts";

export type Step = Keep | Rethrow;

/** What a term's modifiers mean. Any order whose meaning Foundry leaves in doubt is refused. */
export interface Rules {
  /** The number on each face, lowest first. */
  readonly faces: readonly number[];
  /** The modifiers that change which dice there are, in order. They all see faces as thrown. */
  readonly steps: readonly Step[];
  /** What each face adds to the total. */
  readonly scores: readonly number[];
  /** Taken off the total. */
  readonly margin: number;
}

export interface Drops {
  readonly lowest: number;
  readonly highest: number;
}

/** The dice, once their number and size are known. */
export function withSize(term: ComputedTerm, count: number, faces: number): DiceTerm {
  if (!Number.isInteger(count) || !Number.isInteger(faces) || count < 0) {
    throw new Refusal("formulaDiceNotWhole", placeOf(term));
  }
  if (faces < 1) throw new Refusal("formulaNoFaces", placeOf(term));
  const modifiers = term.modifiers.map((modifier) =>
    isRethrow(modifier) && modifier.target === HIGHEST_FACE
      ? { ...modifier, target: faces }
      : modifier,
  );
  return { ...term, kind: "dice", count, faces, modifiers };
}

/** How many of `count` results are dropped from each end. */
export function dropsOf(keeps: readonly Keep[], count: number, before?: Drops): Drops {
  let { lowest, highest } = before ?? { lowest: 0, highest: 0 };
  for (const { name, number } of keeps) {
    const left = count - lowest - highest;
    const dropped = name.startsWith("k") ? Math.max(0, left - number) : Math.min(left, number);
    if (name === "kh" || name === "dl") lowest += dropped;
    else highest += dropped;
  }
  return { lowest, highest };
}

/** How many results are left. Refuses a drop that leaves none. */
function leftAfter(keep: Keep, count: number): number {
  if (keep.name.startsWith("k")) return Math.min(count, keep.number);
  if (keep.number >= count) throw new Refusal("formulaDropsAll", placeOf(keep));
  return count - keep.number;
}

function outOfOrder(modifier: Modifier, earlier: Modifier): Refusal {
  return new Refusal("formulaModifierOrder", { ...placeOf(modifier), earlier: earlier.text });
}

export function termRules(term: DiceTerm): Rules {
  const faces: number[] = [];
  while (faces.length < term.faces) faces.push(term.lowestFace + faces.length);
  const steps: Step[] = [];
  let scores = faces;
  let left = term.count;
  let scored: Modifier | undefined;
  let margin: (Modifier & { number: number }) | undefined;
  for (const modifier of term.modifiers) {
    requireSuited(modifier, term.lowestFace);
    if (isKeep(modifier)) {
      left = leftAfter(modifier, left);
      steps.push(modifier);
    } else if (isRethrow(modifier)) {
      // Foundry's sources disagree on whether the new dice would be scored too.
      if (scored) throw outOfOrder(modifier, scored);
      if (throwsAny(modifier, faces, steps)) steps.push(modifier);
    } else if (modifier.name === "ms") {
      if (margin) throw outOfOrder(modifier, margin);
      margin = modifier;
    } else {
      scores = rescored(modifier, faces, scores, scored);
      scored = modifier;
    }
  }
  return { faces, steps, scores, margin: margin?.number ?? 0 };
}

function requireSuited(modifier: Modifier, lowestFace: number): void {
  if (lowestFace < 0 && !isKeep(modifier) && !modifier.name.startsWith("r")) {
    throw new Refusal("formulaFateModifier", placeOf(modifier));
  }
  const suited = modifier.name === "c" ? lowestFace === 0 && modifier.number < 2 : lowestFace !== 0;
  if (!suited) throw new Refusal("formulaCoinModifier", placeOf(modifier));
}

function throwsAny(step: Rethrow, faces: readonly number[], earlier: readonly Step[]): boolean {
  const matching = faces.filter((face) => meets(face, step));
  if (matching.length === faces.length && !step.cap) {
    if (step.name === "rr") throw new Refusal("formulaEndlessReroll", placeOf(step));
    if (step.name === "x") throw new Refusal("formulaEndlessExplosion", placeOf(step));
  }
  if (!explodes(step)) return true;
  // Nothing public says whether a die that has exploded can explode again.
  for (const other of earlier) {
    if (isRethrow(other) && explodes(other) && matching.some((face) => meets(face, other))) {
      throw outOfOrder(step, other);
    }
  }
  return matching.length > 0;
}

function rescored(
  modifier: Exclude<Modifier, Step>,
  faces: readonly number[],
  scores: readonly number[],
  earlier?: Modifier,
): number[] {
  const { name } = modifier;
  const clamped = earlier?.name === "min" || earlier?.name === "max";
  const deducts = name === "df" || name === "sf";
  // `min` or `max` may be followed by anything but a deduction, and a count only by a deduction.
  const mayFollow = clamped ? !deducts : deducts;
  if (earlier && !mayFollow) throw outOfOrder(modifier, earlier);
  return faces.map((face, at) => {
    const score = scores[at] ?? 0;
    const asThrown = scoreOf(modifier, face, score);
    // Foundry does not say whether a modifier sees a face as thrown, or after `min` or `max`.
    if (clamped && asThrown !== scoreOf(modifier, score, score)) {
      throw outOfOrder(modifier, earlier);
    }
    return asThrown;
  });
}

/** What a die that shows `face` counts after a modifier, if it counted `score` before. */
function scoreOf(modifier: Exclude<Modifier, Step>, face: number, score: number): number {
  switch (modifier.name) {
    case "min":
      return face < modifier.number ? modifier.number : score;
    case "max":
      return face > modifier.number ? modifier.number : score;
    case "cs":
    case "cf":
      return Number(meets(face, modifier));
    case "c":
      return Number(face === modifier.number);
    case "even":
      return 1 - (face % 2);
    case "odd":
      return face % 2;
    case "df":
      return meets(face, modifier) ? -1 : score;
    case "sf":
      return meets(face, modifier) ? -face : score;
    case "ms":
      return score;
  }
}

/** A pool's results are dropped, and then either added up or counted if they meet `counted`. */
export function poolRules({ entries, modifiers }: PoolTerm): { drops: Drops; counted?: Condition } {
  let counted: (Modifier & Condition) | undefined;
  let left = entries.length;
  for (const modifier of modifiers) {
    if (isKeep(modifier)) left = leftAfter(modifier, left);
    else if (modifier.name !== "cs" && modifier.name !== "cf") {
      throw new Refusal("formulaPoolModifier", placeOf(modifier));
    } else if (counted) throw outOfOrder(modifier, counted);
    else counted = modifier;
  }
  return { drops: dropsOf(modifiers.filter(isKeep), entries.length), counted };
}
