import { lastValue } from "../../tables/cached.ts";
import type { Design } from "../../tables/design/schema.ts";
import type { TableStore } from "../builder/table-store.ts";
import { host } from "../host.ts";
import type { PanelOf, Screen } from "../screen.ts";
import { countCurves, formulasOf, isUncounted } from "../slow/curves.ts";
import { Loader } from "../slow/loader.ts";
import { locale, sayCount } from "../words.ts";
import type { ImportInput } from "./input.ts";
import { previewView } from "./preview.ts";

declare module "../templates.ts" {
  interface Views {
    "import/preview": ReturnType<typeof previewView>;
  }
}

/** What was read, and the buttons that take it. */
export class PreviewPanel implements PanelOf<"import/preview"> {
  readonly template = "import/preview";
  readonly #curves = new Loader<void>();
  /** The builder asks at each of its own keystrokes, and a long table takes a while to view. */
  readonly #lastView = lastValue<ReturnType<typeof previewView>>();
  #saves = 0;

  constructor(
    private readonly input: ImportInput,
    private readonly store: TableStore,
    private readonly use: (design: Design, called: Design[], screen: Screen) => unknown,
  ) {}

  view(screen: Screen) {
    const { input } = this;
    const shown = [input.result, input.chosen];
    const formulas = () => formulasOf(input.design());
    const { isBusy } = this.#curves.load(screen, shown, () => countCurves(formulas()));
    const counting = isBusy && formulas().some(isUncounted);
    const inputs = [...shown, input.pages.at, input.dicePages.at, this.#saves, counting, locale()];
    return this.#lastView(inputs, () => previewView(input, counting));
  }

  readonly fields = {
    table: ({ value }: HTMLInputElement) => {
      this.input.choose(Number(value));
    },
    encoding: ({ value }: HTMLInputElement) => {
      const { file } = this.input;
      if (file) this.input.decode(file.bytes, value, true);
    },
    join: ({ checked }: HTMLInputElement) => {
      this.input.catchUp();
      this.input.joinColumns(checked);
    },
    procedure: ({ checked }: HTMLInputElement) => {
      this.input.read({ procedure: checked });
    },
    leaveDice: ({ checked }: HTMLInputElement) => {
      this.input.read({ leaveDice: checked });
    },
    proseDice: ({ dataset, checked }: HTMLInputElement) => {
      const { options, found } = this.input;
      const proseDice = new Set(options.proseDice);
      // The box for all of them has no key.
      for (const key of dataset.key ? [dataset.key] : (found?.proseDice.keys() ?? [])) {
        if (checked) proseDice.add(key);
        else proseDice.delete(key);
      }
      this.input.read({ proseDice });
    },
  };

  readonly actions = {
    page: (button: HTMLElement) => {
      this.input[button.dataset.list ? "dicePages" : "pages"].turn(button);
    },
    line: ({ dataset }: HTMLElement, { root }: Screen) => {
      const box = root.parentElement?.querySelector("textarea");
      if (box) selectLine(box, Number(dataset.line));
    },
    "import-use": (_: HTMLElement, screen: Screen) => {
      this.input.catchUp();
      const design = this.input.design();
      return design && this.use(design, this.input.calledBy(design), screen);
    },
    "import-save": async (_: HTMLElement, screen: Screen) => {
      try {
        this.input.catchUp();
        const count = await this.input.saveAll(this.store);
        if (count > 0) host().tell(sayCount("Import.Saved", count));
      } finally {
        this.#saves++;
        if (!screen.focus("[data-do=import-save]")) screen.focus("[data-do=import-use]");
      }
    },
  };
}

function selectLine(box: HTMLTextAreaElement, line: number): void {
  const lines = box.value.split("\n", line);
  const end = lines.join("\n").length;
  // A browser scrolls to the caret as the box takes the focus, but not to a selection.
  box.setSelectionRange(end, end);
  box.focus();
  box.setSelectionRange(end - (lines.at(-1)?.length ?? 0), end);
}
