import { ownFlags } from "../native/flags.ts";
import type { NativeTable } from "../native/table.ts";
import { findingsOf } from "./audit.ts";
import { lastRepair, numbersOf, readHistory, stillHas } from "./changes.ts";
import { tableOdds, type RowWays } from "./draw-odds.ts";
import { endingOdds, type LinkedTables } from "./endings.ts";
import { repairsFor } from "./repairs.ts";

export type Report = ReturnType<typeof auditReport>;

/**
 * All that one table's audit shows, as plain data. It comes back from the worker, so it leaves out
 * the rows' text, which the page has already.
 */
export function auditReport({ table, linked }: { table: NativeTable; linked: LinkedTables }) {
  const odds = tableOdds(table);
  const repairs = repairsFor(table).map((repair) => {
    const drawn = tableOdds(repair.after)?.drawn;
    const keepsOdds = odds && drawn && sameOdds(odds.drawn, drawn);
    return { ...repair, after: numbersOf(repair.after), drawn, keepsOdds };
  });
  const byEnding = endingOdds(table, linked);
  const { endings, nested } = byEnding;
  const liveRows = odds?.drawn.ways.filter(Boolean).length ?? 0;
  const differsFromRows =
    nested || endings.length < liveRows || endings.some(({ deadEnd }) => deadEnd);
  const last = lastRepair(table, readHistory(ownFlags(table.flags).repairs));
  return {
    findings: findingsOf(table),
    odds,
    repairs,
    byEnding: differsFromRows ? byEnding : undefined,
    lastRepair: last,
    isHalfWritten: last && !stillHas(table, last.after) && !stillHas(table, last.before),
  };
}

function sameOdds(a: RowWays, b: RowWays): boolean {
  return a.ways.every((ways, row) => ways * b.total === (b.ways[row] ?? 0n) * a.total);
}
