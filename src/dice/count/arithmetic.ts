import { Refusal } from "../../refusal.ts";
import { placeOf, type OperationTerm, type Place } from "../formula.ts";
import { bitsOf, productWork, requireFewTotals, requireSafeTotal, type Spend } from "../limits.ts";
import { divides, functionOf } from "../operations.ts";
import { progress } from "../progress.ts";
import { addWays, ascending, unsettled, withTails, type Tail, type Totals } from "../totals.ts";

/** The least and the greatest total of some throws, and their ways. */
type Span = readonly [low: number, high: number, ways: bigint];

const PAIR_WORK = 250;

function tailsOf({ above, below }: Totals): Span[] {
  return [
    ...(above ? [[above.edge, Infinity, above.ways] as const] : []),
    ...(below ? [[-Infinity, below.edge, below.ways] as const] : []),
  ];
}

function pointsOf({ weights }: Totals): Span[] {
  return Array.from(weights, ([at, ways]) => [at, at, ways]);
}

/** An operation on two independent rolls, pair of totals by pair. A function ignores `b`. */
export function pairwise(
  name: OperationTerm["name"],
  a: Totals,
  b: Totals,
  place: Place,
  spend: Spend,
): Totals {
  const aTails = tailsOf(a);
  const bTails = tailsOf(b);
  if (divides(name) && b.weights.has(0)) throw new Refusal("formulaDividesByZero", placeOf(place));
  if ((divides(name) && bTails.length > 0) || (name === "%" && aTails.length > 0)) {
    throw unsettled(place);
  }
  const total = a.total * b.total;
  spend((a.weights.size + 2) * (b.weights.size + 2) * (PAIR_WORK + productWork(bitsOf(total))));
  const operate = functionOf(name);
  const weights = new Map<number, bigint>();
  const aboves: Tail[] = [];
  const belows: Tail[] = [];
  const addSpan = ([aLow, aHigh, ways]: Span, [bLow, bHigh, more]: Span) => {
    // An operation has its extremes at the ends of the spans, except that `abs` is least at 0.
    const firsts = aLow < 0 && aHigh > 0 ? [aLow, 0, aHigh] : [aLow, aHigh];
    const corners = firsts
      .flatMap((first) => [operate(first, bLow), operate(first, bHigh)])
      .filter((corner) => !Number.isNaN(corner));
    const low = Math.min(...corners);
    const high = Math.max(...corners);
    if (low === high) addWays(weights, low, ways * more);
    else if (low > -Infinity) aboves.push({ ways: ways * more, edge: low });
    else if (high < Infinity) belows.push({ ways: ways * more, edge: high });
    else throw unsettled(place);
  };
  for (const tail of aTails) for (const other of [...pointsOf(b), ...bTails]) addSpan(tail, other);
  for (const tail of bTails) for (const other of pointsOf(a)) addSpan(other, tail);

  // Totals past a tail's edge will be merged into the tail, so they are all stored at the edge.
  const highest = aboves.reduce((least, { edge }) => Math.min(least, edge), Infinity);
  const lowest = belows.reduce((most, { edge }) => Math.max(most, edge), -Infinity);
  let done = 0;
  for (const [first, ways] of a.weights) {
    for (const [second, more] of b.weights) {
      const at = operate(first, second);
      addWays(weights, at >= highest ? highest : Math.max(lowest, at), ways * more);
    }
    requireFewTotals(weights.size);
    progress(++done / a.weights.size);
  }
  for (const at of weights.keys()) requireSafeTotal(at);
  return withTails(ascending(weights), total, aboves, belows);
}
