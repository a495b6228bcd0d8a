/**
 * Ways by total, from a total of 0 upwards. Adding two independent rolls multiplies their
 * polynomials, so all of our counting is done with these few operations.
 */
export type Polynomial = readonly bigint[];

export function zeros(length: number): bigint[] {
  return Array<bigint>(length).fill(0n);
}

/** The largest, but at least 1, so that it can be a divisor. */
export function mostOf(ways: readonly bigint[]): bigint {
  return ways.reduce((most, way) => (way > most ? way : most), 1n);
}

export function sumOf(ways: Polynomial): bigint {
  let sum = 0n;
  for (const way of ways) sum += way;
  return sum;
}

/** Adds `factor` × `ways`, moved up by `shift`, to `sum`, which grows as needed. */
export function addInto(sum: bigint[], ways: Polynomial, factor = 1n, shift = 0): void {
  if (factor === 0n) return;
  while (sum.length < ways.length + shift) sum.push(0n);
  const plain = factor === 1n;
  for (let index = 0; index < ways.length; index++) {
    const way = ways[index];
    if (way) sum[index + shift] = (sum[index + shift] ?? 0n) + (plain ? way : way * factor);
  }
}

export function multiply(a: Polynomial, b: Polynomial): bigint[] {
  if (a.length < b.length) return multiply(b, a);
  const product: bigint[] = [];
  b.forEach((factor, shift) => {
    addInto(product, a, factor, shift);
  });
  return product;
}

/** `ways` × (1 - x). A die's weights come in runs of equal ones, so most of these are 0. */
export function steps(ways: Polynomial): bigint[] {
  return [...ways, 0n].map((way, index) => way - (ways[index - 1] ?? 0n));
}

/** `ways` × the polynomial with these `steps`, at a cost that grows with its runs only. */
export function multiplyBySteps(ways: Polynomial, stepsOfOther: Polynomial): bigint[] {
  const product: bigint[] = [];
  stepsOfOther.forEach((factor, shift) => {
    addInto(product, ways, factor, shift);
  });
  product.pop();
  let running = 0n;
  for (let index = 0; index < product.length; index++) {
    running += product[index] ?? 0n;
    product[index] = running;
  }
  return product;
}

/** J. C. P. Miller's recurrence: each coefficient of a power follows from the last few. */
export function power(base: Polynomial, exponent: number): bigint[] {
  if (exponent === 0) return [1n];
  const lowest = base.findIndex((way) => way !== 0n);
  const first = base[lowest];
  if (first === undefined) return [];
  if (exponent === 1) return [...base];
  const degree = base.findLastIndex((way) => way !== 0n) - lowest;
  const ways = [first ** BigInt(exponent)];
  for (let total = 1; total <= degree * exponent; total++) {
    let sum = 0n;
    for (let step = Math.min(total, degree); step > 0; step--) {
      const way = base[lowest + step];
      if (way) sum += BigInt((exponent + 1) * step - total) * way * (ways[total - step] ?? 0n);
    }
    ways.push(sum / (BigInt(total) * first));
  }
  return lowest === 0 ? ways : zeros(lowest * exponent).concat(ways);
}

/** The same for fair dice, where three earlier terms are enough and the curve is symmetric. */
export function fairDice(count: number, faces: number): bigint[] {
  const span = count * (faces - 1);
  const ways = [1n];
  let last = 1n;
  for (let total = 1; 2 * total <= span; total++) {
    let sum = BigInt(count + total - 1) * last;
    const back = total - faces;
    if (back >= 0) sum += BigInt(back - count * faces) * (ways[back] ?? 0n);
    if (back >= 1) sum += BigInt(span + 1 - back) * (ways[back - 1] ?? 0n);
    last = sum / BigInt(total);
    ways.push(last);
  }
  for (let total = ways.length; total <= span; total++) ways.push(ways[span - total] ?? 0n);
  return ways;
}

/** The ways to choose 0, 1, 2 and so on, up to `most`, out of `count`. */
export function binomials(count: number, most = count): bigint[] {
  const row = [1n];
  let last = 1n;
  for (let chosen = 1; chosen <= most; chosen++) {
    last = (last * BigInt(count - chosen + 1)) / BigInt(chosen);
    row.push(last);
  }
  return row;
}
