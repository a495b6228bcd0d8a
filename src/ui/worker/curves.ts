import { spellFormula } from "../../dice/spelling.ts";
import { attempt, Refusal } from "../../refusal.ts";
import { cached } from "../../tables/cached.ts";
import { withCarried } from "../../tables/design/outcomes.ts";
import type { Design } from "../../tables/design/schema.ts";
import { Curve, isRemembered, rememberCurve, rememberRefusal } from "../../tables/design/curve.ts";
import { isLengthyFormula } from "../calculator/check/lengthy.ts";
import { totalsOf } from "../calculator/check/totals.ts";
import { whenCounted } from "./counts.ts";

/** A table is often asked for several times at once. */
const underWay = new Map<string, Promise<void>>();

export function isUncounted(formula: string): boolean {
  return !isRemembered(formula) && isLengthyFormula(formula);
}

/** Has the worker count the lengthy ones, so that `curveOf` then answers, or refuses, at once. */
export async function countCurves(formulas: readonly string[]): Promise<void> {
  for (const formula of new Set(formulas)) {
    if (!underWay.has(formula) && !isUncounted(formula)) continue;
    await cached(underWay, formula, () => count(formula).finally(() => underWay.delete(formula)));
  }
}

export function formulasOf(design: Design | undefined): string[] {
  return design ? withCarried(design).map(({ formula }) => formula) : [];
}

async function count(formula: string): Promise<void> {
  const totals = await whenCounted(() => attempt(() => totalsOf(formula)));
  // A table made elsewhere is audited as it is written, and rolled as we spell it.
  const spelled = attempt(() => spellFormula(formula));
  for (const each of new Set([formula, spelled instanceof Refusal ? formula : spelled])) {
    if (totals instanceof Refusal) rememberRefusal(each, totals);
    else rememberCurve(new Curve(each, totals));
  }
}
