import { sumOf } from "../../dice/polynomial.ts";
import type { Row } from "../draw/layout.ts";
import { Lookup } from "../draw/lookup.ts";
import { withFormula } from "../native/table.ts";
import type { Rows } from "./audit.ts";

/** By row, out of `total`. Left unreduced, because a long table shows only a page of them. */
export interface RowWays {
  readonly ways: readonly bigint[];
  readonly total: bigint;
}

/** A blank ending for every row: the odds need no text, and reading a row's HTML is slow. */
const next = { text: "", outcomes: [], chosen: [] };

/** Null if we cannot read the formula. */
export function tableOdds(table: Rows) {
  const { formula, rows: dealt } = withFormula(table);
  const rows = dealt.map(({ range, drawn }) => ({ range, drawn, next }));
  const lookup = new Lookup({ name: "", formula, rows });
  const { curve } = lookup;
  if (!curve && table.formula.trim()) return null;
  // Weights may add up to a larger die than a formula can have.
  const width = ({ range: [low, high] }: Row) => BigInt(high - low + 1);
  const ways = rows.map((row) => (curve ? lookup.waysOf([row]) : width(row)));
  const left = ways.map((each, index) => (rows[index]?.drawn ? 0n : each));
  return {
    /** That one throw of the dice lands on the row. */
    thrown: { ways, total: curve?.ways ?? sumOf(ways) },
    /** That the next draw gives it: Foundry throws again after a gap or a row marked as drawn. */
    drawn: { ways: left, total: (curve ? lookup.waysToARow : sumOf(left)) || 1n },
  };
}
