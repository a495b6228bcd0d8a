/** Works for elements of a detached window too, where `instanceof Element` is false. */
export function closest(event: Event, selector: string): HTMLElement | null {
  return (event.target as Partial<Element> | null)?.closest?.<HTMLElement>(selector) ?? null;
}

const DOUBLE_CLICK_MS = 350;

/** Kept across roots, since a chat card is drawn afresh after a write. */
let lastWrite = { button: "", at: 0 };

/** The time catches taps and keys, which the browser does not count. */
export function isSecondClick({ detail, timeStamp }: MouseEvent, button: string): boolean {
  // A detached window has a clock of its own, which may be behind.
  const since = Math.abs(timeStamp - lastWrite.at);
  if (detail === 2 || (button === lastWrite.button && since < DOUBLE_CLICK_MS)) return true;
  lastWrite = { button, at: timeStamp };
  return false;
}
