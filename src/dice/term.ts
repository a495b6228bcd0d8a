import type { Term } from "./formula.ts";
import { keepBest, keepMiddle } from "./keep.ts";
import type { Reach } from "./limits.ts";
import { planOf } from "./plan.ts";
import { addInto, fairDice, power, sumOf, type Polynomial } from "./polynomial.ts";

/** A term that has been understood and measured, but not yet counted. */
export interface Countable extends Reach {
  readonly total: () => bigint;
  /** By sum, from `lowest` upwards. */
  readonly ways: () => Polynomial;
}

export function countable(term: Term): Countable {
  const { count, faces, lowestFace, multiplier } = term;
  if (term.modifiers.length > 0) return modified(term);
  return {
    multiplier,
    lowest: count * lowestFace + 0,
    highest: count * (lowestFace + faces - 1),
    total: () => BigInt(faces) ** BigInt(count),
    ways: () => fairDice(count, faces),
  };
}

function modified(term: Term): Countable {
  const { weights, scores, count, dropLowest, dropHighest } = planOf(term);
  const kept = count - dropLowest - dropHighest;
  const possible = scores.filter((_, at) => weights[at]);
  const least = Math.min(...possible);
  const most = Math.max(...possible);
  const ways = () => {
    const faces = weights
      .map((weight, at) => ({ weight, score: (scores[at] ?? 0) - least }))
      .filter((face) => face.weight > 0n);
    if (kept === count) {
      const die: bigint[] = [];
      for (const { weight, score } of faces) addInto(die, [weight], 1n, score);
      return power(die, count);
    }
    if (dropLowest === 0) return keepBest(faces, count, kept);
    if (dropHighest === 0) return keepBest(faces.reverse(), count, kept);
    return keepMiddle(faces, count, dropLowest, kept);
  };
  return {
    multiplier: term.multiplier,
    lowest: kept * least + 0,
    highest: kept * most,
    total: () => sumOf(weights) ** BigInt(count),
    ways,
  };
}
