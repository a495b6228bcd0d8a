import { chanceView, type ChanceView } from "../numbers.ts";
import { say } from "../words.ts";
import type { Result, ZoneLook } from "./survey.ts";

/** A line of the `results` partial. */
export interface ResultView extends ZoneLook {
  readonly key: number;
  readonly keyLabel: string;
  readonly text: string;
  readonly chance: ChanceView;
  /** In percent of the likeliest. */
  readonly width: number;
}

export function resultViews(results: readonly Result[], withKeys = false): ResultView[] {
  const likeliest = results.reduce((most, { chance }) => Math.max(most, chance.value), 0) || 1;
  return results.map(({ key, text, chance, look }) => ({
    ...look,
    key,
    keyLabel: withKeys ? say("Views.Key", { key }) : "",
    text,
    chance: chanceView(chance),
    width: Math.round((100 * chance.value) / likeliest),
  }));
}
