import { ratio, type Ratio } from "./ratio.ts";

/** Lowest terms, always with a slash: "0/1", "1/1", "155/324". Averages take the same form. */
export interface Chance {
  readonly fraction: string;
  readonly value: number;
}

/** `ways` out of `total` equally likely ones. */
export function chanceOf(ways: bigint, total: bigint): Chance {
  return toChance(ratio(ways, total));
}

export function toChance({ numerator, denominator }: Ratio): Chance {
  // Both terms may be too large for a double, so the division is done on whole numbers.
  const shift = Math.max(0, 4 * (denominator.toString(16).length - numerator.toString(16).length));
  const value = Number((numerator << BigInt(shift + 64)) / denominator) / 2 ** 64 / 2 ** shift;
  return { fraction: `${numerator}/${denominator}`, value };
}

export function toRatio(chance: Chance): Ratio {
  const [numerator = "0", denominator = "1"] = chance.fraction.split("/");
  return { numerator: BigInt(numerator), denominator: BigInt(denominator) };
}
