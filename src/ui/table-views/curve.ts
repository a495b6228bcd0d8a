import { mostOf } from "../../dice/polynomial.ts";
import { diceName } from "../../tables/design/curve.ts";
import type { Range } from "../../tables/design/schema.ts";
import { say } from "../words.ts";
import { shownChance } from "./shown-chance.ts";
import type { Survey } from "./survey.ts";

const MOST_BARS = 100;
const MOST_LABELS = 20;

/** One bar a total, or a run of totals where there are too many to draw. */
export function curveView(survey: Survey) {
  const curve = survey.thrown;
  const { totals } = curve;
  const width = Math.ceil(totals.length / MOST_BARS);
  const runs = Array.from({ length: Math.ceil(totals.length / width) }, (_, i) => {
    const run = totals.slice(i * width, (i + 1) * width);
    const range: Range = [Math.min(...run), Math.max(...run)];
    return { range, ways: curve.waysIn([range]) };
  });
  const tallest = mostOf(runs.map(({ ways }) => ways));
  const crowded = runs.length > MOST_LABELS;
  const every = crowded ? Math.ceil(runs.length / 10) : 1;
  const bars = runs.map(({ range, ways }, i) => {
    const [total] = range;
    const { look, keys } = survey.at(total);
    const startsZone = survey.at(runs[i - 1]?.range[0] ?? total).look !== look || i === 0;
    return {
      total,
      heat: look.heat,
      mark: !crowded || startsZone ? look.mark : "",
      keys: keys.join(" "),
      /** In percent of the tallest. */
      height: Number((100n * ways) / tallest),
      label: i % every === 0 ? total : "",
      title: say("Views.Bar", {
        totals: curve.spell([range]),
        percent: shownChance(ways, curve.ways).percent,
      }),
    };
  });
  const { lowest: low, highest: high } = curve;
  return { summary: say("Views.CurveSummary", { dice: diceName(curve.formula), low, high }), bars };
}
