import { spellFormula } from "../../dice/spelling.ts";
import { english, Refusal } from "../../refusal.ts";
import { cached } from "../cached.ts";
import { randomId } from "../design/ids.ts";
import type { Design, Outcome, Range } from "../design/schema.ts";
import { checkDesign } from "../draw/problems.ts";
import { rowWords, withFormula, type NativeRow, type NativeTable } from "./table.ts";

/**
 * A design for a table that was made or edited elsewhere, with its images, links and markup.
 * Refuses a gap, an overlap or a formula that we cannot read.
 */
export function adoptTable(given: NativeTable): Design {
  const table = withFormula(given);
  const formula = checkedFormula(table);
  const zones = new Map<string, { name: string; ranges: Range[]; outcomes: Outcome[] }>();
  for (const row of table.rows.toSorted((a, b) => a.range[0] - b.range[0])) {
    const outcome = outcomeOf(row);
    // Rows that are alike, such as those for 2 and 12, are one zone.
    const key = JSON.stringify({ ...outcome, id: "" });
    const zone = cached(zones, key, () => ({ name: "", ranges: [], outcomes: [outcome] }));
    zone.ranges.push(row.range);
  }
  const { img, html, replacement } = table;
  const design = {
    id: table.id || randomId(),
    name: table.name || english("Table.Untitled"),
    formula,
    zones: [...zones.values()],
    cover: { img, html, replacement },
  };
  checkDesign(design);
  return design;
}

/** The formula as we spell it. Refuses a range that runs backwards. */
export function checkedFormula({ formula, rows }: NativeTable): string {
  for (const {
    range: [low, high],
  } of rows) {
    if (low > high) throw new Refusal("backwardsNativeRow", { low, high });
  }
  return spellFormula(formula);
}

export function outcomeOf(row: NativeRow): Outcome {
  const { name, html, img, link, flags } = row;
  const { text, description } = rowWords(row);
  return {
    id: row.id || randomId(),
    text,
    ...(description && { description }),
    ...(img && { img }),
    ...(link && { link }),
    native: { name, html, ...(Object.keys(flags).length > 0 && { flags }) },
  };
}
