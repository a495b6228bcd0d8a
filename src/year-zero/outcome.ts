import { kindRules, rulesOf } from "./games.ts";
import { hitsOn, isKept } from "./rolled.ts";
import type { GameId, RolledDie } from "./rules.ts";

/** What one die adds: -1 for a negative six. */
export function dieSuccesses(game: GameId, { kind, face }: RolledDie): number {
  const rules = kindRules(rulesOf(game), kind);
  // A bare minus would turn 0 into -0.
  return rules.negative ? 0 - hitsOn(rules, face) : hitsOn(rules, face);
}

/** Net, and never below zero. */
export function successesOf(game: GameId, dice: readonly RolledDie[]): number {
  const net = dice.reduce((sum, die) => sum + dieSuccesses(game, die), 0);
  return Math.max(0, net);
}

/** A 1 that costs something, in most games only if the roll is pushed. */
export function isBane(game: GameId, die: RolledDie): boolean {
  return die.face === 1 && isKept(game, die);
}

/** Whether these dice, if they are those of a pushed roll, jam the weapon. */
export function isJam(game: GameId, dice: readonly RolledDie[]): boolean {
  const banes = dice.filter((die) => isBane(game, die));
  return banes.length >= 2 && banes.some(({ kind }) => kindRules(rulesOf(game), kind).jams);
}
