import type { Design, Range } from "../design/schema.ts";
import { curveOf, diceName } from "../design/curve.ts";

/** The dice for a header. Rows that the dice alone cannot reach would read as a mistake. */
export function diceHeader({ formula, zones }: Design): string {
  const curve = curveOf(formula);
  const least = curve.totals[0] ?? 0;
  const most = curve.totals.at(-1) ?? 0;
  const beyond = zones.some(({ ranges }) =>
    ranges.some(
      (range) => range[0] < least || range[1] > most || curve.totalsIn([range]).length === 0,
    ),
  );
  return diceName(formula) + (beyond ? " + modifier" : "");
}

/** The last total of exploding dice stands for all above it: "7+". */
export function spellTotals(formula: string, ranges: readonly Range[], through = "–"): string {
  const { endless, totals } = curveOf(formula);
  const spell = ([low, high]: Range) => {
    if (endless.above && high === totals.at(-1)) return `${low}+`;
    // A dash beside a minus sign is hard to read.
    return low === high ? `${low}` : `${low}${low < 0 ? " to " : through}${high}`;
  };
  return ranges.map(spell).join(", ");
}
