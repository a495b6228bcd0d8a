import { toChance, type Chance } from "../../dice/chance.ts";
import { lcm, ratio, type Ratio } from "../../dice/ratio.ts";
import { addTo } from "../add-to.ts";
import type { Design, Outcome } from "../design/schema.ts";
import { endingChances, sumBy } from "../draw/chances.ts";
import { layOut } from "../draw/layout.ts";
import type { Chain } from "./chain.ts";
import { tensionAfter } from "./tension/tension.ts";

/** All that a journey or a flower needs to know of a table: how its rolls move, and how often. */
export interface MoveOdds<Move> {
  readonly ways: bigint;
  /** One level for each die that tension reaches by itself, from the start; otherwise only one. */
  readonly levels: readonly (readonly { move: Move; level: number; ways: bigint }[])[];
}

/** Without a modifier, and with tension left to itself. */
export function moveOddsOf<Move>(
  design: Design,
  moveOf: (chosen: readonly Outcome[]) => Move,
): MoveOdds<Move> {
  const { tension } = design;
  const layout = layOut(design);
  // It grows as the loop finds the dice that tension can reach.
  const dice = [tension?.start];
  const levels: { move: Move; level: number; chance: Ratio }[][] = [];
  for (const tensionDie of dice) {
    const byLevel = new Map<number, [Move, Ratio][]>();
    for (const [{ chosen }, chance] of endingChances(layout, { tensionDie })) {
      if (chance.numerator === 0n) continue;
      const next = tension && tensionAfter(tension, tensionDie ?? tension.start, chosen);
      const level = dice.includes(next) ? dice.indexOf(next) : dice.push(next) - 1;
      addTo(byLevel, level, [moveOf(chosen), chance]);
    }
    levels.push(
      [...byLevel].flatMap(([level, moves]) =>
        [...sumBy(moves)].map(([move, chance]) => ({ move, level, chance })),
      ),
    );
  }
  const ways = levels.flat().reduce((common, { chance }) => lcm(common, chance.denominator), 1n);
  return {
    ways,
    levels: levels.map((moves) =>
      moves.map(({ chance, ...to }) => ({
        ...to,
        ways: (chance.numerator * ways) / chance.denominator,
      })),
    ),
  };
}

/** The average move of one roll at the first level of tension, ignoring the start's wall. */
export function averageSteps({ ways, levels }: MoveOdds<number>): Chance {
  const steps = (levels[0] ?? []).reduce((sum, each) => sum + BigInt(each.move) * each.ways, 0n);
  return toChance(ratio(steps, ways));
}

/** A state is a place at a level of tension: `place * levels + level`. A move past them all leaves. */
export function chainOf<Move>(
  { ways, levels }: MoveOdds<Move>,
  places: number,
  after: (place: number, move: Move) => number,
): Chain {
  const exits = Array.from({ length: places }, (_, place) =>
    levels.map((moves) => {
      const to = new Map<number, bigint>();
      for (const each of moves) {
        const next = after(place, each.move);
        const state = next * levels.length + each.level;
        if (next < places) to.set(state, (to.get(state) ?? 0n) + each.ways);
      }
      return to;
    }),
  );
  return { ways, exits: exits.flat() };
}
