import { twoDice } from "../../dice/spelling.ts";
import { spellRanges } from "../../tables/design/curve.ts";
import { range } from "../../tables/range.ts";
import { say } from "../words.ts";
import type { Survey } from "./survey.ts";

export type Shading = "zones" | "bands";

/** Past two d20, the cells are too small to read. */
const MOST_FACES = 20;

/** The three heat bands of 2d6, by a total's distance from 7. */
const BANDS = [
  { key: "middle", within: 1, heat: 1, mark: "●" },
  { key: "near", within: 2, heat: 0.5, mark: "▲" },
  { key: "far", within: 5, heat: 0, mark: "★" },
];

/** The first die down the side, the second along the top. `null` unless the table rolls two dice. */
export function gridView(survey: Survey, shading: Shading = "zones") {
  const { formula } = survey.thrown;
  const dice = twoDice(formula);
  if (!dice || Math.max(dice.first, dice.second) > MOST_FACES) return null;
  const hasBands = formula === "2d6";
  const bands = shading === "bands" && hasBands ? BANDS : [];
  /** How many letters fit into a cell. */
  const room = dice.second <= 6 ? 48 : dice.second <= 8 ? 24 : 0;
  const cell = (total: number) => {
    const at = survey.at(total);
    const { heat, mark } = bands.find(({ within }) => Math.abs(total - 7) <= within) ?? at.look;
    const fits = at.outcomes.join(" ").length <= room;
    const lines = fits ? at.outcomes : [keyRuns(at.keys)];
    return { ...at, total, heat, mark, keys: at.keys.join(" "), fits, lines };
  };
  const columns = range(1, dice.second);
  const rows = range(1, dice.first).map((face) => ({
    face,
    cells: columns.map((second) => cell(dice.total(face, second))),
  }));
  return {
    columns,
    rows,
    hasBands,
    /** Some cell gives its outcomes by their numbers in the list of chances. */
    usesKeys: rows.some(({ cells }) => cells.some(({ fits }) => !fits)),
    bands: bands.map((band) => ({ ...band, label: say(`Views.Band.${band.key}`) })),
    dense: dice.second > 8,
  };
}

/** "#3–5, #9" */
function keyRuns(keys: readonly number[]): string {
  const runs: [number, number][] = [];
  for (const key of keys) {
    const last = runs.at(-1);
    if (last?.[1] === key - 1) last[1] = key;
    else runs.push([key, key]);
  }
  return runs.map((run) => say("Views.Key", { key: spellRanges([run]) })).join(", ");
}
