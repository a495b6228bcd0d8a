import { chanceOf, isPossible } from "../../../dice/chance.ts";
import { meets, type Condition } from "../../../dice/formula.ts";
import { gcd } from "../../../dice/ratio.ts";
import { waysBeyond, type Totals } from "../../../dice/totals.ts";
import { range } from "../../../tables/range.ts";
import { number, percent } from "../../numbers.ts";
import { rangeInWords } from "./bands.ts";

const MOST_BARS = 60;
const MOST_LABELS = 7;
/** Up to this many bars, each has room for its own label. */
const FEW_BARS = 16;
/** A long curve leaves out each tail that is rarer than one roll in this many. */
const RAREST_TAIL = 20_000n;
/** Exploding dice thin out so slowly that most of such a curve would be flat. */
const RAREST_EXPLOSION = 500n;

/** The totals that one bar stands for. */
interface Bin {
  readonly from: number;
  readonly to: number;
  /** How many totals it spans. The outermost bins may span fewer than the others. */
  readonly span: number;
}

export function curveView(totals: Totals, condition: Condition | null) {
  const drawn = drawnTotals(totals);
  const bins = binsOf(drawn, condition, MOST_BARS);
  const bars = waysIn(bins, totals).map((bin) => {
    const chance = chanceOf(bin.exactly, totals.total);
    return { ...bin, chance, density: chance.value / bin.span, meets: holds(bin, condition) };
  });
  const tallest = Math.max(...bars.map(({ density }) => density));
  const rollsUnder = condition?.comparison.startsWith("<");
  // The bar that only just succeeds.
  const marked = condition && bars.filter(({ meets }) => meets).at(rollsUnder ? -1 : 0);
  const firstLabel = marked ? bars.indexOf(marked) : 0;
  const every = labelEvery(bins.length);
  return {
    grouped: bins.some(({ span }) => span > 1),
    trimmed: drawn.length < totals.weights.size || waysBeyond(totals) > 0n,
    bars: bars.map((bar, index) => ({
      totals: rangeInWords(bar.from, bar.to),
      percent: percent(bar.chance),
      height: barLength(bar.density, tallest),
      possible: isPossible(bar.chance),
      meets: bar.meets,
      label: (index - firstLabel) % every === 0 ? number(rollsUnder ? bar.to : bar.from) : "",
      marked: bar === marked,
    })),
  };
}

/** As a percentage for a style. */
export function barLength(value: number, longest = 1): string {
  return ((100 * value) / longest).toFixed(1);
}

export function labelEvery(bars: number): number {
  return bars <= FEW_BARS ? 1 : Math.ceil(bars / MOST_LABELS);
}

/** Each bin with its ways, by each measure. It takes one pass through the totals, which may be many. */
export function waysIn(bins: readonly Bin[], { weights, total, below }: Totals) {
  const totals = [...weights];
  let next = 0;
  let passed = below?.ways ?? 0n;
  const waysBelow = (limit: number) => {
    for (let entry; (entry = totals[next]) && entry[0] < limit; next++) passed += entry[1];
    return passed;
  };
  return bins.map((bin) => {
    const before = waysBelow(bin.from);
    const atMost = waysBelow(bin.to + 1);
    return { ...bin, exactly: atMost - before, atLeast: total - before, atMost };
  });
}

function holds(bin: Bin, condition: Condition | null): boolean {
  if (condition?.comparison !== "=") return !condition || meets(bin.from, condition);
  return bin.from <= condition.target && condition.target <= bin.to;
}

/** In ascending order, without the tails that are too rare to see. */
export function drawnTotals(totals: Totals): number[] {
  const { weights, total } = totals;
  if (weights.size <= MOST_BARS && waysBeyond(totals) === 0n) return [...weights.keys()];
  const low = totals.below ? RAREST_EXPLOSION : RAREST_TAIL;
  const high = totals.above ? RAREST_EXPLOSION : RAREST_TAIL;
  let below = totals.below?.ways ?? 0n;
  return [...weights].flatMap(([at, ways]) => {
    const fromHereUp = total - below;
    below += ways;
    return below * low >= total && fromHereUp * high >= total ? at : [];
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
  return range(0, Math.floor((last + lead) / width)).map((index) => {
    const from = Math.max(0, index * width - lead);
    const to = Math.min(last, (index + 1) * width - lead - 1);
    return { from: lowest + from * step, to: lowest + to * step, span: to - from + 1 };
  });
}

function firstAboveEdge({ comparison, target }: Condition): number {
  return comparison === ">" || comparison === "<=" ? target + 1 : target;
}
