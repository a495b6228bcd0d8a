import { chanceOf } from "../../dice/chance.ts";
import type { FindingCode } from "../../tables/audit/audit.ts";
import type { RowWays } from "../../tables/audit/draw-odds.ts";
import type { Range } from "../../tables/design/schema.ts";
import { chanceView } from "../numbers.ts";
import { say } from "../words.ts";

export const PAGE_SIZE = 50;

/** Rows and gaps in the order of their totals. `index` is a row's place in its table, or -1. */
export function linesOf(rows: readonly { range: Range }[], gaps: readonly Range[] = []) {
  return [
    ...rows.map(({ range }, index) => ({ range, index })),
    ...gaps.map((range) => ({ range, index: -1 })),
  ].sort((a, b) => a.range[0] - b.range[0] || a.range[1] - b.range[1]);
}

export function rowChance(odds: RowWays | undefined, index: number) {
  return odds && chanceView(chanceOf(odds.ways[index] ?? 0n, odds.total));
}

export function tagOf({ code }: { code: FindingCode }) {
  return { code, label: say(`Audit.Code.${code}`) };
}
