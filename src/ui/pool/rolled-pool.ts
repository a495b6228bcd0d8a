import { Refusal } from "../../refusal.ts";
import { rulesOf } from "../../year-zero/games.ts";
import { addedByPush, whyNoPush, rerolledBy } from "../../year-zero/rolled.ts";
import type { Die, GameId } from "../../year-zero/rules.ts";
import { diceOf, type PoolSetup } from "../calculator/pool/setup.ts";
import type { PoolDie, RolledPool } from "./stored-pool.ts";

export interface PushChoice {
  readonly extraDice: number;
  /** Indices of the successes that the player gives up. */
  readonly release?: readonly number[];
}

/** Dice to be thrown, by Foundry, by the page or by hand, and the pool that their faces make. */
export interface Throw {
  readonly game: GameId;
  readonly isPush: boolean;
  readonly dice: readonly Die[];
  /** For each die, its number among the pool's dice of its kind. A push leaves it the same. */
  readonly numbers: readonly number[];
  land(faces: readonly number[]): RolledPool;
}

export function firstThrow(setup: PoolSetup): Throw {
  const { game, need, pushes: maxPushes, extraDice, resolve, against, stressRemoved } = setup;
  // The roller has no fields for an attack, so what stands in them must not hold it up.
  const dice = diceOf({ ...setup, damage: 0, armour: 0 });
  const pool = {
    game,
    need,
    pushes: 0,
    maxPushes,
    extraDice,
    resolve,
    against: against || undefined,
    stressRemoved,
  };
  return {
    game,
    isPush: false,
    dice,
    numbers: numbered(dice),
    land: (faces) => ({ ...pool, dice: landed(dice, faces) }),
  };
}

/** Whether some choice of the player's would make a push. */
export function isPushable({ game, dice, pushes, maxPushes }: RolledPool): boolean {
  const extraDice = rulesOf(game).prayer ? 1 : 0;
  return pushes < maxPushes && !whyNoPush({ game, dice, extraDice, release: [...dice.keys()] });
}

export function pushThrow(pool: RolledPool, choice: PushChoice): Throw {
  const { game } = pool;
  if (pool.pushes >= pool.maxPushes) throw new Refusal("noPushLeft");
  const extraDice = rulesOf(game).prayer ? choice.extraDice : 0;
  const push = { game, dice: pool.dice, extraDice, release: choice.release };
  const reason = whyNoPush(push);
  if (reason === "panic") throw new Refusal("pushBarredByPanic");
  if (reason) throw new Refusal(isPushable(pool) ? "pushNeedsChoice" : "pushNothingToThrow");
  const rerolled = rerolledBy(push);
  const all = [...pool.dice, ...addedByPush(game, extraDice)];
  const isThrown = (_: unknown, at: number) => rerolled[at] ?? true;
  const dice = all.filter(isThrown);
  return {
    game,
    isPush: true,
    dice,
    numbers: numbered(all).filter(isThrown),
    land(faces) {
      const fresh = landed(dice, faces);
      // Each die keeps its place, and the added ones are what is left over.
      const old = pool.dice.map(
        (die, at) => (rerolled[at] ? fresh.shift() : undefined) ?? { ...die, kept: true },
      );
      return { ...pool, dice: [...old, ...fresh], pushes: pool.pushes + 1, extraDice };
    },
  };
}

function numbered(dice: readonly Die[]): number[] {
  return dice.map(
    ({ kind }, at) => dice.slice(0, at + 1).filter((die) => die.kind === kind).length,
  );
}

function landed(dice: readonly Die[], shown: readonly number[]): PoolDie[] {
  return dice.map(({ kind, faces }, at) => {
    const face = shown[at] ?? 0;
    // A Foundry user may enter dice by hand, and a system may replace the class of a die.
    if (!Number.isInteger(face) || face < 1 || face > faces) {
      throw new Refusal("impossibleFace", { face, faces });
    }
    return { kind, faces, face, kept: false };
  });
}
