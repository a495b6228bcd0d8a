import { addInto, multiply, zeros, type Polynomial } from "../../dice/polynomial.ts";

interface Power {
  readonly ways: Polynomial;
  readonly count: number;
}

/**
 * The ways of a pool of several sorts of dice, at a cost that grows with its length and not with
 * the square of that. For P = Π pⁿ, P′/P is Σ n·p′/p, a fraction of two short polynomials, so
 * each coefficient of P follows from the last few.
 */
export function productOfPowers(powers: readonly Power[]): bigint[] {
  let top: bigint[] = [];
  let bottom: Polynomial = [1n];
  let first = 1n;
  let lowest = 0;
  let degree = 0;
  for (const { ways, count } of powers) {
    const start = ways.findIndex(Boolean);
    if (start < 0) return [];
    const die = start > 0 ? ways.slice(start) : ways;
    if (die[0] !== 1n) first *= (die[0] ?? 0n) ** BigInt(count);
    lowest += start * count;
    if (die.length === 1) continue;
    const slope: bigint[] = [];
    for (let at = 1; at < die.length; at++) slope.push(BigInt(count * at) * (die[at] ?? 0n));
    if (degree === 0) {
      top = slope;
      bottom = die;
    } else {
      top = multiply(top, die);
      addInto(top, multiply(bottom, slope));
      bottom = multiply(bottom, die);
    }
    degree += (die.length - 1) * count;
  }

  const product = [first];
  const step = bottom[0] ?? 1n;
  let divisor = 0n;
  for (let last = 0; last < degree; last++) {
    let sum = 0n;
    for (let back = Math.min(last, bottom.length - 2); back >= 0; back--) {
      const factor = top[back] ?? 0n;
      sum += factor * (product[last - back] ?? 0n);
      top[back] = factor - (bottom[back + 1] ?? 0n);
    }
    divisor += step;
    product.push(sum / divisor);
  }
  return lowest > 0 ? zeros(lowest).concat(product) : product;
}
