import { escapeMarkdown, toCsv, toMarkdown } from "../../tables/write/cells.ts";
import { host, reporting } from "../host.ts";
import { onActions, type Panel, type Redraw } from "../old-panel.ts";
import { closest } from "../events.ts";
import { say } from "../words.ts";
import { changeOf, presetOf, VIEWS, type CalculatorState } from "./state.ts";
import { PendingAnswer } from "./pending-answer.ts";
import { onFields } from "../fields.ts";
import { labelIn, type Question } from "./question.ts";
import { NUMBER_FIELDS } from "./reference/tables.ts";
import { checkedReference, referenceRows, referenceView } from "./reference/view.ts";
import type { PoolSetup } from "./pool/setup.ts";
import { render } from "../templates.ts";
import { answerOf, formOf, withRollsFilled, type FillReferences } from "./views.ts";

/** What a host can do beyond showing odds. Each that writes gets a button. */
export interface CalculatorOutlets {
  readonly post?: (question: Question, label?: string) => Promise<unknown>;
  readonly fillReferences?: FillReferences;
  readonly roll?: (setup: PoolSetup) => Promise<unknown>;
  readonly saveJournal?: (name: string, html: string) => Promise<unknown>;
}

/** Long enough that a run of keys or clicks costs one calculation, too short to feel like a wait. */
const PAUSE_MS = 120;

export function calculatorPanel(state: CalculatorState, outlets: CalculatorOutlets = {}): Panel {
  const pending = new PendingAnswer();
  const { fillReferences = (text: string) => text } = outlets;
  return {
    className: "zo-calculator",
    parts: [
      "calculator/views",
      ...VIEWS.flatMap((view) => [`calculator/${view}-form`, `calculator/${view}-answer`]),
      "calculator/status",
    ],
    context(part) {
      if (part === `calculator/${state.view}-form`) return { shown: true, ...formOf(state) };
      if (part === `calculator/${state.view}-answer`) {
        const { post, roll, saveJournal } = outlets;
        const offers = { mayPost: !!post, mayRoll: !!roll, maySave: !!saveJournal };
        return { shown: true, ...offers, ...pending.answer(() => answerOf(state, fillReferences)) };
      }
      const name = (view: string) => say(`Calculator.View.${view}`);
      return {
        views: VIEWS.map((view) => ({ view, name: name(view), shown: view === state.view })),
      };
    },
    attach(root, redraw) {
      pending.onReady = () => {
        showAnswer(root, redraw, state);
      };
      pending.onProgress = (done) => {
        root.querySelector("progress")?.setAttribute("value", String(done));
      };
      followFields(root, redraw, state, pending);
      onActions(root, {
        ...referenceActions(state, outlets),
        view({ dataset }) {
          state.view = VIEWS.find((view) => view === dataset.view) ?? state.view;
          redraw();
        },
        useScore({ dataset }) {
          state.check = dataset.check ?? state.check;
          redraw(["calculator/check-form"]);
          showAnswer(root, redraw, state);
        },
        postCheck: () => outlets.post?.(fillReferences(state.check), labelIn(state.check)),
        postComparison: () => outlets.post?.(withRollsFilled(state.comparison, fillReferences)),
        postPool: () => outlets.post?.(state.pool),
        roll: () => outlets.roll?.(state.pool),
      });
      root.addEventListener(
        "toggle",
        (event) => {
          state.totalsOpen = closest(event, "[data-totals]")?.hasAttribute("open") ?? false;
        },
        { capture: true },
      );
    },
  };
}

function showAnswer(root: HTMLElement, redraw: Redraw, { view }: CalculatorState) {
  redraw([`calculator/${view}-answer`]);
  // A live region must outlast its changes, and the answer is replaced each time.
  const status = root.querySelector("[data-calculator-status]");
  if (status) status.textContent = root.querySelector("[data-summary]")?.textContent ?? "";
}

function followFields(
  root: HTMLElement,
  redraw: Redraw,
  state: CalculatorState,
  pending: PendingAnswer,
): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  onFields(root, (field, value) => {
    Object.assign(state, changeOf(state, field, value));
    pending.stop();
    clearTimeout(timer);
    timer = setTimeout(() => {
      reporting(() => {
        showAnswer(root, redraw, state);
      });
    }, PAUSE_MS);
    const changesForm =
      state.view === "reference" ? !(field in NUMBER_FIELDS) : ["game", "preset"].includes(field);
    if (changesForm) redraw([`calculator/${state.view}-form`]);
    // Drawing the form again would lose the caret.
    const preset = root.querySelector<HTMLSelectElement>("[data-field=preset]");
    if (preset) preset.value = presetOf(state);
  });
}

function referenceActions(state: CalculatorState, { saveJournal }: CalculatorOutlets) {
  const copy = async (text: string) => {
    await host().copy(text);
    host().tell(say("Calculator.Reference.Copied"));
  };
  return {
    copyCsv: () => copy(toCsv(referenceRows(checkedReference(state.reference, state.pool.game)))),
    copyMarkdown() {
      const table = checkedReference(state.reference, state.pool.game);
      const [title, note] = [table.title, table.note].map(escapeMarkdown);
      return copy([`**${title ?? ""}**`, note, toMarkdown(referenceRows(table))].join("\n\n"));
    },
    async saveJournal() {
      const table = referenceView(checkedReference(state.reference, state.pool.game));
      await saveJournal?.(table.title, render("calculator/journal", table));
    },
  };
}
