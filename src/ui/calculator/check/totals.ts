import { covers, type Totals } from "../../../dice/totals.ts";
import type { Watch } from "../../slow/client.ts";
import { count } from "../../slow/count.ts";
import { readCheckText, type AskedCheck } from "./text.ts";

/** A check with its totals, which cover its target and its bands. */
export interface CountedCheck extends AskedCheck {
  readonly totals: Totals;
}

/** The totals on which the answer turns. */
export function targetsOf({ condition, bands }: AskedCheck): number[] {
  const edges = bands.flatMap(({ low, high }) => [low, high]).filter(Number.isFinite);
  return condition ? [condition.target, ...edges] : edges;
}

export function spanOf(totals: readonly number[]): [number, number] {
  return [Math.min(...totals), Math.max(...totals)];
}

/** Exploding dice are counted until their tails are rare, and further if a target lies in one. */
export async function countCheck(text: string, watch?: Watch): Promise<CountedCheck> {
  const check = readCheckText(text);
  const { formula } = check;
  const targets = targetsOf(check);
  let totals = await count("countTotals", { formula }, watch);
  if (!targets.every((target) => covers(totals, target))) {
    const listed = [...totals.weights.keys()];
    const covering = spanOf([...targets, ...listed.slice(0, 1), ...listed.slice(-1)]);
    totals = await count("countTotals", { formula, covering }, watch);
  }
  return { ...check, formula: formula.trim(), totals };
}
