import { attempt, Refusal } from "../refusal.ts";
import { questionFragment, withFragment } from "../ui/calculator/address.ts";
import { calculatorPanel } from "../ui/calculator/panel.ts";
import { host } from "../ui/host.ts";
import { mount, type Screen } from "../ui/screen.ts";
import { explain } from "../ui/words.ts";
import { fragment, fragmentKind, pageAddress } from "./address.ts";
import { calculatorState } from "./calculator-state.ts";

/** The calculator, whose question is kept in the address. */
export function calculatorTab(root: HTMLElement): () => void {
  const state = calculatorState();
  /** What the address stands for. */
  let held: { view: string; fragment: string } | undefined;
  const shown = () => ({ view: state.view, fragment: questionFragment(state) });

  const writeAddress = () => {
    const now = shown();
    if (root.hidden || now.fragment === held?.fragment) return;
    // Another view is a step that Back undoes; a keystroke is not.
    const write = held && held.view !== now.view ? "pushState" : "replaceState";
    history[write](null, "", `${pageAddress()}#${now.fragment}`);
    held = now;
  };
  root.classList.add("zo", "zo-calculator");
  let screen: Screen | undefined;

  return () => {
    held = undefined;
    if (fragmentKind() === "odds") {
      const asked = attempt(() => withFragment(state, fragment()));
      if (asked instanceof Refusal) host().tell(explain(asked), "error");
      // An empty form, since any answer would be taken for the one that was sent.
      Object.assign(state, asked instanceof Refusal ? { view: "check", check: "" } : asked);
      held = shown();
    }
    screen?.update();
    screen ??= mount(root, calculatorPanel(state, { onAsk: writeAddress }));
    writeAddress();
  };
}
