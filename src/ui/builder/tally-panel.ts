import { refusalIn, type Refusal } from "../../refusal.ts";
import { unescaped } from "../../tables/design/calls.ts";
import { MOST_TALLY_ROLLS, type Tallied } from "../../tables/draw/tally/tally.ts";
import { dataKey } from "../../tables/same-data.ts";
import { chanceView, numberAboveZero } from "../numbers.ts";
import { Pages } from "../pages.ts";
import type { PanelOf, Screen } from "../screen.ts";
import { count } from "../slow/count.ts";
import { Loader } from "../slow/loader.ts";
import { asData } from "../slow/tally-job.ts";
import { explain, say, sayCount } from "../words.ts";
import type { Editor } from "./editor.ts";
import { looksLikeProcedure } from "./procedure.ts";

declare module "../templates.ts" {
  interface Views {
    "builder/tally": ReturnType<TallyPanel["view"]>;
  }
}

/** Sending the tables to the worker would be felt on a keystroke. */
const PAUSE_MS = 150;

/** A form that is still being filled in has nothing to count. */
export function hasTally({ design }: Editor): boolean {
  return looksLikeProcedure(design) || design.zones.every(({ outcomes }) => outcomes.length > 0);
}

/** For one roll or for many: the chance to meet each outcome, through every call. */
export class TallyPanel implements PanelOf<"builder/tally"> {
  readonly template = "builder/tally";
  readonly #pages = new Pages(60);
  readonly #tally = new Loader<{ rolls: number; tallied: Tallied[]; refusal?: Refusal }>(PAUSE_MS);
  #typed = "1";
  readonly actions = { page: this.#pages.turn };
  readonly fields = { rolls: ({ value }: HTMLInputElement) => (this.#typed = value || "1") };

  constructor(private readonly editor: Editor) {}

  view(screen: Screen) {
    const { id, design, called, when, figures } = this.editor;
    const rolls = Number(this.#typed);
    const isLoaded = called.isLoaded(design);
    if (isLoaded) {
      const around = called.around(design);
      this.#tally.load(screen, [around, rolls, dataKey(when)], async (watch) => {
        if (figures.problems[0]) throw figures.problems[0].refusal;
        const input = { ...asData(around.table, around.find), when };
        const over = async (rolls: number) => ({
          rolls,
          tallied: await count("tally", { ...input, rolls }, watch),
        });
        return over(rolls).catch(async (error: unknown) => {
          const refusal = refusalIn(error);
          if (rolls === 1 || refusal.code === "badTallyRolls") throw refusal;
          return { ...(await over(1)), refusal };
        });
      });
    }
    const { value, problem, isBusy } = this.#tally;
    const die = figures.survey.tensionDie;
    return {
      id,
      typed: this.#typed,
      most: MOST_TALLY_ROLLS,
      isBusy: isBusy || !isLoaded,
      problem: value?.refusal ? explain(value.refusal) : problem,
      firstDie: die && say("Builder.Tally.FirstDie", { die }),
      results: value && this.#results(value.rolls, value.tallied),
    };
  }

  #results(rolls: number, tallied: readonly Tallied[]) {
    const { items, pager } = this.#pages.of(tallied);
    const rows = items.map(([index, { table, text, atLeastOnce, average }], i) => ({
      table: (i === 0 || tallied[index - 1]?.table !== table) && (table || say("Builder.Untitled")),
      text: unescaped(text),
      chance: chanceView(atLeastOnce),
      average: numberAboveZero(average.value),
    }));
    return { rows, pager, caption: sayCount("Builder.Tally.Caption", rolls), many: rolls > 1 };
  }
}
