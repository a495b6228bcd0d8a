import { toChance, type Chance } from "../../../dice/chance.ts";
import { ONE, plus, ratio, times, ZERO, type Ratio } from "../../../dice/ratio.ts";
import { reachable, solve, type Chain } from "../chain.ts";
import { chainOf, type MoveOdds } from "../move-odds.ts";
import { moveFrom, type Direction, type Flower } from "./flower.ts";

export interface FlowerShares {
  /** For each hex, the expected share of a long game that is spent in it. */
  readonly shares: Chance[];
  /** The marker can settle in parts that it never leaves, so one game will not see them all. */
  readonly splits: boolean;
}

/** From the start hex, which matters only where blocked edges or unused directions cut the flower. */
export function flowerShares(flower: Flower, moves: MoveOdds<Direction | undefined>): FlowerShares {
  const levels = moves.levels.length;
  const chain = chainOf(moves, flower.hexes.length, (hex, to) => moveFrom(flower, hex, to).hex);
  const start = flower.start * levels;
  const ahead = new Map(
    [...reachable(chain, start)].map((state) => [state, reachable(chain, state)]),
  );
  // A home is a set of states that all lead to each other and to no other. The rest is passed through.
  const homes = new Map<number, number[]>();
  const passing: number[] = [];
  for (const [state, onward] of ahead) {
    if ([...onward].some((other) => !ahead.get(other)?.has(state))) passing.push(state);
    else if (state === Math.min(...onward)) {
      homes.set(
        state,
        [...onward].sort((a, b) => a - b),
      );
    }
  }
  const passes =
    homes.size > 1 ? visits(chain, passing, (state) => (state === start ? chain.ways : 0n)) : [];

  const shares = flower.hexes.map(() => ZERO);
  for (const [root, home] of homes) {
    const entries = passing.map((state, i) => {
      const ways = home.reduce((sum, to) => sum + (chain.exits[state]?.get(to) ?? 0n), 0n);
      return times(passes[i] ?? ZERO, ratio(ways, chain.ways));
    });
    const settles = homes.size > 1 ? entries.reduce(plus) : ONE;
    // Visits between two returns to one state are in proportion to the shares, even in a cycle.
    const others = visits(chain, home.slice(1), (to) => chain.exits[root]?.get(to) ?? 0n);
    const round = others.reduce(plus, ONE);
    const scale = times(settles, ratio(round.denominator, round.numerator));
    for (const [i, count] of [ONE, ...others].entries()) {
      const hex = Math.floor((home[i] ?? 0) / levels);
      shares[hex] = plus(shares[hex] ?? ZERO, times(count, scale));
    }
  }
  return { shares: shares.map(toChance), splits: homes.size > 1 };
}

/** How often a walk is expected in each state before it leaves them; `entering` counts ways. */
function visits(
  chain: Chain,
  states: readonly number[],
  entering: (state: number) => bigint,
): Ratio[] {
  return solve(chain.ways, states, (to, from) => chain.exits[from]?.get(to), entering);
}
