import { mostOf } from "../../../dice/polynomial.ts";
import { plus, ratio, ZERO, type Ratio } from "../../../dice/ratio.ts";
import { curveOf } from "../../design/curve.ts";
import type { Design } from "../../design/schema.ts";
import { endingChances, sumBy } from "../../draw/chances.ts";
import { layOut, type Layout } from "../../draw/layout.ts";
import { thrownFormula, type RollOptions } from "../../draw/lookup.ts";
import { TENSION_DICE } from "./tension.ts";

export interface TensionStep {
  /** Missing on the one step of a table without tension. */
  readonly die?: number;
  /** By the table's own outcomes: "Encounter", and not each thing that it may then draw. */
  readonly chances: ReadonlyMap<string, Ratio>;
  /** Of an outcome that is not quiet. */
  readonly eventful: Ratio;
  /** Outcomes that the table's own dice can give, and this step cannot. */
  readonly impossible: readonly string[];
  readonly pile?: Pile;
}

/** An end of the table that, with all the totals past it, is likelier than any one total. */
export interface Pile {
  readonly end: "low" | "high";
  readonly total: number;
  readonly chance: Ratio;
}

export function tensionSteps(design: Design, modifier = 0): TensionStep[] {
  const layout = layOut(design);
  const plain = chancesAt(layout, {}).chances;
  return (design.tension ? TENSION_DICE : [undefined]).map((die) => {
    const options = { modifier, tensionDie: die };
    const { chances, eventful } = chancesAt(layout, options);
    const impossible = [...plain]
      .filter(([text, chance]) => chance.numerator > 0n && chances.get(text)?.numerator === 0n)
      .map(([text]) => text);
    return { die, chances, eventful, impossible, pile: pileAt(layout, options) };
  });
}

function chancesAt(
  layout: Layout,
  options: RollOptions,
): Pick<TensionStep, "chances" | "eventful"> {
  const endings = [...endingChances(layout, options)].filter(([{ chosen }]) => chosen.length > 0);
  return {
    chances: sumBy(
      endings.map(([{ chosen }, chance]) => [chosen.map(({ text }) => text).join(", "), chance]),
    ),
    eventful: endings
      .filter(([{ chosen }]) => chosen.some(({ quiet }) => !quiet))
      .reduce((sum, [, chance]) => plus(sum, chance), ZERO),
  };
}

function pileAt({ formula, rows }: Layout, options: RollOptions): Pile | undefined {
  const { modifier = 0 } = options;
  const low = rows[0]?.range[0];
  const high = rows.at(-1)?.range[1];
  if (low === undefined || high === undefined || low === high) return undefined;
  const curve = curveOf(thrownFormula(formula, options));
  const likeliest = mostOf(curve.totals.map((total) => curve.waysAt(total)));
  const below = curve.waysIn([[-Infinity, low - modifier]]);
  const above = curve.waysIn([[high - modifier, Infinity]]);
  const [end, total, ways] =
    below > above ? (["low", low, below] as const) : (["high", high, above] as const);
  return ways > likeliest ? { end, total, chance: ratio(ways, curve.ways) } : undefined;
}
