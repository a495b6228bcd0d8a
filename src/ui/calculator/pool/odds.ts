import { asPool } from "../../../year-zero/games.ts";
import type { PoolOptions } from "../../../year-zero/odds.ts";
import type { Odds } from "../../../year-zero/rules.ts";
import { LENGTHY_POOL_WORK, poolWork } from "../../../year-zero/work.ts";
import { counted } from "../../worker/counts.ts";
import { opponentPool } from "./text.ts";
import { diceOf, type PoolSetup } from "./setup.ts";

/** Without a push, and with one. */
export interface Both<Value> {
  readonly plain: Value;
  readonly pushed: Value;
}

export function optionsOfSetup(setup: PoolSetup): Both<PoolOptions> {
  const { game, need, extraDice, resolve, stressRemoved } = setup;
  const dice = asPool(diceOf(setup));
  const against = opponentPool(setup.against, game);
  const plain = { game, dice, against, need, extraDice, resolve, stressRemoved };
  return { plain, pushed: { ...plain, push: setup.when, maxPushes: setup.pushes } };
}

export function oddsOfSetup(setup: PoolSetup): Both<Odds> {
  const { plain, pushed } = optionsOfSetup(setup);
  const count = (pool: PoolOptions) =>
    counted("poolOdds", pool, () => poolWork(pool) > LENGTHY_POOL_WORK);
  return { plain: count(plain), pushed: count(pushed) };
}

/** The pools of a whole table, which go to the worker together or not at all. */
export function oddsOfEach(pools: readonly PoolOptions[]): Odds[] {
  const work = () => pools.reduce((sum, pool) => sum + poolWork(pool), 0);
  return counted("poolOddsOfEach", pools, () => work() > LENGTHY_POOL_WORK);
}
