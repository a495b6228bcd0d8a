import { Refusal } from "../refusal.ts";
import { chanceOf, type Chance } from "./chance.ts";
import { totalsOfParsed } from "./distribution.ts";
import type { Comparison, Condition, Formula } from "./formula.ts";
import { readSum } from "./parse.ts";
import { Scanner } from "./scanner.ts";
import { waysMeeting, type Totals } from "./totals.ts";

export type { Comparison };

/** `1d8x>=4` explodes on 4 or more. This gives the check that was probably meant: `1d8x >= 4`. */
export function checkMeant(formula: string): string | undefined {
  const [, dice, comparison, target] = /^(.*xo?)([<>=≥≤]+)\s*(\d+)$/is.exec(formula) ?? [];
  return target && `${dice ?? ""} ${comparison ?? ""} ${target}`;
}

/** A formula, and its target if it has one. `mayEndInTarget` reads `2d6r1>=7` as having one. */
export function readCheck(
  text: string,
  mayEndInTarget = true,
): {
  formula: string;
  parsed: Formula;
  condition: Condition | null;
} {
  const scanner = new Scanner(text);
  const parsed = readSum(scanner, mayEndInTarget);
  const formula = text.slice(0, scanner.next).trim();
  if (scanner.done) return { formula, parsed, condition: null };
  const comparison = scanner.comparison();
  if (!comparison) throw scanner.unexpected();
  const start = scanner.next;
  const { terms, constant: target } = readSum(scanner, false);
  if (terms.length > 0) throw scanner.refuseSince("checkTargetHasDice", start);
  if (!Number.isInteger(target)) throw scanner.refuseSince("formulaNotWhole", start);
  scanner.requireEnd();
  return { formula, parsed, condition: { comparison, target } };
}

export function withoutTarget(formula: string): Refusal {
  const meant = checkMeant(formula);
  return meant
    ? new Refusal("checkTargetExplodes", { formula, meant })
    : new Refusal("checkWithoutTarget", { formula });
}

/** As `readCheck`, but refuses a formula without a target. */
export function parseCheck(text: string) {
  const { formula, parsed, condition } = readCheck(text);
  if (!condition) throw withoutTarget(formula);
  return { formula, parsed, ...condition };
}

export function checkChance(check: string): Chance {
  const { parsed, comparison, target } = parseCheck(check);
  return comparisonChance(totalsOfParsed(parsed, [target, target]), comparison, target);
}

/** The totals of exploding dice must cover the target. */
export function comparisonChance(totals: Totals, comparison: Comparison, target: number): Chance {
  return chanceOf(waysMeeting(totals, { comparison, target }), totals.total);
}
