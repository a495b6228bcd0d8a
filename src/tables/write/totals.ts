import { curveOf, diceName } from "../design/curve.ts";
import type { Design, Range } from "../design/schema.ts";

/** The dice for a header. Rows that the dice alone cannot reach would read as a mistake. */
export function diceHeader({ formula, zones }: Design): string {
  const curve = curveOf(formula);
  const isBeyond = (range: Range) =>
    range[0] < curve.lowest || range[1] > curve.highest || !curve.hasTotalIn(range);
  const beyond = zones.some(({ ranges }) => ranges.some(isBeyond));
  return diceName(formula) + (beyond ? " + modifier" : "");
}

/** The last total of exploding dice stands for all above it: "7+". */
export function spellTotals(formula: string, ranges: readonly Range[], through = "–"): string {
  const { endless, highest } = curveOf(formula);
  const spell = ([low, high]: Range) => {
    if (endless.above && high === highest) return `${low}+`;
    // A dash beside a minus sign is hard to read.
    return low === high ? `${low}` : `${low}${low < 0 ? " to " : through}${high}`;
  };
  return ranges.map(spell).join(", ");
}
