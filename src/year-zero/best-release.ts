import { toRatio } from "../dice/chance.ts";
import { checkRolledDice } from "./input.ts";
import { releaseOdds, type PushOptions } from "./odds.ts";
import { successesOf } from "./outcome.ts";
import { mayRelease, whyNoPush } from "./rolled.ts";
import { POOL_LIMITS, type Odds } from "./rules.ts";

export interface Release {
  /** Indices of the successes to reroll. */
  readonly release: readonly number[];
  readonly odds: Odds;
}

/**
 * The successes to give up for the best chance of reaching `need` in one push, and the fewest
 * that do it. Null when keeping them all is as good.
 */
export function bestRelease(options: PushOptions): Release | null {
  const { game, extraDice, need = 1 } = options;
  const dice = checkRolledDice(game, options.dice);
  // Each of these holds one success, so only the size matters, and a larger die is the better bet.
  const candidates = dice
    .map((die, index) => ({ ...die, index }))
    .filter((die) => mayRelease(game, die))
    .sort((a, b) => b.faces - a.faces)
    .map(({ index }) => index);
  if (candidates.length === 0 || (!options.against && successesOf(game, dice) >= need)) return null;
  // Each candidate costs a count of its own. Only a roll against an opponent can have this many.
  if (candidates.length > POOL_LIMITS.need) return null;
  let best: Release | null = null;
  let toBeat = { numerator: 0n, denominator: 1n };
  for (let count = 0; count <= candidates.length; count++) {
    const release = candidates.slice(0, count).sort((a, b) => a - b);
    if (whyNoPush({ game, dice, extraDice, release })) continue;
    const odds = releaseOdds(options, release);
    const chance = toRatio(odds.success);
    if (chance.numerator * toBeat.denominator <= toBeat.numerator * chance.denominator) continue;
    toBeat = chance;
    if (count > 0) best = { release, odds };
  }
  return best;
}
