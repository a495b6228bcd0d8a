import { comparisonChance } from "../../dice/check.ts";
import type { Condition } from "../../dice/formula.ts";
import type { Check } from "../../systems/check.ts";
import { curveView } from "../calculator/check/curve.ts";
import { conditionInWords } from "../calculator/check/totals.ts";
import { number } from "../numbers.ts";
import { render } from "../templates.ts";
import { say } from "../words.ts";
import { drawLine, figureRows, mountFrame } from "./frame.ts";
import type { LinePart } from "./roll.ts";

export interface ReadoutCheck extends Check {
  /** A later roll has taken this one's place. */
  readonly superseded?: boolean;
}

interface CheckOptions {
  readonly words: boolean;
  readonly open?: boolean;
  readonly onToggle: (open: boolean) => void;
}

/** Adds a check's readout as the last child of `parent`, in place of any that it has. */
export function mountCheck(
  parent: Element,
  check: ReadoutCheck,
  { words, open = false, onToggle }: CheckOptions,
): HTMLElement {
  const line = checkLine(check);
  const drawOpened = () => {
    if (root.childElementCount > 1) return;
    root.insertAdjacentHTML("beforeend", render("readout/figures", openedCheck(check, words)));
  };
  const root = mountFrame(parent, open, (opened) => {
    drawOpened();
    onToggle(opened);
  });
  root.classList.add("zo-readout-check");
  drawLine(root, line, words);
  if (open) drawOpened();
  return root;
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
  const figures = [...checkLine(check).parts, ...(odds?.more ?? [])];
  const notes = odds?.pushable && !superseded ? [say("Readout.Check.SameDice")] : [];
  // A curve would give the numbers away.
  if (words) return { exact: figureRows(figures, true), notes };
  const marked: Condition = odds?.succeeding ?? { comparison: ">=", target: rolled };
  const target = conditionInWords(marked);
  return {
    exact: figureRows(figures, false),
    curve: curveView(totals, marked),
    curveLabel: odds
      ? say("Readout.Check.CurveToSucceed", { target })
      : say("Readout.Check.Curve", { target }),
    notes,
  };
}
