import { Refusal } from "../refusal.ts";
import { meets, placeOf, type Condition, type Modifier, type Term } from "./formula.ts";
import { sumOf } from "./polynomial.ts";
import { gcd } from "./ratio.ts";

/** A term's modifiers, boiled down to what one die does and which of the dice count. */
export interface Plan {
  /** By face, lowest first, after rerolls. */
  readonly weights: readonly bigint[];
  /** What each face adds to the total. */
  readonly scores: readonly number[];
  readonly count: number;
  readonly dropLowest: number;
  readonly dropHighest: number;
}

export function planOf(term: Term): Plan {
  const faces: number[] = [];
  for (let index = 0; index < term.faces; index++) faces.push(term.lowestFace + index);
  let weights = faces.map(() => 1n);
  let scores = faces;
  let dropLowest = 0;
  let dropHighest = 0;
  let previous: Modifier | undefined;
  for (const modifier of term.modifiers) {
    const left = term.count - dropLowest - dropHighest;
    if (previous?.name === "cs") throw outOfOrder(modifier, previous);
    if (term.lowestFace < 0 && ["min", "max", "cs"].includes(modifier.name)) {
      throw new Refusal("formulaFateModifier", placeOf(modifier));
    }
    switch (modifier.name) {
      case "r":
      case "rr":
        if (previous && !previous.name.startsWith("r")) throw outOfOrder(modifier, previous);
        weights = rerolled(weights, faces, modifier);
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
        scores = scores.map((score) => Math.max(score, modifier.number));
        break;
      case "max":
        scores = scores.map((score) => Math.min(score, modifier.number));
        break;
      case "cs":
        // Foundry does not say whether `cs` sees a face as thrown or as `min` and `max` left it.
        if (previous && !countsAlike(faces, scores, modifier)) throw outOfOrder(modifier, previous);
        scores = scores.map((score) => Number(meets(score, modifier)));
    }
    previous = modifier;
  }
  return { weights, scores, count: term.count, dropLowest, dropHighest };
}

function outOfOrder(modifier: Modifier, earlier: Modifier): Refusal {
  return new Refusal("formulaModifierOrder", { ...placeOf(modifier), earlier: earlier.text });
}

function countsAlike(faces: number[], scores: number[], condition: Condition): boolean {
  return scores.every((score, at) => meets(score, condition) === meets(faces[at] ?? 0, condition));
}

function rerolled(weights: bigint[], faces: number[], reroll: Modifier & Condition): bigint[] {
  const matches = faces.map((face) => meets(face, reroll));
  const landsOn = matches.map((match) => !match || reroll.name === "r");
  const landings = BigInt(landsOn.filter(Boolean).length);
  if (landings === 0n) throw new Refusal("formulaEndlessReroll", placeOf(reroll));
  const again = sumOf(weights.filter((_, at) => matches[at]));
  const after = weights.map(
    (weight, at) => (matches[at] ? 0n : weight * landings) + (landsOn[at] ? again : 0n),
  );
  const common = after.reduce(gcd);
  return after.map((weight) => weight / common);
}
