import { toChance, toRatio, type Chance } from "../../dice/chance.ts";
import { plus, ratio, times, ZERO } from "../../dice/ratio.ts";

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

function total(chances: readonly Chance[]): Chance {
  return toChance(chances.map(toRatio).reduce(plus, ZERO));
}
