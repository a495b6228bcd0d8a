import { measure } from "../../dice/distribution.ts";
import { parseFormula } from "../../dice/parse.ts";
import { attempt, Refusal } from "../../refusal.ts";
import { POOL_LIMITS } from "../../year-zero/rules.ts";
import { diceOf, dieTypesOf, slotOf, type PoolSetup } from "./setup.ts";

// What is lengthy takes more than about a quarter of a second. It is counted only when somebody
// asks for it outright: never on a keystroke, nor while a journal or the chat log is drawn.

const LENGTHY_WORK = 2.5e8;
const LENGTHY_STATES = 1e6;

/** A formula that will be refused is not lengthy, as the refusal comes at once. */
export function isLengthyFormula(formula: string): boolean {
  const measured = attempt(() => measure(parseFormula(formula)));
  return !(measured instanceof Refusal) && measured.work > LENGTHY_WORK;
}

/** Only negative dice make us follow every mix of hits from push to push. */
export function isLengthyPool(setup: PoolSetup): boolean {
  const { game, counts, pushes, when } = setup;
  const dice = diceOf(setup);
  if (pushes < 2 || when === "always" || dice.length > POOL_LIMITS.diceForManyPushes) return false;
  if (!dice.some(({ kind }) => kind === "negative")) return false;
  const mixes = dieTypesOf(game).reduce((all, die) => all * ((counts[slotOf(die)] ?? 0) + 1), 1);
  const furtherSuccesses = dice.reduce((all, { faces }) => all + (faces - 6) / 2, 0);
  return mixes * (1 + furtherSuccesses) * pushes > LENGTHY_STATES;
}
