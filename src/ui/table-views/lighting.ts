import { closest } from "../events.ts";
import type { Screen } from "../screen.ts";

/**
 * Pointing at a cell, a bar or an outcome lights it in the other views. Cells and bars carry
 * `data-total` and the `data-keys` of their results; a result carries its one key.
 */
export function linkViews({ root }: Screen): void {
  const light = (source: HTMLElement | null) => {
    const keys = new Set(source?.dataset.keys?.split(" "));
    const total = source?.dataset.total;
    for (const element of root.querySelectorAll<HTMLElement>("[data-keys]")) {
      const lit =
        total !== undefined && element.dataset.total !== undefined
          ? element.dataset.total === total
          : (element.dataset.keys ?? "").split(" ").some((key) => key && keys.has(key));
      element.classList.toggle("zo-lit", lit);
    }
  };
  let current: HTMLElement | null = null;
  for (const type of ["pointerover", "pointerleave", "focusin"]) {
    root.addEventListener(type, (event) => {
      const source = closest(event, "[data-keys]");
      if (source !== current) light((current = source));
    });
  }
}
