import { chanceView } from "../numbers.ts";
import { say } from "../words.ts";
import { likelihood } from "./likelihood.ts";
import type { Line } from "./line.ts";
import type { Figure } from "./roll.ts";

/** Built by hand because a template renders too late: the card would jump as the line arrived. */
export function drawLine(summary: HTMLElement, { lead, parts }: Line, words: boolean): void {
  const span = (className: string, ...content: (Node | string)[]) => {
    const element = summary.ownerDocument.createElement("span");
    element.className = className;
    element.append(...content);
    return element;
  };

  const figure = ({ name, chance, data, warns }: Figure) => {
    const sentence = words
      ? say(`Readout.Figure.${name}.Words`, data)
      : say(`Readout.Figure.${name}.Exact`, data);
    const [before = "", after = ""] = sentence.split("{chance}");
    const view = words ? null : chanceView(chance, 0);
    const value = span("zo-readout-value", view?.percent ?? likelihood(chance));
    // It takes no focus, being inside a control: the opened part has each fraction for the keyboard.
    if (view) value.dataset.detail = view.detail;
    return span(warns ? "zo-readout-warning" : "", before, value, after);
  };

  const items = parts.flatMap((part, index) => {
    const dot = index < parts.length - 1 ? "\u00a0·" : "";
    return [" ", span("zo-readout-part", typeof part === "string" ? part : figure(part), dot)];
  });
  summary.replaceChildren(span("zo-readout-line", lead, ...items));
}
