import type { FindingCode } from "../../tables/audit/audit.ts";
import type { Report } from "../../tables/audit/report.ts";
import { diceName, spellRanges } from "../../tables/design/curve.ts";
import { withLabels } from "../../tables/html.ts";
import { rowWords } from "../../tables/native/table.ts";
import { number } from "../numbers.ts";
import { say, sayList } from "../words.ts";
import { linesOf, rowChance, tagOf } from "./lines.ts";
import type { TableAuditState } from "./table-view.ts";

/** Each row before and after a repair. */
export function previewOf(
  { table, report: { odds }, pages }: TableAuditState,
  { kind, after, mends, leaves, drawn, keepsOdds }: Report["repairs"][number],
) {
  const { items, pager } = pages.of(linesOf(after.rows));
  const sentences = [
    say(`Audit.About.${kind}`, { dice: diceName(after.formula) }),
    odds && say(keepsOdds ? "Audit.OddsStay" : "Audit.OddsChange"),
    say("Audit.Mends", named(mends)),
    leaves.length > 0 && say("Audit.Leaves", named(leaves)),
  ];
  const rows = items.flatMap(([, { range, index }]) => {
    const old = table.rows[index];
    const mended = after.rows[index];
    if (!old || !mended) return [];
    const oldChance = rowChance(odds?.drawn, index);
    const chance = rowChance(drawn, index);
    return {
      text: withLabels(rowWords(old).text),
      totals: change(spellRanges([old.range]), spellRanges([range])),
      weight: change(number(old.weight), number(mended.weight)),
      chance,
      chanceBefore: oldChance?.fraction !== chance?.fraction && oldChance?.percent,
    };
  });
  return {
    about: sentences.filter(Boolean).join(" "),
    dice: change(table.formula, after.formula),
    rows,
    pager,
  };
}

function named(codes: readonly FindingCode[]) {
  return { findings: sayList(codes.map((code) => tagOf({ code }).label)) };
}

function change(before: string, now: string) {
  return { now, before: before !== now && before };
}
