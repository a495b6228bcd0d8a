import { Refusal } from "../../refusal.ts";
import { rulesOf } from "../../year-zero/games.ts";
import { addedByPush, rerolledBy, whyNoPush } from "../../year-zero/rolled.ts";
import type { Die } from "../../year-zero/rules.ts";
import { diceOf, type PoolSetup } from "../calculator/pool/setup.ts";
import type { PoolDie, RolledPool } from "./stored-pool.ts";

export interface PushChoice {
  readonly extraDice: number;
  /** Indices of the successes that the player gives up. */
  readonly release?: readonly number[];
}

/** A pool whose dice, unless they are `kept`, have yet to land. Until then their `face` is 0. */
export type Throw = RolledPool;

const inHand = ({ kind, faces }: Die) => ({ kind, faces, face: 0, kept: false });

export function firstThrow(setup: PoolSetup): Throw {
  const { game, need, extraDice, resolve, stressRemoved } = setup;
  return {
    game,
    dice: diceOf(setup).map(inHand),
    need,
    pushes: 0,
    maxPushes: setup.pushes,
    extraDice,
    resolve,
    against: setup.against || undefined,
    stressRemoved,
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
  const dice = [
    ...pool.dice.map((die, at) => (rerolled[at] ? inHand(die) : { ...die, kept: true })),
    ...addedByPush(game, extraDice).map(inHand),
  ];
  return { ...pool, dice, pushes: pool.pushes + 1, extraDice };
}

export function diceToThrow({ dice }: Throw): PoolDie[] {
  return dice.filter(({ kept }) => !kept);
}

/** `shown` has a face for each of `diceToThrow`, whether Foundry, the page or a hand threw it. */
export function land(thrown: Throw, shown: readonly number[]): RolledPool {
  let next = 0;
  const dice = thrown.dice.map((die) => {
    if (die.kept) return die;
    const face = shown[next++] ?? 0;
    // A Foundry user may enter dice by hand, and a system may replace the class of a die.
    if (!Number.isInteger(face) || face < 1 || face > die.faces) {
      throw new Refusal("impossibleFace", { face, faces: die.faces });
    }
    return { ...die, face };
  });
  return { ...thrown, dice };
}
