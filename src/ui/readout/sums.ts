import { chanceOf, toChance, toRatio, type Chance } from "../../dice/chance.ts";
import { lcm, ratio, times } from "../../dice/ratio.ts";

/** The chance of a count from `least` up, given the chance of each count. */
export function atLeast(counts: readonly Chance[], least: number): Chance {
  return total(counts.slice(least));
}

export function below(counts: readonly Chance[], limit: number): Chance {
  return total(counts.slice(0, limit));
}

/** The chance that either of two independent things happens. */
export function either(a: Chance, b: Chance): Chance {
  const miss = (chance: Chance) => {
    const { numerator, denominator } = toRatio(chance);
    return ratio(denominator - numerator, denominator);
  };
  return toChance(miss(toChance(times(miss(a), miss(b)))));
}

export function isPossible({ fraction }: Chance): boolean {
  return fraction !== "0/1";
}

/** Over one denominator, because cancelling after each addition is slow for a large pool. */
function total(chances: readonly Chance[]): Chance {
  const ratios = chances.map(toRatio);
  let common = 1n;
  for (const { denominator } of ratios) {
    if (common % denominator !== 0n) common = lcm(common, denominator);
  }
  let ways = 0n;
  for (const { numerator, denominator } of ratios) ways += numerator * (common / denominator);
  return chanceOf(ways, common);
}
