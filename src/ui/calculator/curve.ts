import { chanceOf } from "../../dice/chance.ts";
import type { Distribution } from "../../dice/distribution.ts";
import { meets, type Condition } from "../../dice/formula.ts";
import { gcd } from "../../dice/ratio.ts";
import { number, percent } from "../numbers.ts";
import { say } from "../words.ts";

const MOST_BARS = 60;
const MOST_LABELS = 7;
/** Up to this many bars, each has room for its own label. */
const FEW_BARS = 16;
/** A long curve leaves out each tail that is rarer than one roll in this many. */
const RAREST_TAIL = 20_000n;

type Total = readonly [total: number, ways: bigint];

interface Bin {
  readonly from: number;
  readonly to: number;
  /** How many totals it spans. The outermost bins may span fewer than the others. */
  readonly span: number;
  ways: bigint;
}

export function curveView({ weights, total }: Distribution, condition: Condition | null) {
  const totals = weights.size > MOST_BARS ? withoutTails([...weights], total) : [...weights];
  const bins = binned(totals, condition);
  const density = (bin: Bin) => Number((bin.ways << 40n) / total) / bin.span;
  const tallest = Math.max(...bins.map(density));
  const marked = condition ? markedBin(bins, condition) : -1;
  const every = bins.length <= FEW_BARS ? 1 : Math.ceil(bins.length / MOST_LABELS);
  return {
    grouped: bins.some((bin) => bin.span > 1),
    trimmed: totals.length < weights.size,
    bars: bins.map((bin, index) => ({
      totals:
        bin.span > 1
          ? say("Calculator.Check.Span", { from: number(bin.from), to: number(bin.to) })
          : number(bin.from),
      percent: percent(chanceOf(bin.ways, total)),
      height: ((100 * density(bin)) / tallest).toFixed(1),
      possible: bin.ways > 0n,
      meets: holds(bin, condition),
      label: (index - Math.max(marked, 0)) % every === 0 ? number(labelOf(bin, condition)) : "",
      marked: index === marked,
    })),
  };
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

function withoutTails(totals: readonly Total[], all: bigint): Total[] {
  let below = 0n;
  return totals.filter(([, ways]) => {
    const fromHereUp = all - below;
    below += ways;
    return below * RAREST_TAIL >= all && fromHereUp * RAREST_TAIL >= all;
  });
}

/** Bins of equal width, with an edge at the target, so that none is part success, part failure. */
function binned(totals: readonly Total[], condition: Condition | null): Bin[] {
  const lowest = totals[0]?.[0] ?? 0;
  // 2d6*10 moves in steps of ten, and the nine totals between are no gap in its curve.
  const step = Number(totals.reduce((common, [at]) => gcd(common, BigInt(at - lowest)), 0n)) || 1;
  const last = ((totals.at(-1)?.[0] ?? 0) - lowest) / step;
  const width = Math.ceil((last + 1) / MOST_BARS);
  const edge = condition ? Math.ceil((firstAboveEdge(condition) - lowest) / step) : 0;
  const lead = (width - (edge % width)) % width;
  const bins = Array.from({ length: Math.floor((last + lead) / width) + 1 }, (_, index): Bin => {
    const from = Math.max(0, index * width - lead);
    const to = Math.min(last, (index + 1) * width - lead - 1);
    return { from: lowest + from * step, to: lowest + to * step, span: to - from + 1, ways: 0n };
  });
  for (const [at, ways] of totals) {
    const bin = bins[Math.floor(((at - lowest) / step + lead) / width)];
    if (bin) bin.ways += ways;
  }
  return bins;
}

function firstAboveEdge({ comparison, target }: Condition): number {
  return comparison === ">" || comparison === "<=" ? target + 1 : target;
}
