import { newCalculatorState, type CalculatorState } from "../ui/calculator/state.ts";
import { withField } from "../ui/calculator/pool/setup.ts";
import { mountPanel, onLanguageChange, type Panel, type Redraw } from "../ui/old-panel.ts";
import { savedPool } from "./pool-storage.ts";

let state: CalculatorState | undefined;

/** One for the calculator and the roller. It starts in the game of the pool that was last rolled. */
export function calculatorState(): CalculatorState {
  if (state) return state;
  state = newCalculatorState(null);
  state.pool = withField(state.pool, "game", savedPool()?.pool.game ?? state.pool.game);
  return state;
}

/** Gives what mounts the panel, and later draws `parts` again: the other may have set the pool. */
export function drawSharing(
  root: HTMLElement,
  panel: Panel,
  { parts, afterDraw }: { parts?: readonly string[]; afterDraw?: () => void },
): () => void {
  let redraw: Redraw | undefined;
  const attach: Panel["attach"] = (_, given) => {
    onLanguageChange(root, () => {
      given();
    });
    panel.attach(root, (redraw = given));
  };
  return () => {
    if (redraw) redraw(parts);
    else mountPanel(root, { ...panel, attach }, afterDraw);
  };
}
