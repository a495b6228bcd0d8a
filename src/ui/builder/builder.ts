import { asProcedure } from "../../tables/design/as-procedure.ts";
import { outcomesOf } from "../../tables/design/outcomes.ts";
import type { Design } from "../../tables/design/schema.ts";
import { tableName } from "../../tables/native/compile.ts";
import { setSwitch } from "../../tables/play/switches.ts";
import { usesProgramme } from "../../tables/programmes/index.ts";
import { exportSection } from "../export/section.ts";
import { host, reporting } from "../host.ts";
import { importSection } from "../import/section.ts";
import { onActions, onLanguageChange, type Panel } from "../old-panel.ts";
import { patch } from "../old-patch.ts";
import { programmeExamples } from "../programmes/examples.ts";
import { programmesSection } from "../programmes/section.ts";
import { onChanges } from "../table-card/changes.ts";
import { linkViews } from "../table-views/lighting.ts";
import { render } from "../templates.ts";
import { explain, say } from "../words.ts";
import { CalledTables } from "./called-tables.ts";
import { detailsSection } from "./details-section.ts";
import { newTable, procedureExamples, zoneExamples, type Example } from "./examples.ts";
import { Folds } from "./folds.ts";
import { Form } from "./form.ts";
import { History, OPPOSITE } from "./history.ts";
import { untitledName } from "./names.ts";
import { listenForPasteAndDrop } from "./paste-and-drop.ts";
import { playSection } from "./play-section.ts";
import { SaveTracker } from "./save-tracker.ts";
import type { Editor, Section } from "./section.ts";
import type { Opening, TableStore } from "./table-store.ts";
import { tallySection } from "./tally-section.ts";
import { listenToTyping } from "./typing.ts";
import { zonesSection } from "./zones-section.ts";

const PARTS = ["head", "zones", "actions", "views"] as const;
type Part = (typeof PARTS)[number];

let opened = 0;

/** The builder of both hosts. A keystroke redraws everything but the field being typed in. */
export class Builder implements Panel, Editor {
  readonly className = "zo-builder";
  readonly parts = ["builder/builder"];
  /** Several builders can be open at once, and ids must differ between them. */
  readonly #id = `zo-builder-${++opened}`;
  readonly #history: History;
  readonly #form: Form;
  readonly #tracker: SaveTracker;
  readonly called: CalledTables;
  readonly #folds: Folds<ReturnType<typeof sectionsOf>>;
  #examples = examples();
  /** A player's switches, which change the views and not the world. */
  #tried: string[] = [];
  #root?: HTMLElement;

  /** `onChange` follows whatever may have changed the design's id or `savedName`. */
  constructor(
    readonly store: TableStore,
    { design: given, ...opening }: Opening = { design: newTable() },
    readonly onChange?: () => unknown,
  ) {
    // A table without outcomes is as good as new, and has no meaning to keep.
    const design = outcomesOf(given).length === 0 ? asProcedure(given) : given;
    this.#history = new History(design);
    this.called = new CalledTables(store);
    this.#form = new Form(this, this.#id);
    this.#tracker = new SaveTracker(store, this.#history, this.called, { ...opening, design });
    this.#folds = new Folds(sectionsOf(this, this.#id));
  }

  get when(): string[] {
    return [...this.#tried, ...this.store.play.when()];
  }

  get design(): Design {
    return this.#history.design;
  }

  get savedName(): string | undefined {
    return this.#tracker.savedName;
  }

  get hasUnsavedWork(): boolean {
    return this.#tracker.hasUnsavedWork;
  }

  context(): object {
    const parts = Object.fromEntries(PARTS.map((part) => [part, this.#view(part)]));
    return { ...parts, sections: this.#folds.sections };
  }

  #view(part: Part): object {
    if (part === "zones" || part === "views") return this.#form[part]();
    const { design } = this;
    const undo = this.#history.next("undo");
    const redo = this.#history.next("redo");
    return {
      id: this.#id,
      name: design.name,
      examples: this.#examples.map((example) => example.design.name),
      notices: this.#tracker.notices,
      actions: this.store.actions?.(design),
      undo: undo && say("Builder.Undo", { step: undo }),
      redo: redo && say("Builder.Redo", { step: redo }),
      saved: this.#tracker.isSaved,
      status: say(this.#tracker.isSaved ? "Builder.Saved" : "Builder.NotSaved"),
    };
  }

  attach(root: HTMLElement): void {
    this.#root = root;
    this.#folds.attach(root);
    linkViews(root);
    listenForPasteAndDrop(root, this, (table) => {
      this.#folds.unfold("import")?.scrollIntoView({ block: "nearest" });
      return this.#folds.sections.import.receive(table);
    });
    listenToTyping(root, this, this.#form);
    this.#listenToButtons(root);
    onLanguageChange(root, () => {
      this.#examples = examples();
      this.#redrawAll();
    });
    this.#folds.drawAll();
    this.#lookUpCalls();
    const stop = onChanges(() => {
      this.called.forget();
      if (root.isConnected) this.#lookUpCalls();
      else stop();
    });
    this.#showProgrammes();
  }

  mayClose(): Promise<boolean> {
    return this.#tracker.mayLeave(() => this.#save());
  }

  /** For when the store's tables have changed. */
  async refresh(): Promise<void> {
    await this.#tracker.refresh();
    this.called.forget();
    await this.called.load(this.design);
    this.#showSaved();
    this.#follow();
  }

  #showSaved(): void {
    this.#patch(["head", "actions"]);
    const field = this.#root?.querySelector<HTMLInputElement>("[data-types=name]");
    if (field && field.value.trim() !== this.design.name) field.value = this.design.name;
    this.onChange?.();
  }

  change(design: Design): void {
    this.#history.change(design);
    this.#follow();
  }

  #follow(): void {
    this.#patch(["zones", "actions", "views"]);
    this.#folds.drawAll(true);
    this.#lookUpCalls();
  }

  #lookUpCalls(): void {
    const { design, called } = this;
    if (called.isLoaded(design)) return;
    reporting(async () => {
      await called.load(design);
      if (called.isLoaded(this.design)) this.#follow();
    });
  }

  replace(design: Design, step: string): void {
    this.#history.change(design, step);
    this.#redrawAll();
  }

  open(design: Design, step: string, called: readonly Design[] = []): void {
    this.replace(this.called.adopt(design, called), step);
    this.#showProgrammes();
  }

  redraw(section: Section): void {
    this.#folds.draw(section);
  }

  #redrawAll(): void {
    this.#patch(PARTS, false);
    this.#folds.drawAll();
    this.#lookUpCalls();
    this.onChange?.();
  }

  /** Patching only what changed spares most of the layout work. */
  #patch(parts: readonly Part[], spareTyping = true): void {
    for (const part of parts) {
      const element = this.#root?.querySelector<HTMLElement>(`[data-part="${part}"]`);
      if (element) patch(element, render(`builder/${part}`, this.#view(part)), spareTyping);
    }
  }

  #listenToButtons(root: HTMLElement): void {
    root.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      reporting(() => this.#save());
    });
    onActions(root, {
      "builder-save": () => this.#save(),
      "builder-roll": async () => {
        if (!this.#isSound()) return;
        await this.called.load(this.design);
        this.called.checkRights(this.design);
        const design = { ...this.design, name: tableName(this.design) };
        await this.store.roll(design, this.#tracker.isSaved, this.called.unsaved(this.design));
      },
      "builder-history": ({ dataset }) => {
        const way = dataset.way === "undo" ? "undo" : "redo";
        this.#history.go(way);
        this.#redrawAll();
        if (!this.#history.next(way)) this.#focus(OPPOSITE[way]);
      },
      "builder-action": async ({ dataset }) => {
        const action = this.store.actions?.(this.design)[Number(dataset.index)];
        if (this.#tracker.isSaved || (await this.#save())) await action?.run(this.design);
        await this.refresh();
      },
      "builder-example": ({ dataset }) => {
        const example = this.#examples[Number(dataset.index)];
        if (example) this.open(example.design, say("Builder.Step.Example"), example.called);
        this.#focus("examples");
      },
      "builder-switch": async ({ dataset: { index, value = "" } }) => {
        const { play } = this.store;
        const values = this.#form.switches[Number(index)] ?? [];
        if (play.isGm()) await setSwitch(play, values, value);
        else this.#tried = [value, ...this.#tried];
        this.#follow();
      },
      "builder-shade": ({ dataset }) => {
        this.#form.shading = dataset.by === "bands" ? "bands" : "zones";
        this.#patch(["views"]);
      },
      page: (button) => {
        // A section pages its own lists.
        if (!button.isConnected || button.closest("[data-section]")) return;
        const list = button.dataset.list === "zones" ? "zones" : "results";
        this.#form.pages[list] = Number(button.dataset.to);
        this.#patch([list === "zones" ? "zones" : "views"]);
      },
    });
  }

  /** Takes the user to the first thing that is wrong, if anything is. */
  #isSound(): boolean {
    const [problem] = this.#form.problems;
    this.#form.saveWasTried = Boolean(problem);
    if (!problem) return true;
    if (problem.zone === undefined) host().tell(explain(problem.refusal), "warning");
    else this.#form.turnTo(problem.zone);
    this.#patch(["zones"]);
    if (problem.zone !== undefined) this.#focus(`zone-${problem.zone}`);
    return false;
  }

  async #save(): Promise<boolean> {
    if (!this.#isSound()) return false;
    // A table may have come or gone since it was last looked up.
    this.called.forget();
    do await this.called.load(this.design);
    while (!this.called.isLoaded(this.design));
    const design = this.called.bound(this.design);
    // A fault in another table shows under the zones, but is not this table's to mend.
    const refusal = this.called.refusalOf(this.design);
    if (refusal && (refusal.data.table ?? design.name) === design.name) throw refusal;
    this.#history.change(
      design.name ? design : { ...design, name: untitledName(design, this.store) },
    );
    try {
      return await this.#tracker.save();
    } finally {
      if (this.#tracker.isSaved) this.#form.fields.settle();
      // A merge changes even the field that has the focus.
      if (!this.#tracker.isSaved && this.#tracker.notices.length > 0) this.#redrawAll();
      await this.refresh();
    }
  }

  /** Folded away, a hex flower would look like a table of six directions. */
  #showProgrammes(): void {
    const hasMoods = outcomesOf(this.design).some(({ moods, table }) => moods ?? table);
    if (hasMoods || usesProgramme(this.design)) this.#folds.unfold("programmes");
  }

  #focus(name: string): void {
    this.#root?.querySelector<HTMLElement>(`#${this.#id}-${name}`)?.focus();
  }
}

function examples(): Example[] {
  return [
    ...zoneExamples(),
    ...procedureExamples(),
    ...programmeExamples().map((design) => ({ design: asProcedure(design, true) })),
  ];
}

/** In the order in which they are shown. */
function sectionsOf(editor: Editor, id: string) {
  return {
    tally: tallySection(editor, id),
    play: playSection(editor),
    details: detailsSection(editor, id),
    zones: zonesSection(editor, id),
    programmes: programmesSection(editor, id),
    import: importSection(editor, id),
    export: exportSection(editor, id),
  };
}
