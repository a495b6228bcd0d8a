import { Refusal } from "../refusal.ts";
import { chanceOf, type Chance } from "./chance.ts";
import { distribution, type Distribution } from "./distribution.ts";
import { meets, type Comparison, type Condition } from "./formula.ts";
import { readSum } from "./parse.ts";
import { Scanner } from "./scanner.ts";

export type { Comparison };

export interface Check extends Condition {
  /** As typed, without the comparison. */
  readonly formula: string;
}

/** Refuses with `checkWithoutTarget` when the text is a sound formula and no more. */
export function parseCheck(text: string): Check {
  const scanner = new Scanner(text);
  readSum(scanner, true);
  const formula = text.slice(0, scanner.next).trim();
  if (scanner.done) throw new Refusal("checkWithoutTarget", { formula });
  const comparison = scanner.comparison();
  if (!comparison) throw scanner.unexpected();
  const start = scanner.next;
  const { terms, constant } = readSum(scanner, false);
  if (terms.length > 0) throw scanner.refuseSince("checkTargetHasDice", start);
  scanner.requireEnd();
  return { formula, comparison, target: constant };
}

export function checkChance(check: string): Chance {
  const { formula, comparison, target } = parseCheck(check);
  // The leading spaces go back in, so that a refusal's position fits the text as typed.
  const asTyped = check.slice(0, check.indexOf(formula) + formula.length);
  return comparisonChance(distribution(asTyped), comparison, target);
}

export function comparisonChance(
  { weights, total }: Distribution,
  comparison: Comparison,
  target: number,
): Chance {
  const condition = { comparison, target };
  let ways = 0n;
  for (const [value, weight] of weights) if (meets(value, condition)) ways += weight;
  return chanceOf(ways, total);
}
