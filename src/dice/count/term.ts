import type { DiceTerm } from "../formula.ts";
import { MAX_SIZE, productWork, type Size } from "../limits.ts";
import { addInto, fairDice, power, sumOf, zeros, type Polynomial } from "../polynomial.ts";
import { termRules } from "../rules.ts";
import { keepByFace } from "./keep-by-face.ts";
import { keepByEnds, type Face } from "./keep.ts";
import { landings, planOf, rerolled, type Plan } from "./plan.ts";

/** A term that has been understood and measured, but not yet counted. */
export interface Countable extends Size {
  readonly total: () => bigint;
  /** By sum, from `lowest` upwards. */
  readonly ways: () => Polynomial;
  /** Like `ways`, but only 1 for a sum that can occur. It costs next to nothing. */
  readonly possible: () => Polynomial;
}

/** Only for dice that have a `Plan`. */
export function countable(term: DiceTerm): Countable | undefined {
  const { count, faces, lowestFace } = term;
  if (term.modifiers.length > 0) {
    const rules = termRules(term);
    const plan = planOf(term, rules);
    return plan && modified(term, plan, rules.margin);
  }
  return {
    term,
    // Adding 0 turns the -0 of `0dF` into 0.
    lowest: count * lowestFace + 0,
    highest: count * (lowestFace + faces - 1),
    bits: count * Math.log2(faces),
    // Plain dice are quick. They may pass `MAX_SIZE` only as a formula's single term.
    work:
      count * faces > MAX_SIZE ? (count * faces * productWork(count * Math.log2(faces))) / 3 : 0,
    total: () => BigInt(faces) ** BigInt(count),
    ways: () => fairDice(count, faces),
    possible: () => zeros(count * (faces - 1) + 1).fill(1n),
  };
}

function modified(term: DiceTerm, plan: Plan, margin: number): Countable {
  const { weights, scores, lateRerolls, count, dropLowest, dropHighest } = plan;
  const kept = count - dropLowest - dropHighest;
  const late = lateRerolls.length > 0;
  const possible = scores.filter((_, at) => late || weights[at]);
  const least = Math.min(...possible);
  const span = Math.max(...possible) - least;
  const firstWays = sumOf(weights);
  const lateWays = lateRerolls.reduce((product, reroll) => product * landings(reroll), 1n);
  const total = () => firstWays ** BigInt(count) * lateWays ** BigInt(kept);
  const bits = count * Math.log2(Number(firstWays)) + kept * Math.log2(Number(lateWays));
  // The faces run from the low end, unless only low dice are dropped.
  const skipped = dropHighest > 0 ? dropLowest : 0;

  const byScore = (byFace: Polynomial) => {
    const die: bigint[] = [];
    byFace.forEach((weight, at) => {
      addInto(die, [1n], weight, (scores[at] ?? 0) - least);
    });
    return die;
  };
  const keep = () => {
    const faces: Face[] = [];
    let before: number | undefined;
    weights.forEach((weight, at) => {
      if (!weight) return;
      const score = (scores[at] ?? 0) - least;
      // Once a die is rerolled its face is forgotten, so only the first reroll to match matters.
      const reroll = lateRerolls.findIndex(({ matches }) => matches[at]);
      const fate = reroll < 0 ? score : -1 - reroll;
      const alike = fate === before && faces.pop();
      before = fate;
      if (alike) faces.push({ ...alike, weight: alike.weight + weight });
      else if (reroll < 0) faces.push({ weight, score, worth: [lateWays] });
      else {
        const die = [...zeros(at), 1n, ...zeros(term.faces - at - 1)];
        faces.push({ weight, score: 0, worth: byScore(lateRerolls.reduce(rerolled, die)) });
      }
    });
    return { faces: dropHighest ? faces : faces.reverse(), count, skipped, kept };
  };

  // What each way of counting costs, with factors fitted to timings.
  const cells = (kept * span) ** 2;
  const rerolls = term.modifiers.filter(({ name }) => name.startsWith("r")).length;
  const byEnds = cells * (skipped ? 1 + span / 3 : 1) * (50 + bits / 20) * (1 + rerolls / 2);
  const byFace = ((cells * kept * bits) / 160) * (1 + 2 * rerolls) * (late ? 1 + bits / 150 : 1);
  const byPower = span ** 2 * (150 * (count - 1) + bits ** 2 / 1600);
  const dealt = skipped > 0 && (late || byFace < byEnds);
  const byKeeping = dealt ? byFace : byEnds;
  return {
    term,
    lowest: kept * least - margin + 0,
    highest: kept * (least + span) - margin,
    bits,
    work: kept === count ? byPower : byKeeping,
    total,
    ways() {
      if (kept === count) return power(byScore(weights), count);
      return dealt ? keepByFace(keep(), total()) : keepByEnds(keep());
    },
    // Whatever the kept dice show, the dropped ones can show the same.
    possible: () => possibleSums(byScore(lateRerolls.reduce(rerolled, weights)), kept),
  };
}

/** Each bit of a bigint stands for one sum. */
function possibleSums(die: Polynomial, count: number): bigint[] {
  const scores = die.flatMap((ways, score) => (ways ? [BigInt(score)] : []));
  let sums = 1n;
  for (let dealt = 0; dealt < count; dealt++) {
    const before = sums;
    sums = scores.reduce((all, score) => all | (before << score), 0n);
  }
  return Array.from(sums.toString(2), BigInt).reverse();
}
