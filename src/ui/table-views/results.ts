import { mostOf } from "../../dice/polynomial.ts";
import { say } from "../words.ts";
import { shownChance } from "./shown-chance.ts";
import type { Result } from "./survey.ts";

/** The lines of the list of chances. */
export function resultViews(results: readonly Result[], total: bigint, withKeys = false) {
  const likeliest = mostOf(results.map(({ ways }) => ways));
  return results.map(({ key, text, ways, look }) => ({
    ...look,
    key,
    keyLabel: withKeys && say("Views.Key", { key }),
    text,
    chance: shownChance(ways, total),
    width: Number((100n * ways) / likeliest),
  }));
}
