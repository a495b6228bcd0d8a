import { mostOf } from "../../../dice/polynomial.ts";
import { plus, ratio, ZERO } from "../../../dice/ratio.ts";
import { curveOf } from "../../design/curve.ts";
import type { Design } from "../../design/schema.ts";
import { endingChances, sumBy } from "../../draw/chances.ts";
import { layOut, type Layout } from "../../draw/layout.ts";
import { thrownFormula, type RollOptions } from "../../draw/lookup.ts";
import { keyOf } from "../../draw/tables-in-play.ts";
import { TENSION_DICE } from "./tension.ts";

export type TensionStep = ReturnType<typeof tensionSteps>[number];

/** One step for each die. A table without tension has one step, which has no `die`. */
export function tensionSteps(design: Design, modifier = 0) {
  const layout = layOut(design);
  const plain = chancesAt(layout, {}).chances;
  return (design.tension ? TENSION_DICE : [undefined]).map((die) => {
    const options = { modifier, tensionDie: die };
    const { chances, eventful } = chancesAt(layout, options);
    // The table's own dice can give these, and this step cannot.
    const impossible = [...plain]
      .filter(([text, chance]) => chance.numerator > 0n && chances.get(text)?.numerator === 0n)
      .map(([text]) => text);
    return { die, chances, eventful, impossible, pile: pileAt(layout, options) };
  });
}

function chancesAt(layout: Layout, options: RollOptions) {
  const endings = [...endingChances(layout, options)].filter(([{ chosen }]) => chosen.length > 0);
  return {
    /** By the table's own outcomes: "Encounter", and not each thing that it may then draw. */
    chances: sumBy(endings.map(([ending, chance]) => [keyOf(ending), chance])),
    /** Of an outcome that is not quiet. */
    eventful: endings
      .filter(([{ chosen }]) => chosen.some(({ quiet }) => !quiet))
      .reduce((sum, [, chance]) => plus(sum, chance), ZERO),
  };
}

/** An end of the table that, with all the totals past it, is likelier than any one total. */
function pileAt({ formula, rows }: Layout, options: RollOptions) {
  const { modifier = 0 } = options;
  const low = rows[0]?.range[0];
  const high = rows.at(-1)?.range[1];
  if (low === undefined || high === undefined || low === high) return undefined;
  const curve = curveOf(thrownFormula(formula, options));
  const likeliest = mostOf(curve.totals.map((total) => curve.waysAt(total)));
  const below = { end: "low", total: low, ways: curve.waysIn([[-Infinity, low - modifier]]) };
  const above = { end: "high", total: high, ways: curve.waysIn([[high - modifier, Infinity]]) };
  const pile = below.ways > above.ways ? below : above;
  return pile.ways > likeliest ? { ...pile, chance: ratio(pile.ways, curve.ways) } : undefined;
}
