import { Refusal } from "../refusal.ts";
import { meets, placeOf, type Condition, type Modifier, type Term } from "./formula.ts";
import { sumOf, zeros } from "./polynomial.ts";
import { gcd } from "./ratio.ts";

/** By face: whether it is rerolled, and whether the new die can end on it. */
export interface Reroll {
  readonly matches: readonly boolean[];
  readonly landsOn: readonly boolean[];
}

/** A term's modifiers, boiled down to what one die does and which of the dice count. */
export interface Plan {
  /** By face, lowest first, after rerolls. */
  readonly weights: readonly bigint[];
  /** What each face adds to the total. */
  readonly scores: readonly number[];
  /** Rerolls that follow a keep or a drop, and so touch only the dice that count. */
  readonly lateRerolls: readonly Reroll[];
  readonly count: number;
  readonly dropLowest: number;
  readonly dropHighest: number;
}

export function planOf(term: Term): Plan {
  const faces = zeros(term.faces).map((_, index) => term.lowestFace + index);
  let weights = faces.map(() => 1n);
  let scores = faces;
  let dropLowest = 0;
  let dropHighest = 0;
  const lateRerolls: Reroll[] = [];
  let previous: Modifier | undefined;
  let clamp: Modifier | undefined;
  for (const modifier of term.modifiers) {
    const left = term.count - dropLowest - dropHighest;
    if (previous?.name === "cs") throw outOfOrder(modifier, previous);
    if (term.lowestFace < 0 && ["min", "max", "cs"].includes(modifier.name)) {
      throw new Refusal("formulaFateModifier", placeOf(modifier));
    }
    if (previous && lateRerolls.length > 0 && /^[kd]/.test(modifier.name)) {
      throw outOfOrder(modifier, previous);
    }
    switch (modifier.name) {
      case "r":
      case "rr":
        if (clamp) throw outOfOrder(modifier, clamp);
        if (left < term.count) lateRerolls.push(rerollOf(modifier, faces));
        else weights = inLowestTerms(rerolled(weights, rerollOf(modifier, faces)));
        break;
      case "kh":
        dropLowest += Math.max(0, left - modifier.number);
        break;
      case "kl":
        dropHighest += Math.max(0, left - modifier.number);
        break;
      case "dl":
      case "dh":
        if (modifier.number >= left) throw new Refusal("formulaDropsAll", placeOf(modifier));
        if (modifier.name === "dl") dropLowest += modifier.number;
        else dropHighest += modifier.number;
        break;
      case "min":
      case "max":
        scores = clamped(faces, scores, modifier, clamp);
        clamp = modifier;
        break;
      case "cs":
        // Foundry does not say whether `cs` sees a face as thrown or as `min` and `max` left it.
        if (clamp && !countsAlike(faces, scores, modifier)) throw outOfOrder(modifier, clamp);
        scores = scores.map((score) => Number(meets(score, modifier)));
    }
    previous = modifier;
  }
  return { weights, scores, lateRerolls, count: term.count, dropLowest, dropHighest };
}

function outOfOrder(modifier: Modifier, earlier: Modifier): Refusal {
  return new Refusal("formulaModifierOrder", { ...placeOf(modifier), earlier: earlier.text });
}

/** As with `cs`, bounds that contradict each other have two readings, and we pick neither. */
function clamped(
  faces: number[],
  scores: number[],
  bound: Modifier & { number: number },
  earlier?: Modifier,
) {
  const limit = (value: number) =>
    (bound.name === "min" ? Math.max : Math.min)(value, bound.number);
  return scores.map((score, at) => {
    const face = faces[at] ?? 0;
    const asThrown = limit(face) === face ? score : bound.number;
    if (earlier && asThrown !== limit(score)) throw outOfOrder(bound, earlier);
    return asThrown;
  });
}

function countsAlike(faces: number[], scores: number[], condition: Condition): boolean {
  return scores.every((score, at) => meets(score, condition) === meets(faces[at] ?? 0, condition));
}

function rerollOf(modifier: Modifier & Condition, faces: number[]): Reroll {
  const matches = faces.map((face) => meets(face, modifier));
  const landsOn = matches.map((match) => !match || modifier.name === "r");
  if (!landsOn.includes(true)) throw new Refusal("formulaEndlessReroll", placeOf(modifier));
  return { matches, landsOn };
}

export function landings({ landsOn }: Reroll): bigint {
  return BigInt(landsOn.filter(Boolean).length);
}

/** The weights by face, which now add up to `landings` times as much. */
export function rerolled(weights: readonly bigint[], reroll: Reroll): bigint[] {
  const { matches, landsOn } = reroll;
  const scale = landings(reroll);
  const again = sumOf(weights.filter((_, at) => matches[at]));
  return weights.map(
    (weight, at) => (matches[at] ? 0n : weight * scale) + (landsOn[at] ? again : 0n),
  );
}

function inLowestTerms(weights: bigint[]): bigint[] {
  const common = weights.reduce(gcd);
  return weights.map((weight) => weight / common);
}
