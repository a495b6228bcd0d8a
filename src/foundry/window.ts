import { MODULE_ID } from "../tables/stored.ts";
import { host } from "../ui/host.ts";
import type { Panel } from "../ui/panel.ts";
import { explain } from "../ui/words.ts";
import { loadPartials, templatePath } from "./host.ts";
import { keepKeysIn } from "./keyboard.ts";

export interface WindowOptions {
  /** Plain text. */
  readonly title: string;
  /** Font Awesome's class names. */
  readonly icon?: string;
  readonly width: number;
  /** Without one, the window is as tall as its content, and the user can only change its width. */
  readonly height?: number;
  /** While a window with this key is open, it comes to the front and the new panel is dropped. */
  readonly key?: string;
  readonly onClose?: () => void;
}

export interface PanelWindow {
  /** Restores the window if it is minimised, and brings it to the front. */
  show(): Promise<void>;
  retitle(title: string): Promise<void>;
}

const keyed = new Map<string, Promise<PanelWindow>>();
let opened = 0;

/** Of Foundry's sidebar, where cards arrive and from where documents are dragged. */
const SIDEBAR_WIDTH = 350;

export async function openPanel(panel: Panel, options: WindowOptions): Promise<PanelWindow> {
  const { key, onClose } = options;
  if (key === undefined) return openWindow(panel, options);
  const open = await keyed.get(key);
  if (open) {
    await open.show();
    return open;
  }
  // Two quick clicks both get past the wait above.
  if (keyed.has(key)) return openPanel(panel, options);
  const forget = () => keyed.delete(key);
  const opening = openWindow(panel, {
    ...options,
    onClose() {
      forget();
      onClose?.();
    },
  });
  keyed.set(key, opening);
  opening.catch(forget);
  return opening;
}

async function openWindow(panel: Panel, options: WindowOptions): Promise<PanelWindow> {
  const { title, icon = "fa-solid fa-dice", width, height = "auto" } = options;
  await loadPartials();
  const app = new (windowClass(panel, options.onClose))({
    id: `${MODULE_ID}-${++opened}`,
    classes: [MODULE_ID],
    window: { title, icon, resizable: true, contentClasses: ["zo", ...panel.className.split(" ")] },
    position: { ...besideSidebar(width), height },
  });
  await app.render({ force: true });
  const root = app.element.querySelector<HTMLElement>(".window-content") ?? app.element;
  root.style.overflow = "auto";
  // A window that v14 has detached is no longer in our document.
  keepKeysIn(root);
  // Foundry keeps a window on the screen only when it is placed, not when a fold makes it grow.
  if (height === "auto") root.addEventListener("toggle", () => app.setPosition(), true);
  panel.attach(root, async (parts = panel.parts) => {
    await app.render({ parts: [...parts] });
  });
  const takeFocus = () => {
    if (root.contains(root.ownerDocument.activeElement)) return;
    const controls = root.querySelectorAll<HTMLElement>("input, textarea, select, button, summary");
    [...controls].find((control) => control.offsetParent)?.focus({ preventScroll: true });
  };
  takeFocus();
  return {
    async show() {
      if (app.minimized) await app.maximize();
      app.bringToFront();
      takeFocus();
    },
    async retitle(title) {
      await app.render({ parts: [], window: { title } });
    },
  };
}

/** In the middle of the screen, or as far to the left as it takes to leave the sidebar in view. */
function besideSidebar(wanted: number): { width: number; left: number } {
  const width = Math.min(wanted, window.innerWidth);
  const spare = window.innerWidth - width;
  return { width, left: Math.max(0, Math.min(spare / 2, spare - SIDEBAR_WIDTH)) };
}

/** `PARTS` is static, so each panel gets a class of its own. */
function windowClass(panel: Panel, onClose?: () => void) {
  const { ApplicationV2, HandlebarsApplicationMixin } = foundry.applications.api;
  let closing = false;
  return class ZonesAndOddsWindow extends HandlebarsApplicationMixin(ApplicationV2<object>) {
    static override PARTS = Object.fromEntries(
      panel.parts.map((part) => [part, { template: templatePath(part), scrollable: [""] }]),
    );

    protected override _preparePartContext(part: string) {
      return Promise.resolve(panel.context(part));
    }

    override async close(options?: Partial<foundry.applications.api.ApplicationV2.ClosingOptions>) {
      // Escape closes every window, so it arrives here again while the question is up.
      if (closing) return this;
      closing = true;
      const agreed = await panel.mayClose?.().catch((error: unknown) => {
        host().tell(explain(error), "error");
        return false;
      });
      if (agreed === false) {
        closing = false;
        return this;
      }
      onClose?.();
      return super.close(options);
    }
  };
}
