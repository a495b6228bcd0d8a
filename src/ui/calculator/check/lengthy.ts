import { isCountedWithin, QUICK, type Request } from "../../../dice/distribution.ts";
import { parseFormula } from "../../../dice/parse.ts";
import { attempt } from "../../../refusal.ts";

/** Whether counting takes more than `work`. A formula that will be refused is refused at once. */
export function isLengthyFormula(
  formula: string,
  work = QUICK,
  covering?: Request["covering"],
): boolean {
  return attempt(() => isCountedWithin(work, parseFormula(formula), covering)) === false;
}

/** A journal or a chat log waits for its lines, so none may take more than a quarter of a second. */
const MOST_WORK_IN_LINE = 2.5e8;

export function isLengthyInLine({ formula, covering }: Request): boolean {
  return isLengthyFormula(formula, MOST_WORK_IN_LINE, covering);
}
