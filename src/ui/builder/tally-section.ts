import type { Work } from "../../dice/work.ts";
import { Refusal } from "../../refusal.ts";
import { unescaped } from "../../tables/design/calls.ts";
import { problemsOf } from "../../tables/draw/problems.ts";
import { MOST_TALLY_ROLLS, tally, type Tallied } from "../../tables/draw/tally/tally.ts";
import { chanceView, number } from "../numbers.ts";
import { pageOf } from "../pages.ts";
import { onActions, onLanguageChange } from "../old-panel.ts";
import { closest } from "../events.ts";
import { fill } from "../old-patch.ts";
import { Background } from "../background.ts";
import { render } from "../templates.ts";
import { explain, say, sayCount } from "../words.ts";
import { looksLikeProcedure } from "./procedure.ts";
import type { Editor, Section } from "./section.ts";

const ROWS_A_PAGE = 60;

/** For one roll or for many: the chance to meet each outcome, through every call. */
export function tallySection(editor: Editor, builderId: string): Section {
  const id = `${builderId}-tally`;
  const background = new Background<Tallied[] | Refusal>();
  let typed = "1";
  let page = 0;
  let body: HTMLElement | undefined;
  /** It stays on screen while newer numbers are on their way. */
  let shown: { rolls: number; result: Tallied[] | Refusal } | undefined;

  function* count(rolls: number): Work<Tallied[] | Refusal> {
    const { design, called, when } = editor;
    const [problem] = problemsOf(design);
    const { table, find } = called.around(design);
    try {
      return problem?.refusal ?? (yield* tally(table, find, { rolls, when }));
    } catch (error) {
      if (error instanceof Refusal) return error;
      throw error;
    }
  }

  const draw = (busy: boolean) => {
    const results = body?.querySelector<HTMLElement>(".zo-tally");
    results?.setAttribute("aria-busy", String(busy));
    if (results && shown && !busy) fill(results, render("builder/tally", view(shown, page, id)));
  };
  const recount = () => {
    const rolls = Number(typed);
    const take = (result: Tallied[] | Refusal) => {
      shown = { rolls, result };
      draw(false);
    };
    const ready = editor.called.isLoaded(editor.design);
    const result = ready ? background.run(count(rolls), take) : undefined;
    if (!ready) background.stop();
    if (result) take(result);
    else draw(true);
  };

  return {
    id: "tally",
    title: "Builder.Tally.Title",
    // A form that is still being filled in has nothing to count.
    isShown: () =>
      looksLikeProcedure(editor.design) ||
      editor.design.zones.every(({ outcomes }) => outcomes.length > 0),
    live() {
      recount();
      return undefined;
    },
    attach(element) {
      body = element;
      const drawForm = () => {
        fill(element, render("builder/tally-form", { id, typed, most: MOST_TALLY_ROLLS }));
        draw(false);
      };
      drawForm();
      onLanguageChange(body, drawForm);
      body.addEventListener("input", (event) => {
        typed = (closest(event, "input") as HTMLInputElement).value || "1";
        recount();
      });
      onActions(body, {
        page({ dataset }) {
          page = Number(dataset.to);
          draw(false);
        },
      });
    },
  };
}

function view(
  { rolls, result }: { rolls: number; result: Tallied[] | Refusal },
  page: number,
  id: string,
) {
  if (result instanceof Refusal) return { problem: explain(result) };
  const { items, pager } = pageOf(result, { page, size: ROWS_A_PAGE, list: "tally", id });
  const rows = items.map(([index, { table, text, atLeastOnce, average }], i) => ({
    table: (i === 0 || result[index - 1]?.table !== table) && (table || say("Builder.Untitled")),
    text: unescaped(text),
    chance: chanceView(atLeastOnce),
    average:
      average.value < 0.01 ? say("Chance.Below", { percent: number(0.01) }) : number(average.value),
  }));
  return { rows, pager, caption: sayCount("Builder.Tally.Caption", rolls), many: rolls > 1 };
}
