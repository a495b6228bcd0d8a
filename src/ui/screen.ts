import { cached } from "../tables/cached.ts";
import { closest, isSecondClick } from "./events.ts";
import { reporting } from "./host.ts";
import { beingEdited, focusedIn, identityOf, isText, ownElements, patch } from "./patch.ts";
import { render, type Views } from "./templates.ts";

export interface PanelOf<Name extends keyof Views> {
  readonly template: Name;
  /** Made afresh from the state at each update. */
  view(screen: Screen): Views[Name];
  /**
   * By `data-do`, for a click. A button does nothing while its action is running, unless it is
   * marked `data-stepper`. One that is marked `data-writes` also ignores a held Enter, and the
   * second click of a double click.
   */
  readonly actions?: Readonly<Record<string, (button: HTMLElement, screen: Screen) => unknown>>;
  /** By `data-field`, for each keystroke, tick or choice. */
  readonly fields?: Readonly<Record<string, (field: HTMLInputElement, screen: Screen) => unknown>>;
  /** By `data-slot`, the panels inside this one. One whose slot is left out costs nothing. */
  readonly panels?: Readonly<Record<string, Panel>>;
  /** For any other event. Called once, before the first view is made. */
  attach?(screen: Screen): void;
  /**
   * For what follows the screen from outside it, such as the address or a window's title.
   * `hasLostFocus` says that the update removed the focused element.
   */
  afterUpdate?(screen: Screen, hasLostFocus: boolean): void;
  /** Resolves to `false` to keep its window open. */
  mayClose?(): Promise<boolean>;
}

/** Anything that is shown and can change: a window's content, a fold, a card's buttons. */
export type Panel = { [Name in keyof Views]: PanelOf<Name> }[keyof Views];

const screens = new WeakMap<Element, Screen>();

/** Shows a panel as the content of `root`. */
export function mount(root: HTMLElement, panel: Panel): Screen {
  root.dataset.slot ??= "";
  const screen = new Screen(root, panel);
  screens.set(root, screen);
  screen.update();
  return screen;
}

/** For a change that concerns them all, such as that of the language. */
export function updateScreens(page: Document): void {
  for (const root of page.querySelectorAll("[data-slot]")) screens.get(root)?.update();
}

/** A panel on the page: an action changes state, and its view is then rendered and patched in. */
export class Screen {
  readonly #inner = new WeakMap<Element, Screen>();
  /** By a button's identity, since an update may replace the element. */
  readonly #running = new Set<string>();
  #isUpdating = false;
  #isStale = false;

  constructor(
    readonly root: HTMLElement,
    private readonly panel: Panel,
    private readonly outer?: Screen,
  ) {
    this.#listen();
    panel.attach?.(this);
  }

  /** For a change of state from outside. Actions, fields and `run` are followed by one anyway. */
  update(): void {
    if (this.outer) {
      this.outer.update();
      return;
    }
    this.#isStale = true;
    // Taking a field off the page sends events, whose listeners may ask for another update.
    if (this.#isUpdating) return;
    this.#isUpdating = true;
    try {
      while (this.#isStale) {
        this.#isStale = false;
        this.#show();
      }
    } finally {
      this.#isUpdating = false;
    }
  }

  /** Does what the user asked for, with an update as it starts and ends, and reports a failure. */
  run(work: () => unknown): void {
    reporting(async () => {
      try {
        const result = work();
        if (!(result instanceof Promise)) return;
        this.update();
        await result;
      } finally {
        this.update();
      }
    });
  }

  /** Updates first, since the element may only just be appearing. */
  focus(selector: string): HTMLElement | null {
    this.update();
    const element = this.root.querySelector<HTMLElement>(selector);
    element?.focus();
    return element;
  }

  #show(): void {
    const { root, panel } = this;
    const hadFocus = focusedIn(root) !== undefined;
    patch(root, render(panel.template, panel.view(this)));
    for (const slot of panel.panels ? ownElements(root, "[data-slot]") : []) {
      const inner = panel.panels?.[slot.dataset.slot ?? ""];
      if (inner) cached(this.#inner, slot, () => new Screen(slot, inner, this)).#show();
    }
    panel.afterUpdate?.(this, hadFocus && !focusedIn(root));
  }

  #listen(): void {
    const on = <Type extends keyof HTMLElementEventMap>(
      type: Type,
      selector: string,
      listener: (element: HTMLElement, event: HTMLElementEventMap[Type]) => void,
    ) => {
      this.root.addEventListener(type, (event) => {
        const element = closest(event, selector);
        // The path is as it was, though an inner panel's update may have removed the element.
        const owner = event.composedPath().find(isSlot);
        if (element && owner === this.root) listener(element, event);
      });
    };
    on("click", "[data-do]", (button, event) => {
      this.#press(button, event);
    });
    on("input", "[data-field]", (field) => {
      this.#edit(field as HTMLInputElement);
    });
    // A number that was out of bounds gives way to the one that was taken.
    on("change", "[type=number]", () => {
      this.update();
    });
    on("click", "[data-step]", (button) => {
      const field = button.parentElement?.querySelector("input") as HTMLInputElement;
      const stepped = Math.round(Number(field.value)) + Number(button.dataset.step);
      field.value = String(Math.min(Math.max(stepped, Number(field.min)), Number(field.max)));
      this.#edit(field);
    });
    on("keydown", "[data-writes]", (_button, event) => {
      if (event.key === "Enter" && event.repeat) event.preventDefault();
    });
    on("keydown", "[data-enter]", ({ dataset: { enter = "" } }, event) => {
      if (event.key !== "Enter" || event.ctrlKey || event.metaKey || event.isComposing) return;
      event.preventDefault();
      if (!event.repeat) this.root.querySelector<HTMLElement>(`[data-do="${enter}"]`)?.click();
    });
  }

  #press(button: HTMLElement, event: MouseEvent): void {
    const { dataset } = button;
    const action = this.panel.actions?.[dataset.do ?? ""];
    if (!action) return;
    event.preventDefault();
    const key = identityOf(button) ?? "";
    if (this.#running.has(key) || ("writes" in dataset && isSecondClick(event, key))) return;
    this.run(() => {
      const result = action(button, this);
      if (!(result instanceof Promise)) return undefined;
      if (!("stepper" in dataset)) this.#running.add(key);
      return result.finally(() => this.#running.delete(key));
    });
  }

  #edit(field: HTMLInputElement): void {
    const set = this.panel.fields?.[field.dataset.field ?? ""];
    if (!set) return;
    const release = () => beingEdited.delete(field);
    this.run(() => {
      // Typed text outlasts the update that follows, though the state may hold it tidied.
      if (isText(field)) {
        beingEdited.add(field);
        queueMicrotask(release);
      }
      const result = set(field, this);
      if (!(result instanceof Promise)) return undefined;
      // A tick stays while its question is up, and then goes if the answer was no.
      beingEdited.add(field);
      return result.finally(release);
    });
  }
}

function isSlot(target: EventTarget): boolean {
  return (target as Partial<HTMLElement>).dataset?.slot !== undefined;
}
