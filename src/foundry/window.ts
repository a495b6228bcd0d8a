import { MODULE_ID } from "../tables/native/flags.ts";
import { host } from "../ui/host.ts";
import { mount, type Panel } from "../ui/screen.ts";
import { explain } from "../ui/words.ts";
import { focusedWindow } from "./compat.ts";
import { keepKeysIn } from "./keyboard.ts";

export interface WindowOptions {
  /** Set on the window's content, beside `zo`. */
  readonly className?: string;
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

/** Options for `DialogV2.wait`. Without them, v14 opens a dialog in the main window, out of sight. */
export function inFocusedWindow(): { renderOptions?: object } {
  const { id } = focusedWindow();
  return id ? { renderOptions: { window: { windowId: id } } } : {};
}

export async function openPanel(panel: Panel, options: WindowOptions): Promise<PanelWindow> {
  const { key, onClose } = options;
  if (key === undefined) return openWindow(panel, options);
  const open = keyed.get(key);
  if (open) {
    await (await open).show();
    return open;
  }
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
  const { innerWidth, innerHeight } = focusedWindow();
  const app = new ZonesAndOddsWindow(panel, options.onClose, {
    id: `${MODULE_ID}-${++opened}`,
    classes: [MODULE_ID],
    window: { icon, resizable: true },
    position: { ...besideSidebar(width, innerWidth), height },
  });
  app.heading = title;
  await app.render({ force: true, ...inFocusedWindow().renderOptions });
  const root = app.element.querySelector<HTMLElement>(".window-content") ?? app.element;
  root.classList.add("zo", options.className ?? "zo");
  root.style.overflow = "auto";
  // A window that v14 has detached is no longer in our document.
  keepKeysIn(root);
  // Foundry keeps a window on the screen only when it is placed, not when its content grows.
  const place = () => {
    if (app.rendered && !app.minimized) app.setPosition();
  };
  if (height === "auto") {
    new MutationObserver(place).observe(root, {
      childList: true,
      subtree: true,
      attributeFilter: ["open"],
    });
  }
  try {
    mount(root, panel);
  } catch (error) {
    await app.closeUnasked();
    throw error;
  }
  // Foundry centred the window while it was empty.
  app.setPosition({ top: Math.max(0, (innerHeight - app.element.offsetHeight) / 2) });
  const takeFocus = () => {
    if (root.contains(root.ownerDocument.activeElement)) return;
    const controls = root.querySelectorAll<HTMLElement>("input, textarea, select, button, summary");
    const search = root.querySelectorAll<HTMLElement>("[type=search]");
    [...search, ...controls]
      .find((control) => control.offsetParent)
      ?.focus({ preventScroll: true });
  };
  takeFocus();
  return {
    async show() {
      if (app.minimized) await app.maximize();
      app.bringToFront();
      takeFocus();
    },
    async retitle(title) {
      app.heading = title;
      await app.render({ window: { title } });
    },
  };
}

/** In the middle of the screen, or as far to the left as it takes to leave the sidebar in view. */
function besideSidebar(wanted: number, room: number): { width: number; left: number } {
  const width = Math.min(wanted, room);
  const spare = room - width;
  return { width, left: Math.max(0, Math.min(spare / 2, spare - SIDEBAR_WIDTH)) };
}

type ClosingOptions = Partial<foundry.applications.api.ApplicationV2.ClosingOptions>;

/** Only the frame is Foundry's; the panel draws the content, as it does on the web page. */
class ZonesAndOddsWindow extends foundry.applications.api.ApplicationV2<object> {
  #closing = false;
  heading = "";

  constructor(
    private readonly panel: Panel,
    private readonly onClose: (() => void) | undefined,
    options: ConstructorParameters<typeof foundry.applications.api.ApplicationV2<object>>[0],
  ) {
    super(options);
  }

  /** Foundry's own would look a table's name up as a language key, and never follow a rename. */
  override get title(): string {
    return this.heading;
  }

  protected override _renderHTML() {
    return Promise.resolve();
  }

  protected override _replaceHTML(): void {
    // Foundry refuses to render a class that lacks this method.
  }

  override async close(options?: ClosingOptions) {
    // Escape closes every window, so it arrives here again while the question is up.
    if (this.#closing) return this;
    this.#closing = true;
    const agreed = await this.panel.mayClose?.().catch((error: unknown) => {
      host().tell(explain(error), "error");
      return false;
    });
    if (agreed === false) {
      this.#closing = false;
      return this;
    }
    return this.closeUnasked(options);
  }

  closeUnasked(options?: ClosingOptions) {
    this.onClose?.();
    return super.close(options);
  }
}
