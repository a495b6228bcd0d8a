import { attempt, english, Refusal, type Details, type Note } from "../../refusal.ts";
import { curveOf, spellRanges, type Curve } from "../design/curve.ts";
import type { Range } from "../design/schema.ts";
import { readNativeTable, type NativeTable } from "../native/table.ts";
import { coverageOf } from "./coverage.ts";
import { weightsAgree } from "./weights.ts";

export type FindingCode = "formula" | "gap" | "overlap" | "unreachable" | "weights";

/** In `data`, `ranges` are totals and `rows` are indices into the table's results. */
export interface Finding extends Note {
  readonly code: FindingCode;
  readonly data: Details & { readonly rows?: readonly number[] };
}

/** At most one finding of each kind, and none for a sound table. */
export function auditTable(rollTableData: unknown): Finding[] {
  // A macro may well pass the document itself.
  const { toObject } = (rollTableData ?? {}) as { toObject?: unknown };
  const data: unknown =
    typeof toObject === "function" ? toObject.call(rollTableData) : rollTableData;
  return findingsOf(readNativeTable(data));
}

export function findingsOf({ formula, rows }: Pick<NativeTable, "formula" | "rows">): Finding[] {
  const curve = diceOf(formula);
  if (curve instanceof Refusal) return [finding("formula", { formula, reason: curve.message })];
  const ranges = rows.map(({ range }) => range);
  const { ways, gaps, shared, overlapping } = coverageOf(curve, ranges);
  const unreachable = [...ways.keys()].filter((row) => ways[row] === 0n);
  const weights = rows.map(({ weight }) => weight);
  const about = (some: readonly Range[]) => ({ formula, ranges: some, totals: listed(some) });
  return [
    gaps.length > 0 && finding("gap", about(gaps)),
    shared.length > 0 &&
      finding("overlap", { ...about(shared), rows: [...overlapping].sort((a, b) => a - b) }),
    unreachable.length > 0 &&
      finding("unreachable", {
        ...about(ranges.filter((_, row) => !ways[row])),
        rows: unreachable,
      }),
    !weightsAgree(weights, ways) && finding("weights", { formula }),
  ].filter((found) => found !== false);
}

/** A table's dice, or why we cannot read them. */
export function diceOf(formula: string): Curve | Refusal {
  return formula.trim() ? attempt(() => curveOf(formula)) : new Refusal("auditNoFormula");
}

function finding(code: FindingCode, data: Finding["data"]): Finding {
  return { code, data, message: english(`Audit.Finding.${code}`, data) };
}

const MOST_LISTED = 8;

function listed(ranges: readonly Range[]): string {
  return spellRanges(ranges.slice(0, MOST_LISTED)) + (ranges.length > MOST_LISTED ? ", …" : "");
}
