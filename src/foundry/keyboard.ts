const OURS = ".zo, .zo-chance, .zo-table-link, [data-zo-control]";
const MOVING = /^(?:Tab| |Enter|Arrow\w+|Home|End|Page\w+)$/;

/**
 * Foundry takes Tab, Space and the arrows for the canvas, unless the focus is in a form or on an
 * element marked `data-keyboard-focus`. The mark is set key by key, so that Escape still closes a
 * window and the other hotkeys still work after a click on one of our buttons.
 */
export function keepKeysIn(area: Pick<HTMLElement, "addEventListener">): void {
  const mark = (event: KeyboardEvent) => {
    const target = event.target as Partial<HTMLElement> | null;
    if (!target?.closest?.(OURS) || !target.dataset) return;
    if (MOVING.test(event.key)) target.dataset.keyboardFocus = "true";
    else delete target.dataset.keyboardFocus;
  };
  area.addEventListener("keydown", mark, { capture: true });
}
