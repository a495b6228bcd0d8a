import { curveOf } from "../../tables/design/curve.ts";
import type { Design, Outcome } from "../../tables/design/schema.ts";
import type { Work } from "../../dice/work.ts";
import type { Editor } from "../builder/section.ts";
import { pageOf, type Pager } from "../pages.ts";
import { say, sayCount, sayList } from "../words.ts";

/** What the section lends to each of its tabs. */
export interface TabHost {
  readonly editor: Editor;
  /** Starts every id. */
  readonly id: string;
  /** Of the tab's list of outcomes. */
  page: number;
  redraw(): void;
  /** Works out the live parts again, and leaves the fields alone. */
  refresh(): void;
  focus(name: string): void;
}

/** A template and its context, for each `data-live` name. */
export type LiveParts = Readonly<Record<string, readonly [template: string, context: object]>>;

/** One tab of the builder's "Programmes" section. */
export interface Tab {
  /** A key in `lang`. */
  readonly title: string;
  readonly template: string;
  context(): object;
  /** A refusal from here is shown in the part named "main". */
  live?(design: Design): Work<LiveParts>;
  /** For a second paged list, beside that of its outcomes. */
  turnTo?(page: number): void;
  /** By `data-field`, for each keystroke or tick. */
  readonly fields: Readonly<Record<string, (field: HTMLInputElement) => unknown>>;
  /** By `data-do`. */
  readonly actions?: Readonly<Record<string, (button: HTMLElement) => unknown>>;
}

export interface ListedTab extends Tab {
  inUse(design: Design): boolean;
}

export const ROWS_A_PAGE = 20;

/** The page of outcomes that a tab lists, each with what `view` adds. */
export function outcomeRows(
  { editor, id, page }: TabHost,
  view: (outcome: Outcome) => object,
): { outcomes: object[]; pager?: Pager } {
  const all = editor.design.zones.flatMap(({ outcomes, ranges }, zone) =>
    outcomes.map((outcome, index) => ({ outcome, ranges, zone, index })),
  );
  const { items, pager } = pageOf(all, { page, size: ROWS_A_PAGE, list: "outcomes", id });
  const outcomes = items.map(([, { outcome, ranges, zone, index }]) => ({
    totals: curveOf(editor.design.formula).spell(ranges),
    place: `${zone}-${index}`,
    outcome: outcome.id,
    text: outcome.text,
    ...view(outcome),
  }));
  return { outcomes, pager };
}

/** The nearest whole number within the field's bounds, which it shows once the user leaves it. */
export function wholeNumberIn(field: HTMLInputElement): number | undefined {
  if (field.value === "") return undefined;
  const least = Number(field.min || -Infinity);
  const most = Number(field.max || Infinity);
  return Math.max(least, Math.min(most, Math.round(Number(field.value))));
}

/** Odds over many rolls depend on what tension does meanwhile. */
export function tensionNote({ tension }: Design): string | undefined {
  if (!tension) return undefined;
  return say(tension.automatic ? "Programmes.WithRisingTension" : "Programmes.AtStartDie", {
    die: tension.start,
  });
}

const NAMED_OUTCOMES = 4;

/** For a warning: the first few texts in quotes, and a count of the others. */
export function someOf(texts: readonly string[]): string {
  const more = texts.length - NAMED_OUTCOMES;
  const named = texts.slice(0, NAMED_OUTCOMES).map((text) => say("Programmes.Named", { text }));
  return sayList(more > 0 ? [...named, sayCount("Programmes.More", more)] : named);
}
