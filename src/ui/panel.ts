import { reporting } from "./host.ts";

/** Renders the named parts again, or all of them. A field that has an `id` keeps the focus. */
export type Redraw = (parts?: readonly string[]) => Promise<void>;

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

/** Works for elements of a detached window too, where `instanceof Element` is false. */
export function closest(event: Event, selector: string): HTMLElement | null {
  return (event.target as Partial<Element> | null)?.closest?.<HTMLElement>(selector) ?? null;
}

/** Calls `actions[name]` for a click on `data-do="name"`, and reports what it throws. */
export function onActions(
  root: HTMLElement,
  actions: Readonly<Record<string, (button: HTMLElement) => unknown>>,
): void {
  root.addEventListener("click", (event) => {
    const button = closest(event, "[data-do]");
    const action = actions[button?.dataset.do ?? ""];
    if (!button || !action) return;
    event.preventDefault();
    reporting(() => action(button));
  });
}
