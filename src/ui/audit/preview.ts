import { findingsOf } from "../../tables/audit/audit.ts";
import { tableOdds } from "../../tables/audit/draw-odds.ts";
import type { Repair } from "../../tables/audit/repairs.ts";
import { diceName, spellRanges } from "../../tables/design/curve.ts";
import { rowWords, type NativeTable } from "../../tables/native/table.ts";
import { number } from "../numbers.ts";
import { pageOf } from "../pages.ts";
import { say, sayList } from "../words.ts";
import { linesOf, rowChance, tagOf } from "./lines.ts";

export function repairLabel({ kind, after }: Repair): string {
  return say(`Audit.Repair.${kind}`, { dice: diceName(after.formula) });
}

/** Each row before and after a repair. */
export function previewOf(table: NativeTable, repair: Repair, where: Parameters<typeof pageOf>[1]) {
  const { after, kind, mends } = repair;
  const was = tableOdds(table)?.drawn;
  const will = tableOdds(after)?.drawn;
  const sameOdds =
    was && will?.ways.every((ways, at) => ways * was.total === (was.ways[at] ?? 0n) * will.total);
  const left = findingsOf(after).map(({ code }) => tagOf(code).label);
  const { items, pager } = pageOf(linesOf(after), where);
  const pair = (before: string, now: string) => ({ now, before: before === now ? "" : before });
  return {
    about: [
      say(`Audit.About.${kind}`, { dice: diceName(after.formula) }),
      was && say(sameOdds ? "Audit.OddsStay" : "Audit.OddsChange"),
      say("Audit.Mends", { findings: sayList(mends.map((code) => tagOf(code).label)) }),
      left.length > 0 && say("Audit.Leaves", { findings: sayList(left) }),
    ]
      .filter(Boolean)
      .join(" "),
    dice: pair(table.formula, after.formula),
    pager,
    rows: items.flatMap(([, { row: at = -1 }]) => {
      const old = table.rows[at];
      const row = after.rows[at];
      if (!old || !row || !will) return [];
      const before = was && rowChance(was, at);
      const chance = rowChance(will, at);
      return {
        text: rowWords(row).text,
        totals: pair(spellRanges([old.range]), spellRanges([row.range])),
        weight: pair(number(old.weight), number(row.weight)),
        chance,
        chanceBefore: before?.fraction === chance.fraction ? "" : before?.percent,
      };
    }),
  };
}
