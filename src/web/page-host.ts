import type { Host, Question } from "../ui/host.ts";
import { closest } from "../ui/events.ts";
import { say } from "../ui/words.ts";
import { renderElement } from "../ui/templates.ts";
import { pageAddress } from "./address.ts";

declare module "../ui/templates.ts" {
  interface Views {
    "web/question": Question<string>;
    "web/toast": { text: string; level: string; dismiss: string };
  }
}

const TOAST_MILLISECONDS = 5000;

export function clearErrors(): void {
  for (const toast of document.querySelectorAll(".zo-toast:not([data-level=info])")) toast.remove();
}

/** What was wrong with one action says nothing of the next, which reports its own errors. */
function clearOnAction(event: Event): void {
  const acts = event instanceof KeyboardEvent ? event.key === "Enter" : closest(event, "[data-do]");
  if (acts && !closest(event, ".zo-toast")) clearErrors();
}

export const pageHost: Host = {
  ask<Answer extends string>(question: Question<Answer>) {
    const dialog = renderElement("web/question", question) as HTMLDialogElement;
    document.body.append(dialog);
    dialog.showModal();
    return new Promise<Answer | null>((resolve) => {
      dialog.addEventListener("close", () => {
        dialog.remove();
        resolve((dialog.returnValue as Answer) || null);
      });
    });
  },

  tell(text, level = "info") {
    const toast = renderElement("web/toast", { text, level, dismiss: say("Page.Dismiss") });
    const remove = () => {
      toast.remove();
    };
    toast.querySelector("button")?.addEventListener("click", remove);
    const toasts = document.querySelector(".zo-toasts");
    [...(toasts?.children ?? [])].find((older) => older.isEqualNode(toast))?.remove();
    toasts?.append(toast);
    for (const type of ["click", "keydown"]) addEventListener(type, clearOnAction, true);
    // An error stays until it is dismissed, or the user goes on to something else.
    if (level !== "error") setTimeout(remove, TOAST_MILLISECONDS);
  },

  pageAddress,

  copy: (text) => navigator.clipboard.writeText(text),

  download(fileName, text, mediaType) {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([text], { type: mediaType }));
    link.download = fileName;
    link.click();
    setTimeout(() => {
      URL.revokeObjectURL(link.href);
    }, 60_000);
  },
};
