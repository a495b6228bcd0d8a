import { comparisonChance } from "../../dice/check.ts";
import type { Condition } from "../../dice/formula.ts";
import type { Check } from "../../systems/check.ts";
import { conditionInWords } from "../calculator/check/bands.ts";
import { curveView } from "../calculator/check/curve.ts";
import { number } from "../numbers.ts";
import { say } from "../words.ts";
import { figureRows } from "./opened.ts";
import type { LinePart } from "./roll.ts";

export interface ReadoutCheck extends Check {
  /** A later roll has taken this one's place. */
  readonly superseded?: boolean;
}

export function checkLine({ totals, rolled = 0, odds, superseded }: ReadoutCheck) {
  const lead = say("Readout.Check.Before");
  if (!odds) {
    const chance = comparisonChance(totals, ">=", rolled);
    return { lead, parts: [{ name: "orMore", chance, data: { total: number(rolled) } }] };
  }
  const parts: LinePart[] = [...odds.results];
  if (!odds.pushable || superseded) return { lead, parts };
  if (odds.warning) parts.push({ warning: odds.warning });
  else if (odds.price) parts.push(say(`Price.${odds.price}`));
  return { lead: say("Readout.Push"), parts };
}

export function openedCheck(check: ReadoutCheck, words: boolean) {
  const { totals, rolled = 0, odds, superseded } = check;
  const exact = figureRows([...checkLine(check).parts, ...(odds?.more ?? [])], words);
  const marked: Condition = odds?.succeeding ?? { comparison: ">=", target: rolled };
  const target = conditionInWords(marked);
  const notes = odds?.pushable && !superseded ? [say("Readout.Check.SameDice")] : [];
  // A curve would give the numbers away.
  if (words) return { exact, notes };
  const curveLabel = say(`Readout.Check.${odds ? "CurveToSucceed" : "Curve"}`, { target });
  return { exact, notes, curve: curveView(totals, marked), curveLabel };
}
