import { gcd, times, type Ratio } from "./ratio.ts";

/** Lowest terms, always with a slash: "0/1", "1/1", "155/324". Averages take the same form. */
export interface Chance {
  readonly fraction: string;
  readonly value: number;
}

export const NEVER: Chance = { fraction: "0/1", value: 0 };

/** Goes by the fraction, because `value` is 0 too for a chance that is too small for a double. */
export function isPossible({ fraction }: Chance): boolean {
  return fraction !== NEVER.fraction;
}

/** Each with its highest power that is still a small integer to the JavaScript engine. */
const SMALL_PRIMES = [2, 3, 5, 7, 11, 13, 17, 19].map((prime) => {
  const exponent = Math.floor(30 / Math.log2(prime));
  return { prime, exponent, power: BigInt(prime ** exponent) };
});
type Prime = (typeof SMALL_PRIMES)[number];

/** `ways` out of `total` equally likely ones. */
export function chanceOf(ways: bigint, total: bigint): Chance {
  return total < 0n ? chancesOutOf(-total)(-ways) : chancesOutOf(total)(ways);
}

/**
 * For many chances out of one total. A total of dice is made of the few small primes in their
 * faces, so looking for those is far quicker than Euclid's algorithm on long numbers.
 */
export function chancesOutOf(total: bigint): (ways: bigint) => Chance {
  if (total <= 0n) throw new RangeError("A chance needs a positive total.");
  const factors: { prime: Prime; most: number }[] = [];
  let rest = total;
  for (const prime of SMALL_PRIMES) {
    if (rest === 1n) break;
    const most = timesIn(rest, prime, Infinity);
    if (most > 0) factors.push({ prime, most });
    rest /= raised(prime, most);
  }
  // Turning a long number into text is most of the work, so the few denominators are cached.
  const denominators = new Map<bigint, { denominator: bigint; text: string }>();
  return (ways) => {
    if (ways === 0n) return { fraction: "0/1", value: 0 };
    let common = rest === 1n ? 1n : gcd(ways, rest);
    for (const { prime, most } of factors) {
      const times = timesIn(ways, prime, most);
      if (times > 0) common *= raised(prime, times);
    }
    let lowest = denominators.get(common);
    if (!lowest) {
      const denominator = total / common;
      lowest = { denominator, text: `/${denominator}` };
      denominators.set(common, lowest);
    }
    const numerator = common === 1n ? ways : ways / common;
    return {
      fraction: `${numerator}${lowest.text}`,
      value: quotient(numerator, lowest.denominator),
    };
  };
}

/** How often the prime divides `number`, up to `most`. */
function timesIn(number: bigint, { prime, exponent, power }: Prime, most: number): number {
  let times = 0;
  let low = Number(number % power);
  for (; low === 0 && times < most; low = Number(number % power)) {
    number /= power;
    times += exponent;
  }
  for (; times < most && low % prime === 0; low /= prime) times++;
  return Math.min(times, most);
}

function raised({ prime, exponent }: Prime, times: number): bigint {
  if (times > exponent) return BigInt(prime) ** BigInt(times);
  let power = 1;
  while (times-- > 0) power *= prime;
  return BigInt(power);
}

export function toChance({ numerator, denominator }: Ratio): Chance {
  return { fraction: `${numerator}/${denominator}`, value: quotient(numerator, denominator) };
}

function quotient(numerator: bigint, denominator: bigint): number {
  const top = Number(numerator);
  const bottom = Number(denominator);
  if (Number.isFinite(top) && Number.isFinite(bottom)) return top / bottom;
  // A term is too large for a double, so the division is done on whole numbers.
  const shift = Math.max(0, 4 * (denominator.toString(16).length - numerator.toString(16).length));
  const scaled = Number((numerator << BigInt(shift + 64)) / denominator) / 2 ** 64;
  return scaled / 2 ** Math.floor(shift / 2) / 2 ** Math.ceil(shift / 2);
}

export function toRatio(chance: Chance): Ratio {
  const [numerator = "0", denominator = "1"] = chance.fraction.split("/");
  return { numerator: BigInt(numerator), denominator: BigInt(denominator) };
}

/** Of one thing and then another. Missing if either is. */
export function chanceOfBoth(first?: Chance, second?: Chance): Chance | undefined {
  return first && second && toChance(times(toRatio(first), toRatio(second)));
}
