import { MODULE_ID } from "../../../tables/native/flags.ts";
import type { Panel } from "../../../ui/screen.ts";
import { say } from "../../../ui/words.ts";
import { openPanel } from "../../window.ts";
import { expectSame, present, sleep, waitFor, type Belief, type Beliefs } from "../belief.ts";

declare module "../../../ui/templates.ts" {
  interface Views {
    "self-check/trial": undefined;
  }
}

/** Opens the context menu of something in the Roll Tables sidebar. */
async function expectInMenu(selector: string, label: string): Promise<void> {
  const row = await waitFor(() => ui.tables.element.querySelector(selector));
  row.dispatchEvent(new MouseEvent("contextmenu", { bubbles: true, cancelable: true }));
  await waitFor(() => document.getElementById("context-menu")?.textContent.includes(label)).finally(
    () => ui.context?.close(),
  );
}

/** Opens a window that holds one button. */
async function openTrialWindow(title: string) {
  let attached: HTMLElement | undefined;
  let agreed = false;
  let wasAsked = false;
  const panel: Panel = {
    template: "self-check/trial",
    view: () => undefined,
    attach: ({ root }) => (attached = root),
    mayClose() {
      wasAsked = true;
      return Promise.resolve(agreed);
    },
  };
  const shown = await openPanel(panel, { title, width: 320 });
  const root = present(attached);
  const frame = present(root.closest(`.${MODULE_ID}`));
  /** Presses the frame's own close button, and has the panel agree or refuse. */
  const close = async (agree: boolean) => {
    agreed = agree;
    wasAsked = false;
    press(frame, "close");
    await waitFor(() => wasAsked);
  };
  return { title, shown, root, frame, button: present(root.querySelector("button")), close };
}

type TrialWindow = Awaited<ReturnType<typeof openTrialWindow>>;

/** A belief that is tried in a window of its own. */
function inWindow(test: (trial: TrialWindow) => unknown): Belief {
  return async ({ mark }) => {
    const trial = await openTrialWindow(mark);
    try {
      await test(trial);
    } finally {
      await trial.close(true);
      await waitFor(() => !trial.frame.isConnected);
    }
  };
}

function press(frame: Element, action: string): void {
  frame.querySelector<HTMLElement>(`[data-action=${action}]`)?.click();
}

/** Opens a dialog over a focused button, and answers it. Resolves once the dialog has closed. */
async function answerDialog({ title, button }: TrialWindow): Promise<unknown> {
  button.focus();
  let closed = false;
  const answer: unknown = await foundry.applications.api.DialogV2.wait({
    window: { title },
    modal: true,
    buttons: [{ action: "answer", label: title }],
    render(_event, { element }) {
      press(element, "answer");
    },
    close: () => void (closed = true),
  });
  await waitFor(() => closed);
  return answer;
}

export const INTERFACE: Beliefs = {
  sidebarButtons: () => waitFor(() => ui.tables.element.querySelector("[data-zo-control]")),
  async contextMenu(samples) {
    const { id } = await samples.nativeTable();
    await expectInMenu(`[data-entry-id="${id}"]`, say("Saving.OpenInBuilder"));
  },
  async folderMenu({ mark }) {
    const folder = present(await Folder.create({ name: mark, type: "RollTable" }));
    const header = `[data-folder-id="${folder.id}"] .folder-header`;
    await expectInMenu(header, say("Export.Folder")).finally(() => folder.delete());
  },
  async headerMenu(samples) {
    const { sheet } = await samples.nativeTable();
    if (!(sheet instanceof foundry.applications.api.ApplicationV2)) return "untried";
    const { element } = await sheet.render({ force: true });
    press(element, "toggleControls");
    // v13 keeps the menu in the frame, and v14 opens a context menu.
    const menus = () => [element, document.getElementById("context-menu")];
    const label = say("Saving.OpenInBuilder");
    return waitFor(() => menus().some((menu) => menu?.textContent.includes(label))).finally(
      async () => {
        await ui.context?.close();
        await sheet.close();
      },
    );
  },
  tokenTool: () => waitFor(() => ui.controls.controls.tokens?.tools[`${MODULE_ID}-calculator`]),
  window: inWindow(async ({ title, shown, root, frame, close }) => {
    const heading = () => frame.querySelector(".window-title")?.textContent;
    expectSame(heading(), title);
    await shown.retitle(`<b>${title}`);
    await close(false);
    // Long enough for Foundry's closing animation to have ended.
    await sleep(400);
    expectSame([heading(), root.isConnected, root.childElementCount], [`<b>${title}`, true, 1]);
  }),
  styles: inWindow(({ button }) => {
    expectSame(getComputedStyle(present(button.parentElement)).display, "flex");
  }),
  keyboard: inWindow(({ button }) => {
    button.focus();
    // These do not bubble, so Foundry does not act on them.
    const keptBy = (key: string) => {
      button.dispatchEvent(new KeyboardEvent("keydown", { key }));
      return game.keyboard.hasFocus;
    };
    expectSame([keptBy(" "), keptBy("Escape")], [true, false]);
  }),
  dialogAnswers: inWindow(async (trial) => {
    expectSame(await answerDialog(trial), "answer");
  }),
  dialogDropsFocus: inWindow(async (trial) => {
    await answerDialog(trial);
    expectSame(trial.root.contains(document.activeElement), false);
  }),
};
