import { chanceView } from "../numbers.ts";
import { render } from "../templates.ts";
import { say } from "../words.ts";
import { likelihood } from "./likelihood.ts";
import type { Figure, LinePart } from "./roll.ts";

/** An empty readout as the last child of `parent`, in place of any that it has. */
export function mountFrame(
  parent: Element,
  open: boolean,
  onToggle: (open: boolean) => void,
): HTMLElement {
  const root = parent.ownerDocument.createElement("details");
  root.className = "zo zo-readout";
  root.open = open;
  root.append(parent.ownerDocument.createElement("summary"));
  root.addEventListener("toggle", () => {
    if (root.open === open) return;
    onToggle((open = root.open));
    // The card is usually the last in the log, so it opens past the bottom edge.
    if (open) root.scrollIntoView({ block: "nearest" });
  });
  // On some cards a click anywhere folds the dice.
  root.addEventListener("click", (event) => {
    event.stopPropagation();
  });
  parent.querySelector(".zo-readout")?.remove();
  parent.append(root);
  return root;
}

export function drawLine(
  root: HTMLElement,
  { lead, parts }: { readonly lead: string; readonly parts: readonly LinePart[] },
  words: boolean,
): void {
  const html = render("readout/line", { lead, parts: parts.map((part) => partView(part, words)) });
  if (root.firstElementChild) root.firstElementChild.innerHTML = html.trim();
}

function partView(part: LinePart, words: boolean) {
  if (typeof part === "string") return { before: part };
  if ("warning" in part) return { before: say(`Readout.Warning.${part.warning}`), warns: true };
  const { name, chance, data, warns } = part;
  const sentence = say(`Readout.Figure.${name}.${words ? "Words" : "Exact"}`, data);
  const [before, after] = sentence.split("{chance}");
  if (words) return { before, value: likelihood(chance), after, warns };
  const { percent, detail } = chanceView(chance, 0);
  return { before, value: percent, detail, after, warns };
}

/** For the opened readout: each figure again, with its decimals and its fraction. */
export function figureRows(parts: readonly LinePart[], words: boolean) {
  return parts
    .filter((part): part is Figure => typeof part !== "string" && "chance" in part)
    .map(({ name, chance, data }) => ({
      label: say(`Readout.Figure.${name}.Label`, data),
      ...(words ? { word: likelihood(chance) } : { chance: chanceView(chance) }),
    }));
}
