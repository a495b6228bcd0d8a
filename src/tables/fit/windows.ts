// A fit deals the totals of the dice to the outcomes, as cards are dealt to players. The weight of a
// total is its ways, and a deal's miss is how far its worst outcome is from what was asked.

/** How many ways of the dice an outcome may get without missing its target by too much. */
export interface Window {
  readonly least: number;
  readonly most: number;
}

/** For each outcome, the positions of its totals among all totals. */
export type Hands = readonly (readonly number[])[];

export function sum(numbers: readonly number[]): number {
  return numbers.reduce((a, b) => a + b, 0);
}

export function waysOf(hand: readonly number[], weights: readonly number[]): number {
  return hand.reduce((ways, index) => ways + (weights[index] ?? 0), 0);
}

/** What was asked, in units so fine that both a target and one way of the dice are whole. */
export class Targets {
  constructor(
    readonly wanted: readonly bigint[],
    readonly unitsPerWay: bigint,
    readonly weights: readonly number[],
  ) {}

  /** Each target in ways, near enough to order and to break ties by. */
  get ways(): number[] {
    return this.wanted.map((units) => Number((units << 20n) / this.unitsPerWay) / 2 ** 20);
  }

  largestMiss(hands: Hands): bigint {
    return this.wanted.reduce((largest, units, i) => {
      const off = BigInt(waysOf(hands[i] ?? [], this.weights)) * this.unitsPerWay - units;
      const miss = off < 0n ? -off : off;
      return miss > largest ? miss : largest;
    }, 0n);
  }

  windows(miss: bigint): Window[] {
    return this.wanted.map((units) => ({
      least: units > miss ? Number((units - miss - 1n) / this.unitsPerWay) + 1 : 0,
      most: Number((units + miss) / this.unitsPerWay),
    }));
  }

  /** The smallest miss above this one at which any window is wider. */
  nextMiss(miss: bigint): bigint {
    const step = this.unitsPerWay;
    const rest = (units: bigint) => step - (((units % step) + step) % step);
    const gaps = this.wanted.flatMap((units) => [rest(miss + units), rest(miss - units)]);
    return miss + gaps.reduce((least, gap) => (gap < least ? gap : least));
  }
}
