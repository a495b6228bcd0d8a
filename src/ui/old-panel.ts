import { closest, isSecondClick } from "./events.ts";
import { reporting } from "./host.ts";
import { renderElement } from "./templates.ts";

/** Renders the named parts again, or all of them. A field that has an `id` keeps the focus. */
export type Redraw = (parts?: readonly string[]) => void;

/** The content of a window in Foundry, and of a tab on the web page. */
export interface Panel {
  /** Set on the root, beside `zo`. */
  readonly className: string;
  /**
   * Template names, such as "builder/zones". Each renders exactly one element, and these are the
   * root's children, in this order.
   */
  readonly parts: readonly string[];
  context(part: string): object;
  /** Called once, after the first render. Listen on the root, which outlives its parts. */
  attach(root: HTMLElement, redraw: Redraw): void;
  /** Resolves to `false` to keep the window open. */
  mayClose?(): Promise<boolean>;
}

/** Draws a panel in `root` and brings it to life. `afterDraw` follows every later drawing. */
export function mountPanel(root: HTMLElement, panel: Panel, afterDraw?: () => void): void {
  const elements = new Map<string, Element>();
  const draw: Redraw = (parts = panel.parts) => {
    const focused = root.ownerDocument.activeElement;
    for (const part of parts) {
      const old = elements.get(part);
      const fresh = renderElement(part, panel.context(part));
      const { scrollLeft = 0, scrollTop = 0 } = old ?? {};
      if (old) old.replaceWith(fresh);
      else root.append(fresh);
      if (scrollLeft || scrollTop) fresh.scrollTo(scrollLeft, scrollTop);
      elements.set(part, fresh);
    }
    if (focused?.id && !focused.isConnected) {
      root.ownerDocument.getElementById(focused.id)?.focus({ preventScroll: true });
    }
  };
  root.classList.add("zo", ...panel.className.split(" "));
  draw();
  panel.attach(root, (parts) => {
    draw(parts);
    afterDraw?.();
  });
}

/** The web page changes its language in place. The listener lasts as long as the element. */
export function onLanguageChange(element: HTMLElement, reword: () => unknown): void {
  element.dataset.rewords = "";
  element.addEventListener("languagechange", () => {
    reporting(reword);
  });
}

export function languageChanged(page: Document): void {
  for (const element of page.querySelectorAll("[data-rewords]")) {
    element.dispatchEvent(new Event("languagechange"));
  }
}

/**
 * Calls `actions[name]` for a click on `data-do="name"`, and reports what it throws. A button does
 * nothing while its action is running, unless it is marked `data-stepper`. One that is marked
 * `data-writes` also ignores the second click of a double click.
 */
export function onActions(
  root: HTMLElement,
  actions: Readonly<Record<string, (button: HTMLElement) => unknown>>,
): void {
  const running = new Set<string>();
  root.addEventListener("click", (event) => {
    const button = closest(event, "[data-do]");
    const action = actions[button?.dataset.do ?? ""];
    if (!button || !action) return;
    event.preventDefault();
    // A button is known by its data, because a redraw replaces the element.
    const key = JSON.stringify(button.dataset);
    if (running.has(key) || ("writes" in button.dataset && isSecondClick(event, key))) return;
    if (!("stepper" in button.dataset)) running.add(key);
    reporting(async () => {
      try {
        await action(button);
      } finally {
        running.delete(key);
      }
    });
  });
}
