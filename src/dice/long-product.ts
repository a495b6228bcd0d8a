import { addInto, multiply, sumOf, type Polynomial } from "./polynomial.ts";

/** Below this many coefficients, packing costs more than it saves. */
const SHORT = 12;
/** Firefox refuses a bigint of more than 2²⁰ bits, so each factor stays below half of that. */
const MAX_HEX_DIGITS = 120_000;

/**
 * `multiply` for long polynomials without negative coefficients. Kronecker's substitution: the
 * coefficients are laid side by side in one bigint, which the engine multiplies very quickly.
 */
export function longProduct(a: Polynomial, b: Polynomial): bigint[] {
  if (Math.min(a.length, b.length) < SHORT) return multiply(a, b);
  const digits = (sumOf(a) * sumOf(b)).toString(16).length;
  const block = Math.floor(MAX_HEX_DIGITS / digits);
  const packed = (ways: Polynomial) =>
    Array.from({ length: Math.ceil(ways.length / block) }, (_, index) => {
      const part = ways.slice(index * block, (index + 1) * block).reverse();
      return BigInt(`0x${part.map((way) => way.toString(16).padStart(digits, "0")).join("")}`);
    });
  const product: bigint[] = [];
  const seconds = packed(b);
  packed(a).forEach((first, i) => {
    seconds.forEach((second, j) => {
      const hex = (first * second).toString(16);
      const part: bigint[] = [];
      for (let end = hex.length; end > 0; end -= digits) {
        part.push(BigInt(`0x${hex.slice(Math.max(0, end - digits), end)}`));
      }
      addInto(product, part, 1n, (i + j) * block);
    });
  });
  return product;
}
