import { strict } from "../core/strict.js";

const windows = new Map();

/**
 * v14's browser windows beside the main one. `focused` is the one in which the user last
 * acted. (T, v14: client/applications/detached/window-manager)
 */
export const detached = strict("foundry.applications.detached", {
  focused: null,
  windows,
  /** A window's `id` is its key in `windows`. (T, v14: client/applications/detached/harness) */
  async openWindow({ id, position: { width, height } }) {
    const opened = window.open("", id, `popup,width=${width},height=${height}`);
    for (const style of document.querySelectorAll("style, link[rel=stylesheet]")) {
      opened.document.head.append(style.cloneNode(true));
    }
    opened.id = id;
    windows.set(id, { window: opened });
    for (const each of [window, opened]) {
      each.addEventListener("pointerdown", () => (detached.focused = each), { capture: true });
    }
    return opened;
  },
});
