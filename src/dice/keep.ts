import {
  addInto,
  binomials,
  multiplyBySteps,
  power,
  powersOf,
  steps,
  sumOf,
  type Polynomial,
} from "./polynomial.ts";

/** One face of a die. Scores are never negative here. */
export interface Face {
  readonly weight: bigint;
  readonly score: number;
}

/**
 * The sum of the `kept` best of `count` dice, with `faces` listed best first. Each throw has
 * one face on which its worst kept die lies. The dice that beat this face are free to show any
 * better one, so they are a power of one polynomial, and Horner's rule sums those powers.
 */
export function keepBest(faces: readonly Face[], count: number, kept: number): bigint[] {
  const sum: bigint[] = [];
  const choices = binomials(count, kept - 1);
  const better: bigint[] = [];
  let lowestBetter = Infinity;
  let worse = sumOf(faces.map((face) => face.weight));
  for (const { weight, score } of faces) {
    worse -= weight;
    const rest = reachingFace(weight, worse, count - kept, kept);
    const floor = Math.min(score, lowestBetter);
    const betterSteps = kept > 1 ? steps(better.slice(floor)) : [];
    let ways: bigint[] = [];
    for (let above = better.length > 0 ? kept - 1 : 0; above >= 0; above--) {
      if (ways.length > 0) ways = multiplyBySteps(ways, betterSteps);
      const onFace = kept - above;
      addInto(ways, [rest[onFace] ?? 0n], choices[above], onFace * (score - floor));
    }
    addInto(sum, ways, 1n, kept * floor);
    addInto(better, [weight], 1n, score);
    lowestBetter = floor;
  }
  return sum;
}

/**
 * [n]: the ways for `dropped` + n dice to show this face or a worse one, with at least n on it.
 * Found by asking where the n-th die on the face comes, so each follows from the one before.
 */
function reachingFace(weight: bigint, worse: bigint, dropped: number, most: number): bigint[] {
  const either = weight + worse;
  let ways = either ** BigInt(dropped);
  // The ways with exactly `dropped` dice worse, and so just too few for one more on the face.
  let short = worse ** BigInt(dropped);
  const byCount = [ways];
  for (let onFace = 1; onFace <= most; onFace++) {
    byCount.push((ways = ways * either - short * worse));
    short = (short * weight * BigInt(dropped + onFace)) / BigInt(onFace);
  }
  return byCount;
}

/**
 * The general case: the `skipped` very best are dropped as well, and a kept die may be worth
 * something random, as when it is rerolled. Deals the dice out face by face, keeping the sums
 * so far for each number of kept dice dealt.
 */
export function keepMiddle(
  faces: readonly { readonly weight: bigint; readonly worth: Polynomial }[],
  count: number,
  skipped: number,
  kept: number,
): bigint[] {
  const dropped = count - skipped - kept;
  const choices = Array.from({ length: kept + 1 }, (_, left) => binomials(dropped + left, left));
  const firstChoices = binomials(count);
  const sum: bigint[] = [];
  let better = 0n;
  let worse = sumOf(faces.map((face) => face.weight));
  let byDealt: bigint[][] = Array.from({ length: kept }, () => []);
  for (const { weight, worth } of faces) {
    worse -= weight;
    const rest = reachingFace(weight, worse, dropped, kept);
    const powers = powersOf(weight, kept);
    const worths = powers.map((_, dice) =>
      [...power(worth, dice).entries()].filter(([, way]) => way),
    );
    const deal = (into: bigint[] | undefined, ways: Polynomial, factor = 0n, dice = 0) => {
      for (const [score, way] of worths[dice] ?? []) addInto(into ?? [], ways, factor * way, score);
    };
    const next: bigint[][] = byDealt.map(() => []);
    byDealt.forEach((ways, dealt) => {
      const left = kept - dealt;
      deal(sum, ways, rest[left], left);
      for (let more = 0; more < left && worse > 0n; more++) {
        deal(next[dealt + more], ways, (choices[left]?.[more] ?? 0n) * (powers[more] ?? 0n), more);
      }
    });
    // Throws whose best kept die is on this face start here.
    const starts = reachingFace(weight, better, skipped, kept + dropped);
    const worsePowers = powersOf(worse, dropped);
    for (let dealt = 1; dealt <= kept + dropped; dealt++) {
      const ways = [(starts[dealt] ?? 0n) * (firstChoices[skipped + dealt] ?? 0n)];
      if (dealt < kept) deal(next[dealt], ways, 1n, dealt);
      else deal(sum, ways, worsePowers[kept + dropped - dealt], kept);
    }
    better += weight;
    byDealt = next;
  }
  return sum;
}
