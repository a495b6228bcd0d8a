import { spellFormula } from "../../dice/spelling.ts";
import { attempt, Refusal, refusalIn } from "../../refusal.ts";
import { cached } from "../../tables/cached.ts";
import { Curve, isRemembered, rememberCurve, rememberRefusal } from "../../tables/design/curve.ts";
import { withCarried } from "../../tables/design/outcomes.ts";
import type { Design } from "../../tables/design/schema.ts";
import { count } from "./count.ts";
import { JOBS } from "./jobs.ts";

/** A table is often asked for several times at once. */
const underWay = new Map<string, Promise<void>>();

export function isUncounted(formula: string): boolean {
  return !isRemembered(formula) && !JOBS.countTotals.isQuick({ formula });
}

/**
 * `layOut` cannot wait, so wherever dice enter, from a store or from the user, the lengthy ones are
 * counted first. `curveOf` then answers, or refuses, at once.
 */
export async function countCurves(formulas: readonly string[]): Promise<void> {
  for (const formula of new Set(formulas)) {
    if (!underWay.has(formula) && !isUncounted(formula)) continue;
    await cached(underWay, formula, () =>
      countCurve(formula).finally(() => underWay.delete(formula)),
    );
  }
}

export function formulasOf(design: Design | undefined): string[] {
  return design ? withCarried(design).map(({ formula }) => formula) : [];
}

async function countCurve(formula: string): Promise<void> {
  const totals = await count("countTotals", { formula }).catch(refusalIn);
  // A table made elsewhere is audited as it is written, and rolled as we spell it.
  const spelled = attempt(() => spellFormula(formula));
  for (const each of new Set([formula, spelled instanceof Refusal ? formula : spelled])) {
    if (totals instanceof Refusal) rememberRefusal(each, totals);
    else rememberCurve(new Curve(each, totals));
  }
}
