import type { Chance } from "../../dice/chance.ts";
import { chanceView } from "../../ui/numbers.ts";

/** The `chance` partial without the wait for a template, so that the chat log does not jump. */
export function chanceElement(page: Document, chance: Chance): HTMLElement {
  const { percent, detail } = chanceView(chance);
  const element = page.createElement("span");
  element.className = "zo-chance";
  element.tabIndex = 0;
  element.dataset.detail = detail;
  element.setAttribute("aria-description", detail);
  element.textContent = percent;
  return element;
}
