import { outcomeChances } from "../../src/tables/chances.ts";
import { parseTable } from "../../src/tables/read/parse-table.ts";

export function chancesOf(design) {
  return Object.fromEntries(
    outcomeChances(design).map(({ text, chance }) => [text, chance.fraction]),
  );
}

/** "2d6: 2=Attacks | 3-5=Hostile": a design's dice and rows, to compare at a glance. */
export function rowsOf({ formula, zones }) {
  const totals = (ranges) => ranges.map(([low, high]) => (low === high ? low : `${low}..${high}`));
  const rows = zones.map(
    ({ ranges, outcomes }) => `${totals(ranges)}=${outcomes.map(({ text }) => text).join(" / ")}`,
  );
  return `${formula}: ${rows.join(" | ")}`;
}

export function refusalOf(input) {
  try {
    return { code: `accepted as ${rowsOf(parseTable(input).design)}` };
  } catch (error) {
    if (error.name !== "Refusal") throw error;
    return error;
  }
}
