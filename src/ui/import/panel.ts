import { diceName } from "../../tables/design/curve.ts";
import { clipboardTables } from "../../tables/read/clipboard.ts";
import type { Editor } from "../builder/editor.ts";
import { closest } from "../events.ts";
import type { PanelOf, Screen } from "../screen.ts";
import { say } from "../words.ts";
import { ImportInput } from "./input.ts";
import { PreviewPanel } from "./preview-panel.ts";

declare module "../templates.ts" {
  interface Views {
    "import/controls": ReturnType<ImportPanel["view"]>;
  }
}

/** Milliseconds without a keystroke before the text is read again. */
const PAUSE = 150;

/** As if it had been pasted. */
export function insertText(field: HTMLTextAreaElement, text: string): void {
  field.setRangeText(text, field.selectionStart, field.selectionEnd, "end");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

/** The box into which a table is pasted, above its preview. */
export class ImportPanel implements PanelOf<"import/controls"> {
  readonly template = "import/controls";
  readonly panels;
  readonly #input = new ImportInput();
  #waiting?: ReturnType<typeof setTimeout>;

  constructor(private readonly editor: Editor) {
    const preview = new PreviewPanel(this.#input, editor.store, (design, called, { root }) => {
      // A name typed above an empty form is meant for this table.
      const isEmpty = editor.design.zones.every(({ outcomes }) => outcomes.length === 0);
      const name = design.name || (isEmpty ? editor.design.name : "");
      editor.open({ ...design, name }, "Import.Step", called);
      root.ownerDocument.getElementById(`${editor.id}-name`)?.focus();
    });
    this.panels = { preview };
  }

  view() {
    const input = this.#input;
    const formula = input.design()?.formula;
    return {
      id: `${this.editor.id}-import`,
      text: input.text,
      placeholder: say(input.isInBox ? "Import.Placeholder" : "Import.TooLongToShow"),
      dice: input.tables.length > 0 && {
        typed: input.options.dice[input.chosen],
        found: formula && diceName(formula),
      },
    };
  }

  readonly fields = {
    text: ({ value }: HTMLInputElement, screen: Screen) => {
      this.#input.type(value);
      this.#readSoon(screen);
    },
    dice: ({ value }: HTMLInputElement, screen: Screen) => {
      this.#input.chooseDice(value);
      this.#readSoon(screen);
    },
    file: (picker: HTMLInputElement, screen: Screen) => {
      const file = picker.files?.[0];
      // Otherwise the browser says nothing when the same file is picked again, once it is mended.
      picker.value = "";
      return file && this.receive(file, screen);
    },
  };

  readonly actions = {
    pick: (_: HTMLElement, { root }: Screen) =>
      root.querySelector<HTMLElement>("[type=file]")?.click(),
  };

  attach({ root }: Screen): void {
    root.addEventListener("paste", (event) => {
      const box = closest(event, "textarea") as HTMLTextAreaElement | null;
      const text = box && clipboardTables(event.clipboardData?.getData("text/html") ?? "");
      if (!text) return;
      event.preventDefault();
      insertText(box, text);
    });
  }

  /** Also for a whole table that was pasted or dropped elsewhere in the builder. */
  async receive(source: string | File, screen: Screen): Promise<void> {
    await this.#input.load(source);
    if (!screen.focus("[data-do=import-use]")) screen.focus(".zo-import-text");
  }

  #readSoon(screen: Screen): void {
    clearTimeout(this.#waiting);
    this.#waiting = setTimeout(() => {
      screen.run(() => {
        this.#input.catchUp();
      });
    }, PAUSE);
  }
}
