import { chanceOf } from "../../../dice/chance.ts";
import { meets, type Condition } from "../../../dice/formula.ts";
import { gcd } from "../../../dice/ratio.ts";
import { waysBeyond, type Totals } from "../../../dice/totals.ts";
import { number, percent } from "../../numbers.ts";
import { say } from "../../words.ts";

const MOST_BARS = 60;
const MOST_LABELS = 7;
/** Up to this many bars, each has room for its own label. */
const FEW_BARS = 16;
/** A long curve leaves out each tail that is rarer than one roll in this many. */
const RAREST_TAIL = 20_000n;
/** Exploding dice thin out so slowly that most of such a curve would be flat. */
const RAREST_EXPLOSION = 500n;

type Total = readonly [total: number, ways: bigint];

export interface Bin {
  readonly from: number;
  readonly to: number;
  /** How many totals it spans. The outermost bins may span fewer than the others. */
  readonly span: number;
  ways: bigint;
}

export function curveView(all: Totals, condition: Condition | null) {
  const { weights, total } = all;
  const totals = drawnTotals(all);
  const bins = binsOf(
    totals.map(([at]) => at),
    condition,
    MOST_BARS,
  );
  let next = 0;
  for (const bin of bins) {
    for (let entry; (entry = totals[next]) && entry[0] <= bin.to; next++) bin.ways += entry[1];
  }
  const density = (bin: Bin) => Number((bin.ways << 40n) / total) / bin.span;
  const tallest = Math.max(...bins.map(density));
  const marked = condition ? markedBin(bins, condition) : -1;
  const every = labelEvery(bins.length);
  return {
    grouped: bins.some((bin) => bin.span > 1),
    trimmed: totals.length < weights.size || waysBeyond(all) > 0n,
    bars: bins.map((bin, index) => ({
      totals: spanInWords(bin),
      percent: percent(chanceOf(bin.ways, total)),
      height: ((100 * density(bin)) / tallest).toFixed(1),
      possible: bin.ways > 0n,
      meets: holds(bin, condition),
      label: (index - Math.max(marked, 0)) % every === 0 ? number(labelOf(bin, condition)) : "",
      marked: index === marked,
    })),
  };
}

export function labelEvery(bars: number): number {
  return bars <= FEW_BARS ? 1 : Math.ceil(bars / MOST_LABELS);
}

export function spanInWords({ from, to }: Bin): string {
  return from === to
    ? number(from)
    : say("Calculator.Check.Span", { from: number(from), to: number(to) });
}

const isRollUnder = (condition: Condition | null) => condition?.comparison.startsWith("<") === true;
const labelOf = (bin: Bin, condition: Condition | null) =>
  isRollUnder(condition) ? bin.to : bin.from;

function holds(bin: Bin, condition: Condition | null): boolean {
  if (condition?.comparison !== "=") return !condition || meets(bin.from, condition);
  return bin.from <= condition.target && condition.target <= bin.to;
}

/** The bin that only just succeeds. */
function markedBin(bins: readonly Bin[], condition: Condition): number {
  const succeeds = (bin: Bin) => holds(bin, condition);
  return isRollUnder(condition) ? bins.findLastIndex(succeeds) : bins.findIndex(succeeds);
}

export function drawnTotals(totals: Totals): Total[] {
  const { weights, total } = totals;
  const endless = waysBeyond(totals) > 0n;
  if (weights.size <= MOST_BARS && !endless) return [...weights];
  const rarest = (tail: unknown) => (tail ? RAREST_EXPLOSION : RAREST_TAIL);
  const low = rarest(totals.below);
  const high = rarest(totals.above);
  let below = totals.below?.ways ?? 0n;
  return [...weights].filter(([, ways]) => {
    const fromHereUp = total - below;
    below += ways;
    return below * low >= total && fromHereUp * high >= total;
  });
}

/** Bins of equal width, with an edge at the target, so that none is part success, part failure. */
export function binsOf(
  totals: readonly number[],
  condition: Condition | null,
  most: number,
): Bin[] {
  const lowest = totals[0] ?? 0;
  // 2d6*10 moves in steps of ten, and the nine totals between are no gap in its curve.
  const step = Number(totals.reduce((common, at) => gcd(common, BigInt(at - lowest)), 0n)) || 1;
  const last = ((totals.at(-1) ?? 0) - lowest) / step;
  const width = Math.ceil((last + 1) / most);
  const edge = condition ? Math.ceil((firstAboveEdge(condition) - lowest) / step) : 0;
  const lead = (width - (edge % width)) % width;
  return Array.from({ length: Math.floor((last + lead) / width) + 1 }, (_, index): Bin => {
    const from = Math.max(0, index * width - lead);
    const to = Math.min(last, (index + 1) * width - lead - 1);
    return { from: lowest + from * step, to: lowest + to * step, span: to - from + 1, ways: 0n };
  });
}

function firstAboveEdge({ comparison, target }: Condition): number {
  return comparison === ">" || comparison === "<=" ? target + 1 : target;
}
