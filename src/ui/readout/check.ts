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

export function checkLine({ totals, rolled, odds, superseded }: ReadoutCheck, isOpen = true) {
  const lead = say("Readout.Check.Before");
  if (!odds) {
    // Beside a total, this chance would be taken for that of success.
    if (!isOpen || rolled === undefined) return { lead: say("Readout.Check.Closed"), parts: [] };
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
  const { totals, rolled, odds, superseded } = check;
  const exact = figureRows([...checkLine(check).parts, ...(odds?.more ?? [])], words);
  const reached: Condition | null =
    rolled === undefined ? null : { comparison: ">=", target: rolled };
  const marked = odds?.succeeding ?? reached;
  const notes = odds?.pushable && !superseded ? [say("Readout.Check.SameDice")] : [];
  // A curve would give the numbers away.
  if (words) return { exact, notes };
  const curveLabel = marked
    ? say(`Readout.Check.${odds ? "CurveToSucceed" : "Curve"}`, {
        target: conditionInWords(marked),
      })
    : say("Readout.Check.Totals");
  return { exact, notes, curve: curveView(totals, marked), curveLabel };
}
