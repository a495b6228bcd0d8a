import { problemsOf, type Problem } from "../../tables/draw/problems.ts";
import type { Situation } from "../../tables/draw/situation.ts";
import { switchesOf, valueOn, type Switch } from "../../tables/play/switches.ts";
import { pageOf } from "../pages.ts";
import { curveView } from "../table-views/curve.ts";
import { gridView, type Shading } from "../table-views/grid.ts";
import { resultViews } from "../table-views/results.ts";
import { Survey } from "../table-views/survey.ts";
import { explain, locale, say, sayList } from "../words.ts";
import { callHints, partsRead, type ChipContext } from "./chips.ts";
import { changeIn } from "./procedure-question.ts";
import { looksLikeProcedure, switchLines } from "./procedure.ts";
import type { Editor } from "./section.ts";
import { ZoneFields } from "./zone-fields.ts";
import { zoneView } from "./zone-view.ts";

const A_PAGE = { zones: 40, results: 60 };

/** The view-models of the zone fields and of the three views beside them. */
export class Form {
  shading: Shading = "zones";
  /** An empty zone is then a fault rather than work to come. */
  saveWasTried = false;
  /** The When and Always also fields stay once they have been typed in, even if they are emptied. */
  showsLines = false;
  readonly fields = new ZoneFields();
  readonly pages = { zones: 0, results: 0 };
  #worked?: { key: string; situation: Situation; survey: Survey; problems: readonly Problem[] };

  constructor(
    readonly editor: Editor,
    readonly id: string,
  ) {}

  get problems(): readonly Problem[] {
    return this.#work().problems;
  }

  /** Those of the table, and of the tables that it calls. */
  get switches(): Switch[] {
    const { design, called } = this.editor;
    return switchesOf([design, ...called.designs(design)].map((each) => ({ design: each })));
  }

  turnTo(zone: number): void {
    this.pages.zones = Math.floor(zone / A_PAGE.zones);
  }

  zones(): object {
    const { id, saveWasTried } = this;
    const { design, called } = this.editor;
    const { survey, problems, situation } = this.#work();
    const find = called.isLoaded(design) ? () => called.around(design).find : undefined;
    const context = { design, situation, find };
    const { items, pager } = this.#page("zones", design.zones);
    const zones = items.map(([index, zone]) => {
      const problem = problems.find((each) => each.zone === index);
      const typed = this.fields.textOf(zone, design);
      const view = zoneView(zone, {
        ...context,
        fields: this.fields,
        survey,
        typed,
        saveWasTried,
        problem,
      });
      return { ...view, index, id: `${id}-zone-${index}` };
    });
    const refusals = problems.flatMap(({ zone, refusal }) => (zone === undefined ? refusal : []));
    const unsaved = called.unsaved(design).map(({ name }) => name);
    return {
      zones,
      pager,
      lines: this.#lines(context),
      offersProcedure:
        !design.procedure &&
        items.some(([, { outcomes }]) =>
          outcomes.slice(0, A_PAGE.zones).some((one) => changeIn(one, design)),
        ),
      problems: [...refusals, called.refusalOf(design) ?? []].flat().map(explain),
      alsoSaves: unsaved.length > 0 && say("Builder.AlsoSaves", { names: sayList(unsaved) }),
    };
  }

  #lines(context: ChipContext): object | undefined {
    const { design } = context;
    if (!design.procedure || !(this.showsLines || looksLikeProcedure(design))) return undefined;
    const { always = "" } = design;
    const chips = partsRead(always, context);
    const hints = callHints(always, context);
    return { id: this.id, when: switchLines(design), always, chips, hints };
  }

  views(): object {
    const { id, shading } = this;
    const { survey, situation } = this.#work();
    const grid = gridView(survey, shading);
    const { items, pager } = this.#page("results", survey.results);
    const results = items.map(([, result]) => result);
    return {
      id,
      grid,
      pager,
      switches: this.switches.map((values, index) => ({
        label: say("Builder.Switch", { values: values.join(", ") }),
        values: values.map((value) => ({
          index,
          value,
          on: value === valueOn(values, this.editor.when),
        })),
      })),
      played: Object.keys({ ...situation.used, ...situation.weights }).length > 0,
      byBands: shading === "bands",
      curve: curveView(survey),
      results: resultViews(results, survey.total, grid?.usesKeys),
    };
  }

  #page<Item>(list: keyof typeof A_PAGE, all: readonly Item[]) {
    const id = `${this.id}-${list}-page`;
    return pageOf(all, { page: this.pages[list], size: A_PAGE[list], list, id });
  }

  #work() {
    const { design, called, when } = this.editor;
    const { used, weights } = called.stored(design)?.state ?? {};
    const situation = { when, used, weights, once: design.cover?.replacement === false };
    const key = JSON.stringify([situation, locale()]);
    if (this.#worked?.survey.design !== design || this.#worked.key !== key) {
      const problems = problemsOf(design);
      // Past the limit nothing is worked out; the message under the zones says why.
      const tooLong = problems[0]?.refusal.code === "tooManyOutcomes";
      this.#worked = { key, situation, survey: new Survey(design, situation, tooLong), problems };
    }
    return this.#worked;
  }
}
