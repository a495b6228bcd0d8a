import { newCalculatorState, type CalculatorState } from "../ui/calculator/state.ts";
import { savedPool } from "./pool-storage.ts";

let state: CalculatorState | undefined;

/** One for the calculator and the roller. It starts in the game of the pool that was last rolled. */
export function calculatorState(): CalculatorState {
  return (state ??= newCalculatorState(null, savedPool()?.pool.game));
}
