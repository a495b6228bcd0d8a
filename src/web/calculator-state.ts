import { newCalculatorState, type CalculatorState } from "../ui/calculator/state.ts";
import { savedSetup } from "./pool-storage.ts";

let state: CalculatorState | undefined;

/** One for the calculator and the roller. It starts with the pool that the roller last showed. */
export function calculatorState(): CalculatorState {
  return (state ??= { ...newCalculatorState(null), pool: savedSetup() });
}
