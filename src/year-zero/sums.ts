import { chanceOf, chancesOutOf, toRatio, type Chance } from "../dice/chance.ts";
import { lcm } from "../dice/ratio.ts";
import { weightedSum, type Tally } from "./count/tally.ts";

/** Chances over one denominator, to add them up without cancelling after each. */
export function asTally(chances: readonly Chance[]): Tally {
  const ratios = chances.map(toRatio);
  let total = 1n;
  for (const { denominator } of ratios) {
    if (total % denominator !== 0n) total = lcm(total, denominator);
  }
  return {
    ways: ratios.map(({ numerator, denominator }) => numerator * (total / denominator)),
    total,
  };
}

/** Gives the chance of a count from `from` to `to`, both included. */
export function betweenOf({ ways, total }: Tally): (from: number, to?: number) => Chance {
  const chance = chancesOutOf(total);
  const running = [0n];
  for (const way of ways) running.push((running.at(-1) ?? 0n) + way);
  const upTo = (count: number) => running[Math.min(count, ways.length)] ?? 0n;
  return (from, to = Infinity) => chance(upTo(to + 1) - upTo(from));
}

export function averageOf(tally: Tally): Chance {
  return chanceOf(weightedSum(tally), tally.total);
}

/** The chance of a count from `least` up, given the chance of each count. */
export function atLeast(counts: readonly Chance[], least: number): Chance {
  return betweenOf(asTally(counts.slice(least)))(0);
}

export function below(counts: readonly Chance[], limit: number): Chance {
  return atLeast(counts.slice(0, limit), 0);
}

/** The chance that either of two independent things happens. */
export function either(a: Chance, b: Chance): Chance {
  const {
    ways: [first = 0n, second = 0n],
    total,
  } = asTally([a, b]);
  return chanceOf((first + second) * total - first * second, total * total);
}
