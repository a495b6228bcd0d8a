import { newCalculatorState } from "../ui/calculator/answers.ts";
import { calculatorPanel } from "../ui/calculator/panel.ts";
import { mountPanel } from "./mount.ts";

export async function showCalculator(root: HTMLElement): Promise<void> {
  await mountPanel(root, calculatorPanel(newCalculatorState(null)));
}
