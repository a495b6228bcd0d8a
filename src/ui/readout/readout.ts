import { attempt, Refusal } from "../../refusal.ts";
import { closest } from "../events.ts";
import { explain } from "../words.ts";
import { drawLine, mountFrame } from "./frame.ts";
import { fewestPrayerDice, lineOf, type Line } from "./line.ts";
import { drawOpened } from "./opened.ts";
import type { Choices, ReadoutRoll } from "./roll.ts";

export interface ReadoutOptions {
  /** "likely" in place of numbers. */
  readonly words?: boolean;
  /** What `onChange` last gave, when the same roll is drawn again. */
  readonly choices?: Partial<Choices>;
  readonly onChange?: (choices: Choices) => void;
}

/** Adds a readout as the last child of `parent`, in place of any that it has. */
export function mountReadout(
  parent: Element,
  roll: ReadoutRoll,
  { words = false, choices: given = {}, onChange }: ReadoutOptions = {},
): HTMLElement {
  let choices: Choices = {
    need: given.need ?? roll.need,
    extraDice: Math.max(given.extraDice ?? 0, fewestPrayerDice(roll)),
    resolve: given.resolve,
    against: given.against,
    release: given.release,
    open: given.open ?? false,
  };
  const root = mountFrame(parent, choices.open, (open) => {
    choose({ open });
  });
  const draw = () => {
    const line = lineOrRefusal(roll, choices);
    drawLine(root, line, words);
    if (choices.open) drawOpened(root, { roll, choices, line, words });
  };
  const choose = (change: Partial<Choices>) => {
    choices = { ...choices, ...change };
    draw();
    onChange?.(choices);
  };
  draw();

  root.addEventListener("change", (event) => {
    event.stopPropagation();
    const field = closest(event, "select") as HTMLSelectElement | null;
    if (!field?.dataset.choice) return;
    choose({ [field.dataset.choice]: field.value === "" ? undefined : Number(field.value) });
  });
  root.addEventListener("input", (event) => {
    const field = closest(event, "[data-against]") as HTMLInputElement | null;
    if (field) choose({ against: field.value });
  });
  return root;
}

/** A pool past the limit gets the reason in place of numbers. */
function lineOrRefusal(roll: ReadoutRoll, choices: Choices): Line {
  const line = attempt(() => lineOf(roll, choices));
  return line instanceof Refusal ? { lead: explain(line), parts: [] } : line;
}
