import { chanceOf } from "../../dice/chance.ts";
import type { Finding, FindingCode } from "../../tables/audit/audit.ts";
import type { RowWays, TableOdds } from "../../tables/audit/draw-odds.ts";
import type { EndingOdds } from "../../tables/audit/endings.ts";
import { spellRanges } from "../../tables/design/curve.ts";
import type { Range } from "../../tables/design/schema.ts";
import { rowWords, type NativeTable } from "../../tables/native/table.ts";
import { chanceView, number, type ChanceView } from "../numbers.ts";
import { say } from "../words.ts";

export const PAGE_SIZE = 50;

/** A line of the list of rows: a row, or totals that have none. */
export interface Line {
  readonly range: Range;
  readonly row?: number;
}

export function linesOf({ rows }: Pick<NativeTable, "rows">, gaps: readonly Range[] = []): Line[] {
  return [
    ...rows.map(({ range }, row) => ({ range, row })),
    ...gaps.map((range) => ({ range })),
  ].sort((a, b) => a.range[0] - b.range[0] || a.range[1] - b.range[1]);
}

export function rowChance({ ways, total }: RowWays, row: number): ChanceView {
  return chanceView(chanceOf(ways[row] ?? 0n, total));
}

/** A bar's width in per cent, where the likeliest fills the room. */
function widthOf(value: number, most: number): number {
  return most > 0 ? Math.round((100 * value) / most) : 0;
}

/** Good enough for a bar, and needs no reducing. */
function roughly(ways: bigint, total: bigint): number {
  return Number((ways << 40n) / total);
}

export function rowViewer(
  table: NativeTable,
  odds: TableOdds | null,
  findings: readonly Finding[],
) {
  const flagged = findings.map(({ code, data }) => ({ code, rows: new Set(data.rows) }));
  const sizes = odds?.drawn.ways.map((ways) => roughly(ways, odds.drawn.total)) ?? [];
  const most = Math.max(0, ...sizes);
  return ({ range, row: at = -1 }: Line) => {
    const row = table.rows[at];
    const totals = spellRanges([range]);
    if (!row) return { totals, text: say("Audit.NoRow"), tags: [tagOf("gap")], isGap: true };
    const tags = flagged.filter(({ rows }) => rows.has(at)).map(({ code }) => tagOf(code));
    return {
      // Without a formula, Foundry rewrites the ranges before it rolls.
      totals: table.formula.trim() ? totals : "",
      text: rowWords(row).text,
      tags: row.drawn ? [...tags, { label: say("Audit.Drawn") }] : tags,
      weight: number(row.weight),
      width: widthOf(sizes[at] ?? 0, most),
      thrown: odds && rowChance(odds.thrown, at),
      chance: odds && rowChance(odds.drawn, at),
    };
  };
}

export function tagOf(code: FindingCode): { code: FindingCode; label: string } {
  return { code, label: say(`Audit.Code.${code}`) };
}

export function endingViewer(root: NativeTable, endings: readonly EndingOdds[]) {
  const most = endings.reduce((max, { ways, total }) => Math.max(max, roughly(ways, total)), 0);
  return ({ text, table, deadEnd, ways, total, repeats }: EndingOdds) => {
    const chance = chanceOf(ways, total);
    return {
      text,
      from: table === root ? "" : table.name,
      tags: deadEnd ? [{ code: deadEnd, label: say(`Audit.DeadEnd.${deadEnd}`) }] : [],
      width: widthOf(roughly(ways, total), most),
      chance: repeats
        ? {
            percent: say("Audit.Times", { average: number(chance.value) }),
            detail: say("Audit.TimesDetail", { fraction: chance.fraction }),
          }
        : chanceView(chance),
    };
  };
}
