import { diceName } from "../../tables/design/curve.ts";
import { fill } from "../old-patch.ts";
import { checkRightsOf } from "../builder/called-tables.ts";
import type { Editor, Section } from "../builder/section.ts";
import { host, reporting } from "../host.ts";
import { onActions, onLanguageChange } from "../old-panel.ts";
import { closest } from "../events.ts";
import { say, sayCount } from "../words.ts";
import { countCurves, formulasOf, isUncounted } from "../worker/curves.ts";
import { ImportInput } from "./input.ts";
import { previewView, verdictView } from "./preview.ts";
import { render } from "../templates.ts";

/** What the import needs of the builder. */
export type ImportTarget = Pick<Editor, "design" | "store" | "open" | "redraw">;

export interface ImportSection extends Section {
  /** A whole table that was pasted or dropped elsewhere in the builder. */
  receive(input: string | File): Promise<void>;
}

/** Milliseconds without a keystroke before the text is read again. */
const PAUSE = 150;

function selectLine(box: HTMLInputElement, line: number): void {
  const lines = box.value.split("\n", line);
  const end = lines.join("\n").length;
  // A browser scrolls to the caret as the box takes the focus, but not to a selection.
  box.setSelectionRange(end, end);
  box.focus();
  box.setSelectionRange(end - (lines.at(-1)?.length ?? 0), end);
}

export function importSection(editor: ImportTarget, builderId: string): ImportSection {
  const id = `${builderId}-import`;
  const input = new ImportInput();
  let body: HTMLElement | undefined;
  let waiting: ReturnType<typeof setTimeout> | undefined;
  /** The builder asks at each of its own keystrokes, and a long table takes a while to view. */
  let drawing: Record<string, string> | undefined;

  const element = (name: string) => body?.querySelector<HTMLInputElement>(`#${id}-${name}`);
  const diceView = () => {
    const formula = input.design()?.formula;
    return {
      hidden: input.tables.length === 0,
      typed: input.dice[input.chosen] ?? "",
      found: formula ? diceName(formula) : "",
    };
  };
  /** Each formula goes to the worker once, so a curve that is forgotten again cannot keep it busy. */
  const counted = new Set<string>();
  const isCounting = (): boolean => {
    const slow = formulasOf(input.design()).filter(
      (each) => !counted.has(each) && isUncounted(each),
    );
    if (slow.length === 0) return false;
    reporting(async () => {
      await countCurves(slow);
      for (const formula of slow) counted.add(formula);
      show();
    });
    return true;
  };
  const live = () =>
    (drawing ??= {
      verdict: render("import/verdict", verdictView(input, id)),
      preview: render("import/preview", previewView(input, id, isCounting())),
    });

  /** Leaves the text box alone, with its caret and its own undo. */
  const show = () => {
    drawing = undefined;
    const parts = live();
    for (const region of body?.querySelectorAll<HTMLElement>("[data-live]") ?? []) {
      fill(region, parts[region.dataset.live ?? ""] ?? "");
    }
    const dice = element("dice");
    const { hidden, typed, found } = diceView();
    if (!dice?.parentElement) return;
    dice.parentElement.hidden = hidden;
    dice.placeholder = found;
    if (dice.value !== typed) dice.value = typed;
  };
  const catchUp = () => {
    if (waiting === undefined) return;
    clearTimeout(waiting);
    waiting = undefined;
    input.read();
    show();
  };

  const tick = ({ dataset: { choice }, checked }: HTMLInputElement) => {
    catchUp();
    if (choice === "procedure" || choice === "leaveDice") {
      input[choice] = checked;
      input.read();
    } else input.joinColumns(checked);
    show();
  };

  const use = () => {
    catchUp();
    const design = input.design();
    if (!design) return;
    // A name typed above an empty form is meant for this table.
    const isEmpty = editor.design.zones.every(({ outcomes }) => outcomes.length === 0);
    const name = design.name || (isEmpty ? editor.design.name : "");
    editor.open({ ...design, name }, say("Import.Step"), input.called());
    body?.ownerDocument.getElementById(`${builderId}-name`)?.focus();
  };

  const saveAll = async () => {
    try {
      catchUp();
      const count = await input.saveAll(async (design) => {
        await checkRightsOf(design, editor.store);
        return editor.store.write({ ...design, name: design.name || say("Table.Untitled") });
      });
      if (count > 0) host().tell(sayCount("Import.Saved", count));
    } finally {
      show();
      if (!element("save")) element("use")?.focus();
    }
  };

  const section: ImportSection = {
    id: "import",
    title: "Import.Title",
    controls: () =>
      render("import/controls", {
        // Drawn with the controls, so that a focused button of the preview is found again.
        ...live(),
        id,
        text: input.text,
        placeholder: say(input.isInBox ? "Import.Placeholder" : "Import.TooLongToShow"),
        dice: diceView(),
      }),
    live,
    async receive(source) {
      await input.load(source);
      drawing = undefined;
      editor.redraw(section);
      const next = element("use") ?? element("text");
      next?.focus();
    },
    attach(given) {
      body = given;
      onLanguageChange(given, show);
      given.addEventListener("input", (event) => {
        const field = closest(event, `#${id}-text, #${id}-dice`) as HTMLInputElement | null;
        if (!field) return;
        if (field === element("text")) input.type(field.value);
        else input.chooseDice(field.value);
        clearTimeout(waiting);
        waiting = setTimeout(reporting, PAUSE, catchUp);
      });
      given.addEventListener("change", (event) => {
        const picker = element("file");
        const choice = element("choice");
        const file = event.target === picker ? picker?.files?.[0] : undefined;
        if (picker && file) {
          reporting(() => section.receive(file));
          // The same file may be picked again once it has been mended.
          picker.value = "";
        } else if (choice && event.target === choice) {
          input.chosen = Number(choice.value);
          input.page = 0;
          show();
        }
        const box = closest(event, "[data-choice]") as HTMLInputElement | null;
        if (box)
          reporting(() => {
            tick(box);
          });
      });
      onActions(given, {
        "import-pick": () => element("file")?.click(),
        "import-line": ({ dataset }) => {
          const box = element("text");
          if (box) selectLine(box, Number(dataset.line));
        },
        "import-use": use,
        "import-save": saveAll,
        page: ({ dataset }) => {
          input.page = Number(dataset.to);
          show();
        },
      });
    },
  };
  return section;
}
