import {
  addInto,
  binomials,
  multiplyBySteps,
  steps,
  sumOf,
  type Polynomial,
} from "../polynomial.ts";
import { progress } from "../progress.ts";
import { longProduct } from "./long-product.ts";

/** Neighbouring faces of a die that count alike. */
export interface Face {
  readonly weight: bigint;
  /** Never negative here. */
  readonly score: number;
  /** The ways for a kept die to add more than `score`: several only if it is then rerolled. */
  readonly worth: Polynomial;
}

/** Of `count` dice in the order of `faces`, the first `skipped` are dropped and `kept` are kept. */
export interface KeptDice {
  readonly faces: readonly Face[];
  readonly count: number;
  readonly skipped: number;
  readonly kept: number;
}

/**
 * Each throw has one face on which its last kept die lies and, if any are skipped, one for its
 * first. The dice between are free to show any face between, so they are a power of one
 * polynomial, and Horner's rule sums those powers. Kept dice may be rerolled if none is skipped.
 */
export function keepByEnds({ faces, count, skipped, kept }: KeptDice): bigint[] {
  const dropped = count - skipped - kept;
  const sum: bigint[] = [];
  const choices = binomials(count, kept - 1);
  const firstChoices: bigint[][] = [];
  const after = (from: number, later: bigint, starts: Polynomial, firstScore?: number) => {
    const between: bigint[] = [];
    let floor = firstScore ?? Infinity;
    for (const [at, { weight, score, worth }] of faces.slice(from).entries()) {
      if (skipped === 0) progress((at / faces.length) ** 2);
      later -= weight;
      const rest = reachingFace(weight, later, dropped, kept);
      floor = Math.min(score, floor);
      const betweenSteps = kept > 1 ? steps(between.slice(floor)) : [];
      let ways: bigint[] = [];
      let worths: Polynomial = [1n];
      for (let free = kept - 1; free >= 0; free--) {
        if (worth.length > 1 || worth[0] !== 1n) worths = longProduct(worths, worth);
        if (free > 0 && between.length === 0) continue;
        if (ways.length > 0) ways = multiplyBySteps(ways, betweenSteps);
        const ends = kept - free;
        // `first` dice show the first kept die's face, which matters only if any are skipped.
        for (let first = skipped ? 1 : 0; first < (skipped ? ends : 1); first++) {
          let factor = (choices[free] ?? 0n) * (rest[ends - first] ?? 0n);
          if (skipped) {
            const row = (firstChoices[free] ??= binomials(count - free));
            factor *= (row[skipped + first] ?? 0n) * (starts[first] ?? 0n);
          }
          const shift = ends * (score - floor) + first * ((firstScore ?? 0) - score);
          addInto(ways, worths, factor, shift);
        }
      }
      addInto(sum, ways, 1n, kept * floor);
      addInto(between, worth, weight, score);
    }
  };
  const all = sumOf(faces.map((face) => face.weight));
  if (skipped === 0) after(0, all, []);
  else {
    let earlier = 0n;
    faces.forEach(({ weight, score }, at) => {
      const starts = reachingFace(weight, earlier, skipped, kept + dropped);
      progress(1 - (1 - at / faces.length) ** 3);
      earlier += weight;
      const later = all - earlier;
      addInto(sum, [allOnFace(starts, count, skipped, kept, later)], 1n, kept * score);
      after(at + 1, later, starts, score);
    });
  }
  return sum;
}

/** The throws whose kept dice all lie on one face. `starts` is `reachingFace` for that face. */
export function allOnFace(
  starts: Polynomial,
  count: number,
  skipped: number,
  kept: number,
  later: bigint,
): bigint {
  return binomials(count)
    .slice(skipped + kept)
    .reduce((ways, choices, more) => ways * later + choices * (starts[kept + more] ?? 0n), 0n);
}

/**
 * [n]: the ways for `dropped` + n dice to show this face or a worse one, with at least n on it.
 * Found by asking where the n-th die on the face comes, so each follows from the one before.
 */
export function reachingFace(
  weight: bigint,
  worse: bigint,
  dropped: number,
  most: number,
): bigint[] {
  const either = weight + worse;
  let ways = either ** BigInt(dropped);
  // The ways with exactly `dropped` dice worse, and so just too few for one more on the face.
  let short = worse ** BigInt(dropped);
  const byCount = [ways];
  for (let onFace = 1; onFace <= most; onFace++) {
    ways = ways * either - short * worse;
    byCount.push(ways);
    short = (short * weight * BigInt(dropped + onFace)) / BigInt(onFace);
  }
  return byCount;
}
