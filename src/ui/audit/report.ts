import { Refusal } from "../../refusal.ts";
import { diceOf, findingsOf, type Finding } from "../../tables/audit/audit.ts";
import { tableOdds } from "../../tables/audit/draw-odds.ts";
import { endingOdds } from "../../tables/audit/endings.ts";
import { repairsFor } from "../../tables/audit/repairs.ts";
import { diceName } from "../../tables/design/curve.ts";
import type { Range } from "../../tables/design/schema.ts";
import { DEEPEST_LINK } from "../../tables/draw/find-tables.ts";
import { explain, say, sayCount } from "../words.ts";
import type { Snapshot } from "./audited.ts";
import { endingViewer, linesOf, rowViewer, tagOf } from "./lines.ts";

export type Report = ReturnType<typeof reportOn>;

/** All that the window can show of one snapshot, worked out once. */
export function reportOn(snapshot: Snapshot) {
  const { table, linked } = snapshot;
  const findings = findingsOf(table);
  const odds = tableOdds(table);
  const { endings, circular, nested } = endingOdds(table, linked);
  const gaps = findings.find(({ code }) => code === "gap")?.data.ranges as Range[] | undefined;
  const drawn = table.rows.filter((row) => row.drawn).length;
  const live = odds?.drawn.ways.filter(Boolean).length ?? 0;
  const throwsAgain = live > 0 && (gaps !== undefined || drawn > 0);
  const deadEnds = endings.some(({ deadEnd }) => deadEnd);
  return {
    ...snapshot,
    head: {
      name: table.name,
      facts: [diceName(table.formula.trim()), sayCount("Audit.RowCount", table.rows.length)]
        .filter(Boolean)
        .join(" · "),
      findings: findings.map((found) => ({ ...tagOf(found.code), text: sentenceFor(found) })),
      deadEnds: endings.some(({ deadEnd }) => deadEnd === "missing") && say("Audit.BrokenLink"),
    },
    repairs: repairsFor(table),
    hasEndings: nested || deadEnds || endings.length < live,
    rows: {
      all: linesOf(table, gaps),
      view: rowViewer(table, odds, findings),
      hasOdds: odds !== null,
      showThrown: throwsAgain,
      showWeight: !table.formula.trim() || findings.some(({ code }) => code === "weights"),
      notes: [throwsAgain && say("Audit.ThrowsAgain")].filter(Boolean),
    },
    endings: {
      all: endings,
      view: endingViewer(table, endings),
      hasOdds: true,
      notes: [
        circular && say("Audit.Circular", { levels: DEEPEST_LINK }),
        endings.some(({ repeats }) => repeats) && say("Audit.Repeats"),
      ].filter(Boolean),
    },
  };
}

function sentenceFor({ code, data }: Finding): string {
  // The finding holds the reason in English only.
  const dice = code === "formula" && diceOf(String(data.formula));
  return say(`Audit.Finding.${code}`, {
    ...data,
    ...(dice instanceof Refusal && { reason: explain(dice) }),
  });
}
