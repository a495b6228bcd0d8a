import { spanOf } from "../../../dice/scores.ts";
import { covers } from "../../../dice/totals.ts";
import type { Watch } from "../../slow/client.ts";
import { count } from "../../slow/count.ts";
import { readCheckText, type AskedCheck } from "./text.ts";

export type CountedCheck = Awaited<ReturnType<typeof countCheck>>;

/** The span of the totals on which the answer turns, and of `more`. */
export function coveringOf({ condition, bands }: AskedCheck, ...more: (number | undefined)[]) {
  const edges = bands.flatMap(({ low, high }) => [low, high]);
  const totals = [condition?.target, ...edges, ...more].filter(isTotal);
  return totals.length > 0 ? spanOf(totals) : undefined;
}

const isTotal = (value?: number): value is number => Number.isFinite(value);

/** Exploding dice are counted until their tails are rare, and further if a target lies in one. */
export async function countCheck(text: string, watch?: Watch) {
  const check = readCheckText(text);
  const { formula } = check;
  let totals = await count("countTotals", { formula }, watch);
  const listed = [...totals.weights.keys()];
  const covering = coveringOf(check, listed[0], listed.at(-1));
  if (covering && !covers(totals, ...covering)) {
    totals = await count("countTotals", { formula, covering }, watch);
  }
  return { ...check, formula: formula.trim(), totals };
}
