import { binomials, sumOf, zeros } from "../polynomial.ts";
import { progress } from "../progress.ts";
import { allOnFace, reachingFace, type KeptDice } from "./keep.ts";
import { packed, unpacked } from "./long-product.ts";

/**
 * For few dice of many faces, and for a reroll after dropping from both ends. Deals the dice out
 * face by face, keeping the sums so far for each number of kept dice still to deal. The sums are
 * packed, so each step is one addition. `total` bounds every weight of the result.
 */
export function keepByFace({ faces, count, skipped, kept }: KeptDice, total: bigint): bigint[] {
  const digits = total.toString(16).length;
  const dropped = count - skipped - kept;
  const firstChoices = binomials(count);
  const byLeft = zeros(kept);
  // With the last dropped dice chosen in advance, dealing the others follows Pascal's rule.
  const dropChoices = byLeft.map((_, left) => binomials(dropped + left, left)[left]);
  let sum = 0n;
  let better = 0n;
  let worse = sumOf(faces.map((face) => face.weight));
  for (const [at, { weight, score, worth: ways }] of faces.entries()) {
    progress((at / faces.length) ** 2);
    const worth = packed(ways, digits);
    const shift = BigInt(4 * digits * score);
    worse -= weight;
    const rest = reachingFace(weight, worse, dropped, kept);
    // The throws whose first kept die is on this face, by how many unskipped dice show it.
    const starts = reachingFace(weight, better, skipped, kept + dropped);
    let ending = allOnFace(starts, count, skipped, kept, worse);
    for (let left = kept - 1; left >= 0; left--) {
      ending = (ending * worth) << shift;
      if (left === 0) break;
      ending += ((byLeft[left] ?? 0n) / (dropChoices[left] ?? 1n)) * (rest[left] ?? 0n);
    }
    sum += ending;
    if (worse === 0n) break;

    const factor = weight * worth;
    for (let pass = 0; better > 0n && pass < kept; pass++) {
      for (let left = kept - 2; left >= Math.max(1, pass); left--) {
        const more = byLeft[left + 1] ?? 0n;
        byLeft[left] = (byLeft[left] ?? 0n) + ((factor === 1n ? more : more * factor) << shift);
      }
    }
    for (let dealt = 1, left = kept - 1, all = worth; left > 0; dealt++, left--, all *= worth) {
      const choices = (firstChoices[skipped + dealt] ?? 0n) * (dropChoices[left] ?? 0n);
      const start = (starts[dealt] ?? 0n) * choices * all;
      byLeft[left] = (byLeft[left] ?? 0n) + (start << (shift * BigInt(dealt)));
    }
    better += weight;
  }
  return unpacked(sum, digits);
}
