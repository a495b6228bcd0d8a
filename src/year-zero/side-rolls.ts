import { chanceOf, chancesOutOf, toChance, type Chance } from "../dice/chance.ts";
import { addInto, power, sumOf, type Polynomial } from "../dice/polynomial.ts";
import { plus, ratio, times, ZERO, type Ratio } from "../dice/ratio.ts";
import type { Tally } from "./count/tally.ts";
import type { Odds, PushPolicy } from "./rules.ts";
import { asTally } from "./sums.ts";

/** Forbidden Lands' resource dice, from the lowest level up. */
export const RESOURCE_DICE = [6, 8, 10, 12];
const MOST_SUPPLY_DICE = 6;

/** At a level from 1 up: the ways for one roll to take away 0, 1, 2… levels, out of `total`. */
const LOSSES = {
  /** A 1 or a 2 steps the die down. */
  resource: {
    total: 120n,
    at(level: number): Polynomial {
      const down = BigInt(240 / (RESOURCE_DICE[level - 1] ?? 6));
      return [120n - down, down];
    },
  },
  /** Alien rolls one die for each point, up to six, and each 1 takes a point. */
  supply: {
    total: 6n ** BigInt(MOST_SUPPLY_DICE),
    at(level: number): Polynomial {
      const dice = Math.min(level, MOST_SUPPLY_DICE);
      return power([5n, 1n], dice).map((ways) => ways * 6n ** BigInt(MOST_SUPPLY_DICE - dice));
    },
  },
};

export interface Lasting {
  /** The number of rolls, including the one that uses it up. */
  readonly average: Chance;
  /** [n]: something is left after n rolls. */
  readonly left: readonly Chance[];
}

/** How long each level lasts, from 1 to `levels`. */
export function lasting(kind: keyof typeof LOSSES, levels: number, rolls: number): Lasting[] {
  const { total } = LOSSES[kind];
  const losses = Array.from({ length: levels }, (_, below) => LOSSES[kind].at(below + 1));

  let ways = losses.map(() => 1n);
  const byRoll = [ways.map(chancesOutOf(1n))];
  for (let roll = 1; roll <= rolls; roll++) {
    const before = ways;
    ways = losses.map((loss, at) =>
      sumOf(loss.map((way, lost) => way * (before[at - lost] ?? 0n))),
    );
    byRoll.push(ways.map(chancesOutOf(total ** BigInt(roll))));
  }

  const averages: Ratio[] = [];
  return losses.map(([stays = 0n, ...drops], at) => {
    const later = drops.map((way, lost) => times(ratio(way, 1n), averages[at - lost - 1] ?? ZERO));
    const average = times(later.reduce(plus, ratio(total, 1n)), ratio(1n, total - stays));
    averages.push(average);
    return { average: toChance(average), left: byRoll.flatMap((row) => row[at] ?? []) };
  });
}

/** A spell in Forbidden Lands: any 1 is a mishap, and each 6 overcharges it by one level. */
export function spellOdds(dice: number): { mishap: Chance; overcharge: Tally } {
  const overcharge = { ways: power([5n, 1n], dice), total: 6n ** BigInt(dice) };
  const { total } = overcharge;
  return { mishap: chanceOf(total - 5n ** BigInt(dice), total), overcharge };
}

/**
 * Twilight: 2000: the ways to hit with each number of ammo sixes, without a push and with one.
 * Ammo dice have no say in whether a roll is pushed, so they are counted apart from it.
 */
export function ammoHits(dice: number, plain: Odds, pushed: Odds, push: PushPolicy) {
  const hits = asTally([plain.success, pushed.success]);
  const [first = 0n, inAll = 0n] = hits.ways;
  const total = hits.total * 18n ** BigInt(dice);
  // In eighteenths, a die thrown once shows a 6 three times, and a pushed one five times.
  const once = power([15n, 3n], dice);
  const twice = power([13n, 5n], dice);
  const unpushed = push === "always" ? 0n : first;
  const ways: bigint[] = [];
  addInto(ways, once, unpushed);
  addInto(ways, twice, inAll - unpushed);
  return { plain: { ways: once.map((way) => way * first), total }, pushed: { ways, total } };
}
