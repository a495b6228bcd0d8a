import { chanceOf, type Chance } from "../../dice/chance.ts";
import { countTotals, possibleTotals, RARE } from "../../dice/distribution.ts";
import { endsOf, type Totals } from "../../dice/totals.ts";
import type { Refusal } from "../../refusal.ts";
import type { Range } from "./schema.ts";

/** Two visible dice, read as tens and units. */
export const D66 = "1d6*10+1d6";

/** The dice as a table's header names them. */
export function diceName(formula: string): string {
  return formula === D66 ? "d66" : formula;
}

type Counted = ReturnType<typeof count>;

/**
 * Exploding dice have no last total, so the first that is passed less than once in a billion
 * throws stands for itself and all beyond it. A last row of "7+" so gets its exact chance.
 */
function count(formula: string, counted = countTotals({ formula })) {
  const { weights, total, below, above } = counted;
  const [first, last] = endsOf(counted);
  const all = [
    ...(below ? [[first, below.ways] as const] : []),
    ...weights,
    ...(above ? [[last, above.ways] as const] : []),
  ];
  let sum = 0n;
  const upTo = all.map(([, ways]) => (sum += ways));
  const from = below ? countWhile(upTo, (ways) => ways * RARE <= total) : 0;
  const to = above ? countWhile(upTo, (ways) => (total - ways) * RARE > total) : all.length - 1;
  return {
    totals: all.slice(from, to + 1).map(([at]) => at),
    /** By index of a total, the ways of all lower ones. The last entry has all the ways. */
    waysBefore: [0n, ...upTo.slice(from, to), total],
    endless: { below: !!below, above: !!above },
  };
}

/**
 * A formula's totals, arranged so that a table of any length can ask about its ranges quickly.
 * Their ways are counted only when somebody asks for them.
 */
export class Curve {
  /** The totals that can come up, in ascending order. */
  readonly totals: readonly number[];
  /** Whether the first total, or the last, also stands for all beyond it. */
  readonly endless: Counted["endless"];
  #counted?: Counted;

  constructor(
    readonly formula: string,
    counted?: Totals,
  ) {
    this.#counted = counted && count(formula, counted);
    this.totals =
      this.#counted?.totals ?? possibleTotals(formula) ?? (this.#counted = count(formula)).totals;
    this.endless = this.#counted?.endless ?? { below: false, above: false };
  }

  get #waysBefore(): readonly bigint[] {
    return (this.#counted ??= count(this.formula)).waysBefore;
  }

  get lowest(): number {
    return this.totals[0] ?? 0;
  }

  get highest(): number {
    return this.totals.at(-1) ?? 0;
  }

  get isCounted(): boolean {
    return this.#counted !== undefined;
  }

  /** All equally likely ways for the dice to fall. */
  get ways(): bigint {
    return this.#waysBefore.at(-1) ?? 1n;
  }

  /** The total that stands for a thrown one. */
  listed(total: number): number {
    if (this.endless.below && total < this.lowest) return this.lowest;
    return this.endless.above && total > this.highest ? this.highest : total;
  }

  totalsIn(ranges: readonly Range[]): number[] {
    return ranges
      .flatMap(([low, high]) => this.totals.slice(this.countBelow(low), this.countBelow(high + 1)))
      .sort((a, b) => a - b);
  }

  /** Counts no ways. */
  hasTotalIn([low, high]: Range): boolean {
    return this.countBelow(low) < this.countBelow(high + 1);
  }

  waysIn(ranges: readonly Range[]): bigint {
    const upTo = (total: number) => this.#waysBefore[this.countBelow(total)] ?? 0n;
    return ranges.reduce((sum, [low, high]) => sum + upTo(high + 1) - upTo(low), 0n);
  }

  waysAt(total: number): bigint {
    return this.waysIn([[total, total]]);
  }

  chanceIn(ranges: readonly Range[]): Chance {
    return chanceOf(this.waysIn(ranges), this.ways);
  }

  /** The fewest ranges that hold these totals and no other: on d66, 16 and 21 are neighbours. */
  rangesOf(totals: readonly number[]): Range[] {
    const ranges: [number, number][] = [];
    for (const total of totals.toSorted((a, b) => a - b)) {
      const last = ranges.at(-1);
      if (last && this.countBelow(last[1] + 1) >= this.countBelow(total)) last[1] = total;
      else ranges.push([total, total]);
    }
    return ranges;
  }

  /** As `spellRanges`, but "15+" where the last total stands for all above it too. */
  spell(ranges: readonly Range[]): string {
    const isOpen = ([, high]: Range) => this.endless.above && high >= this.highest;
    return ranges
      .map((range) => (isOpen(range) ? `${range[0]}+` : spellRanges([range])))
      .join(", ");
  }

  /** How many of the totals are lower, which is this one's index if it can come up. */
  countBelow(total: number): number {
    return countWhile(this.totals, (other) => other < total);
  }
}

/** How many leading items pass, in a list where those that pass all come first. */
export function countWhile<Item>(items: readonly Item[], passes: (item: Item) => boolean): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(items[middle] as Item)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Counted in totals, so that many small dice do not push out one curve that was slow to make. */
const CACHE_SIZE = 100_000;
const LEAST_COST = 200;
const recent = new Map<string, Curve>();
let kept = 0;
/** Dice that the worker gave up on, which would take as long again to refuse. */
const refused = new Map<string, Refusal>();

/** The builder asks for the same few curves at every keystroke. */
export function curveOf(formula: string): Curve {
  const refusal = refused.get(formula);
  if (refusal) throw refusal;
  return rememberCurve(recent.get(formula) ?? new Curve(formula));
}

/** Whether its ways, or its refusal, can be had without a count. */
export function isRemembered(formula: string): boolean {
  return refused.has(formula) || recent.get(formula)?.isCounted === true;
}

export function rememberRefusal(formula: string, refusal: Refusal): void {
  refused.set(formula, refusal);
}

/** Also for a curve whose ways were counted in the worker. */
export function rememberCurve(curve: Curve): Curve {
  const { formula } = curve;
  const known = recent.delete(formula);
  recent.set(formula, curve);
  if (!known) kept += LEAST_COST + curve.totals.length;
  for (const [oldest, { totals }] of recent) {
    if (kept <= CACHE_SIZE || oldest === formula) break;
    recent.delete(oldest);
    kept -= LEAST_COST + totals.length;
  }
  return curve;
}

/** What is left of `ranges` once the totals of the second are taken out. */
export function without(ranges: readonly Range[], [from, to]: Range): readonly Range[] {
  if (ranges.every(([low, high]) => high < from || low > to)) return ranges;
  return ranges
    .flatMap(([low, high]): Range[] => [
      [low, Math.min(high, from - 1)],
      [Math.max(low, to + 1), high],
    ])
    .filter(([low, high]) => low <= high);
}

/** "2, 12" or "6–8". */
export function spellRanges(ranges: readonly Range[]): string {
  return ranges.map(([low, high]) => (low === high ? `${low}` : `${low}–${high}`)).join(", ");
}
