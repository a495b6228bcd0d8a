import { MODULE_ID } from "../../../tables/native/flags.ts";
import type { Panel } from "../../../ui/screen.ts";
import { say } from "../../../ui/words.ts";
import { openPanel, type PanelWindow } from "../../window.ts";
import { expectSame, present, sleep, waitFor, type Beliefs } from "../belief.ts";

declare module "../../../ui/templates.ts" {
  interface Views {
    "self-check/trial": undefined;
  }
}

const offersBuilder = (menu: Element | null) =>
  menu?.textContent.includes(say("Saving.OpenInBuilder"));

interface TrialWindow {
  readonly shown: PanelWindow;
  readonly root: HTMLElement;
  readonly frame: Element;
  /** Presses the frame's own close button, and has the panel agree or refuse. */
  readonly close: (agree: boolean) => Promise<void>;
}

async function inWindow(title: string, work: (trial: TrialWindow) => unknown): Promise<void> {
  let attached: HTMLElement | undefined;
  let agreed = false;
  let asked = 0;
  const panel: Panel = {
    template: "self-check/trial",
    view: () => undefined,
    attach: ({ root }) => (attached = root),
    mayClose() {
      asked++;
      return Promise.resolve(agreed);
    },
  };
  const shown = await openPanel(panel, { title, width: 320 });
  const root = present(attached);
  const frame = present(root.closest(`.${MODULE_ID}`));
  const close = async (agree: boolean) => {
    agreed = agree;
    asked = 0;
    present(frame.querySelector<HTMLElement>("[data-action=close]")).click();
    await waitFor(() => asked > 0);
  };
  try {
    await work({ shown, root, frame, close });
  } finally {
    await close(true);
    await waitFor(() => !frame.isConnected);
  }
}

/** Opens a dialog over a focused button, and answers it. Resolves once the dialog has closed. */
async function answerDialog(title: string, root: HTMLElement): Promise<unknown> {
  present(root.querySelector("button")).focus();
  let closed = false;
  const answer: unknown = await foundry.applications.api.DialogV2.wait({
    window: { title },
    modal: true,
    buttons: [{ action: "answer", label: title }],
    render: (_event, { element }) =>
      element.querySelector<HTMLElement>("[data-action=answer]")?.click(),
    close: () => void (closed = true),
  });
  await waitFor(() => closed);
  return answer;
}

export const INTERFACE: Beliefs = {
  sidebarButtons: () => waitFor(() => ui.tables.element.querySelector("[data-zo-control]")),
  async contextMenu(samples) {
    const { id } = await samples.nativeTable();
    const row = await waitFor(() => ui.tables.element.querySelector(`[data-entry-id="${id}"]`));
    row.dispatchEvent(new MouseEvent("contextmenu", { bubbles: true, cancelable: true }));
    await waitFor(() => offersBuilder(document.getElementById("context-menu"))).finally(() =>
      ui.context?.close(),
    );
  },
  async headerMenu(samples) {
    const { sheet } = await samples.nativeTable();
    if (!(sheet instanceof foundry.applications.api.ApplicationV2)) return "untried";
    const { element } = await sheet.render({ force: true });
    element.querySelector<HTMLElement>("[data-action=toggleControls]")?.click();
    // v13 keeps the menu in the frame, and v14 opens a context menu.
    const menus = () => [element, document.getElementById("context-menu")];
    return waitFor(() => menus().some(offersBuilder)).finally(async () => {
      await ui.context?.close();
      await sheet.close();
    });
  },
  tokenTool: () => waitFor(() => ui.controls.controls.tokens?.tools[`${MODULE_ID}-calculator`]),
  window: ({ mark }) =>
    inWindow(mark, async ({ shown, root, frame, close }) => {
      const title = () => frame.querySelector(".window-title")?.textContent;
      const before = title();
      await shown.retitle(`<b>${mark}`);
      await close(false);
      // Long enough for Foundry's closing animation to have ended.
      await sleep(400);
      const found = [before, title(), root.isConnected, root.childElementCount];
      expectSame(found, [mark, `<b>${mark}`, true, 1]);
    }),
  styles: ({ mark }) =>
    inWindow(mark, ({ root }) => {
      expectSame(getComputedStyle(present(root.querySelector(".zo-row"))).display, "flex");
    }),
  keyboard: ({ mark }) =>
    inWindow(mark, ({ root }) => {
      const button = present(root.querySelector("button"));
      button.focus();
      // These do not bubble, so Foundry does not act on them.
      const keptBy = (key: string) => {
        button.dispatchEvent(new KeyboardEvent("keydown", { key }));
        return game.keyboard.hasFocus;
      };
      expectSame([keptBy(" "), keptBy("Escape")], [true, false]);
    }),
  dialogAnswers: ({ mark }) =>
    inWindow(mark, async ({ root }) => {
      expectSame(await answerDialog(mark, root), "answer");
    }),
  dialogDropsFocus: ({ mark }) =>
    inWindow(mark, async ({ root }) => {
      await answerDialog(mark, root);
      expectSame(root.contains(document.activeElement), false);
    }),
};
