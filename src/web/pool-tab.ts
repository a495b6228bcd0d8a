import { poolPanel } from "../ui/pool/panel.ts";
import { mount } from "../ui/screen.ts";
import { calculatorState } from "./calculator-state.ts";
import { choose } from "./page-dice.ts";
import { savedPool, savePool } from "./pool-storage.ts";

export function poolTab(root: HTMLElement): () => void {
  const panel = poolPanel({
    shared: calculatorState(),
    throwDie: (faces) => choose(faces) + 1,
    saved: savedPool(),
    save: savePool,
  });
  root.classList.add("zo", "zo-pool");
  const screen = mount(root, panel);
  // The calculator may have changed the pool in the meantime.
  return () => {
    screen.update();
  };
}
