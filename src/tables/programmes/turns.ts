import { lcm, type Ratio } from "../../dice/ratio.ts";
import type { Chain } from "./chain.ts";

/** All that a journey or a flower needs to know of a table: how its rolls move, and how often. */
export interface Turns<Move> {
  readonly ways: bigint;
  /** One level for each die that tension reaches by itself, from the start; otherwise only one. */
  readonly levels: readonly (readonly { move: Move; level: number; ways: bigint }[])[];
}

export function overOneDenominator<Move>(
  levels: readonly (readonly { move: Move; level: number; chance: Ratio }[])[],
): Turns<Move> {
  const ways = levels.flat().reduce((common, { chance }) => lcm(common, chance.denominator), 1n);
  return {
    ways,
    levels: levels.map((turns) =>
      turns.map(({ move, level, chance }) => ({
        move,
        level,
        ways: (chance.numerator * ways) / chance.denominator,
      })),
    ),
  };
}

/** A state is a place at a level of tension: `place * levels + level`. A move past them all leaves. */
export function chainOf<Move>(
  { ways, levels }: Turns<Move>,
  places: number,
  after: (place: number, move: Move) => number,
): Chain {
  const exits = Array.from({ length: places }, (_, place) =>
    levels.map((turns) => {
      const to = new Map<number, bigint>();
      for (const turn of turns) {
        const next = after(place, turn.move);
        const state = next * levels.length + turn.level;
        if (next < places) to.set(state, (to.get(state) ?? 0n) + turn.ways);
      }
      return to;
    }),
  );
  return { ways, exits: exits.flat() };
}
