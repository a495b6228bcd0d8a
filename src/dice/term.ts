import type { Term } from "./formula.ts";
import { keepBest, keepMiddle } from "./keep.ts";
import type { Effort, Reach } from "./limits.ts";
import { landings, planOf, rerolled } from "./plan.ts";
import { addInto, fairDice, power, sumOf, zeros, type Polynomial } from "./polynomial.ts";

/** A term that has been understood and measured, but not yet counted. */
export interface Countable extends Reach {
  readonly effort?: Effort;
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
  const { weights, scores, lateRerolls, count, dropLowest, dropHighest } = planOf(term);
  const kept = count - dropLowest - dropHighest;
  const late = lateRerolls.length > 0;
  const possible = scores.filter((_, at) => late || weights[at]);
  const least = Math.min(...possible);
  const most = Math.max(...possible);
  const firstWays = sumOf(weights);
  const lateWays = lateRerolls.reduce((product, reroll) => product * landings(reroll), 1n);
  const oneEnd = !late && (dropLowest === 0 || dropHighest === 0);

  const byScore = (byFace: Polynomial) => {
    const die: bigint[] = [];
    byFace.forEach((weight, at) => {
      addInto(die, [1n], weight, (scores[at] ?? 0) - least);
    });
    return die;
  };
  const ways = () => {
    if (kept === count) return power(byScore(weights), count);
    const faces = weights
      .map((weight, at) => ({ weight, at, score: (scores[at] ?? 0) - least }))
      .filter((face) => face.weight > 0n);
    if (oneEnd) return keepBest(dropLowest === 0 ? faces : faces.reverse(), count, kept);
    const worth = (at: number) =>
      byScore(
        lateRerolls.reduce<Polynomial>(rerolled, [...zeros(at), 1n, ...zeros(term.faces - at - 1)]),
      );
    const kinds = faces.map(({ weight, at }) => ({ weight, worth: worth(at) }));
    return keepMiddle(kinds, count, dropLowest, kept);
  };
  const middleWork = kept ** 3 * (term.faces - 1) ** 2;
  return {
    multiplier: term.multiplier,
    lowest: kept * least + 0,
    highest: kept * most,
    effort: {
      text: term.text,
      position: term.position,
      work: oneEnd ? 0 : middleWork * (late ? Math.max(1, (kept * term.faces) / 4) : 1),
      bits: count * firstWays.toString(2).length + kept * (lateWays.toString(2).length - 1),
    },
    total: () => firstWays ** BigInt(count) * lateWays ** BigInt(kept),
    ways,
  };
}
