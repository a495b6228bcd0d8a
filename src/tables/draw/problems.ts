import { Refusal } from "../../refusal.ts";
import { curveOf } from "../design/curve.ts";
import { outcomesOf } from "../design/outcomes.ts";
import { DEEPEST_SUB_TABLE, MOST_ROWS, type Design, type Zone } from "../design/schema.ts";
import { zoneLabel } from "../design/zones.ts";
import { programmeProblems } from "../programmes/index.ts";
import { isLayout, layOut, type Layout } from "./layout.ts";
import { procedureProblems } from "./procedure-problems.ts";

/** Something that keeps a design from becoming a table, and the zone to show it beside. */
export interface Problem {
  readonly refusal: Refusal;
  readonly zone?: number;
}

export function problemsOf(design: Design): Problem[] {
  // Each range is a native row too.
  const ranges = design.zones.reduce((sum, zone) => sum + (zone.ranges.length || 1), 0);
  const rows = Math.max(ranges, rowCount(design));
  if (rows > MOST_ROWS) {
    return [{ refusal: new Refusal("tooManyOutcomes", { rows, most: MOST_ROWS }) }];
  }
  const problems = design.zones.flatMap((zone, index): Problem[] => {
    const code = zoneProblem(zone);
    return code ? [{ refusal: new Refusal(code, { zone: zoneLabel(zone) }), zone: index }] : [];
  });
  const carried = outcomesOf(design).flatMap(({ table }) => table ?? []);
  problems.push(...carried.flatMap(problemsOf).map(({ refusal }) => ({ refusal })));
  problems.push(...procedureProblems(design));
  problems.push(...programmeProblems(design).map((refusal) => ({ refusal })));
  // Shares and then moods make two levels, so only a carried table can go too deep.
  const refusal = coverageProblem(design) ?? (carried[0] && depthProblem(design));
  return refusal ? [...problems, { refusal }] : problems;
}

/** Throws the first problem. */
export function checkDesign(design: Design): void {
  const [problem] = problemsOf(design);
  if (problem) throw problem.refusal;
}

function rowCount(design: Design): number {
  let rows = 0;
  for (const { table, moods } of outcomesOf(design)) {
    rows += table ? rowCount(table) : (moods?.length ?? 0) || 1;
  }
  return rows;
}

function zoneProblem({ ranges, outcomes, sharing }: Zone): string | undefined {
  if (ranges.length === 0) return "zoneWithoutTotals";
  if (outcomes.length === 0) return "emptyZone";
  const together = sharing === "together" && outcomes.length > 1;
  if (together && outcomes.some(({ moods, table }) => table ?? moods?.length)) {
    return "togetherWithList";
  }
  return undefined;
}

function coverageProblem({ formula, zones }: Design): Refusal | undefined {
  const curve = curveOf(formula);
  let covered = -Infinity;
  const ranges = zones.flatMap((zone) => zone.ranges).sort((a, b) => a[0] - b[0]);
  for (const [low, high] of [...ranges, [Infinity, Infinity] as const]) {
    if (low <= covered) return new Refusal("totalInTwoRows", { total: low });
    const [total] = curve.totalsIn([[covered + 1, low - 1]]);
    if (total !== undefined) return new Refusal("totalInNoRow", { total, formula });
    covered = high;
  }
  return undefined;
}

function depthProblem(design: Design): Refusal | undefined {
  const depth = ({ rows }: Layout): number =>
    rows.reduce((most, { next }) => Math.max(most, isLayout(next) ? 1 + depth(next) : 0), 0);
  if (depth(layOut(design)) <= DEEPEST_SUB_TABLE) return undefined;
  return new Refusal("subTablesTooDeep", { most: DEEPEST_SUB_TABLE });
}
