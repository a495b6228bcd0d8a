import morphdom from "morphdom";

/** Stands before and after each element with `data-piece`. */
const PIECE_EDGE = "<!--piece-->";
const patched = new WeakMap<HTMLElement, readonly string[]>();

/**
 * Makes an element what `html` says, and with `spareTyping` leaves alone the field being typed
 * in. Parsing is the slow
 * part, so while all else stays the same, only the pieces that have changed are parsed.
 */
export function patch(element: HTMLElement, html: string, spareTyping: boolean): void {
  const before = patched.get(element);
  const now = html.split(PIECE_EDGE);
  patched.set(element, now);
  const changed = [...now.keys()].filter((i) => now[i] !== before?.[i]);
  if (!spareTyping || before?.length !== now.length || changed.some((i) => i % 2 === 0)) {
    morph(element, html, spareTyping);
    return;
  }
  const pieces = element.querySelectorAll("[data-piece]");
  for (const i of changed) morph(pieces[(i - 1) / 2], now[i] ?? "", true);
}

function morph(element: Element | undefined, html: string, spareTyping: boolean): void {
  if (!element) return;
  const template = element.ownerDocument.createElement("template");
  template.innerHTML = html;
  morphdom(element, template.content.firstElementChild ?? element, {
    onBeforeElUpdated(old, next) {
      if (!spareTyping) return true;
      if (old.matches("details[open]")) next.toggleAttribute("open", true);
      return !old.matches(":is(textarea, input):focus") && !old.isEqualNode(next);
    },
  });
}

const drawn = new WeakMap<HTMLElement, string>();

/** Keeps the focus and the caret, and leaves alone what would not change. */
export function fill(element: HTMLElement, html: string): void {
  const active = element.ownerDocument.activeElement as HTMLInputElement | null;
  const focused = element.contains(active) ? active : null;
  if (drawn.get(element) === html && !element.querySelector("input, select, textarea")) return;
  drawn.set(element, html);
  element.innerHTML = html;
  if (!focused?.id) return;
  const again = element.querySelector<HTMLInputElement>(`#${CSS.escape(focused.id)}`);
  again?.focus({ preventScroll: true });
  if (typeof focused.selectionStart === "number") {
    again?.setSelectionRange(focused.selectionStart, focused.selectionEnd);
  }
}
