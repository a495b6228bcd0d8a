import { cleanHTML, element, escapeHTML } from "../core/html.js";
import { i18n } from "../core/i18n.js";
import { onlyKnown } from "../core/strict.js";
import { ApplicationV2 } from "./application.js";

/** (T: client/applications/api/dialog) */
export class DialogV2 extends ApplicationV2 {
  static DEFAULT_OPTIONS = { id: "dialog-{id}", tag: "dialog", classes: ["dialog"] };

  /**
   * Resolves to the callback's result, else the button's action, or `null` if dismissed.
   * `renderOptions` is v14's, as maintained systems use it; the types do not have it yet.
   */
  static wait({ renderOptions, ...options }) {
    const known = "window position classes content buttons modal rejectClose render close";
    onlyKnown("a dialog", options, known.split(" "));
    return new Promise((settle, fail) => {
      new this({ ...options, settle }).render({ ...renderOptions, force: true }).catch(fail);
    });
  }

  /** String content is cleaned, not escaped. */
  async _renderHTML() {
    const { content = "", buttons, settle } = this.options;
    const html = typeof content === "string" ? cleanHTML(content) : content.innerHTML;
    const form = element(`<form class="dialog-form standard-form">
      <div class="dialog-content">${html}</div><div class="form-footer"></div></form>`);
    const usual = buttons.find((it) => it.default) ?? buttons[0];
    for (const it of buttons) {
      form.lastChild.append(
        element(
          `<button data-action="${it.action}" ${it === usual ? "autofocus" : ""}>${escapeHTML(i18n.localize(it.label))}</button>`,
        ),
      );
    }
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      const { action, callback } = buttons.find(
        (it) => it.action === event.submitter.dataset.action,
      );
      settle((await callback?.(event, event.submitter, this)) ?? action);
      await this.close({ submitted: true });
    });
    return form;
  }

  async _onFirstRender() {
    const dialog = this.element;
    dialog.ariaLabel = this.title;
    dialog.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      event.preventDefault();
      event.stopPropagation();
      void this.close();
    });
    if (this.options.modal) dialog.showModal();
    else dialog.show();
    this.setPosition({ left: undefined, top: undefined });
    this.options.render?.(new Event("render"), this);
  }
  /** The element is only removed, which gives the focus back to nothing. That is unconfirmed (check: dialogDropsFocus). */
  _onClose() {
    this.options.settle(this.options.close?.(new Event("close"), this) ?? null);
  }
}
