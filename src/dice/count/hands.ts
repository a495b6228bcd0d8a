import type { Spend } from "../limits.ts";
import { binomials } from "../polynomial.ts";
import { ONE, plus, ratio, times, ZERO, type Ratio } from "../ratio.ts";

/**
 * How many dice show a face of each group. A group is a run of faces that no reroll or explosion
 * tells apart, so its dice are still fair among its faces.
 */
export type Hand = readonly number[];

export interface Group {
  /** Indices of faces; `to` is past the last. */
  readonly from: number;
  readonly to: number;
}

/** The chance of each hand. */
export type Hands = Map<string, { readonly hand: Hand; readonly chance: Ratio }>;

export function diceIn(hand: Hand, among?: readonly boolean[]): number {
  return hand.reduce((dice, count, at) => (among?.[at] === false ? dice : dice + count), 0);
}

/** How the count of an explosion that could go on for ever is brought to an end. */
export interface Ending {
  /** Leaves out dice that can no longer be kept, which makes the hands few. */
  readonly trim?: (hand: Hand) => Hand;
  /** Whether `trim` keeps the lowest dice, and not the highest. */
  readonly lowestFirst?: boolean;
  /** A hand with this many exploding dice is followed no further. */
  readonly depth?: number;
  /** The least total of such a hand. */
  readonly edge?: number;
}

/** A hand in the middle of an explosion. */
interface Exploding {
  readonly hand: Hand;
  readonly chance: Ratio;
  /** Dice that have yet to be thrown for those that exploded. */
  readonly owed: number;
  /** What is left of the cap. */
  readonly left: number;
}

/** Throws dice into hands. */
export class Dealer {
  readonly #sizes: readonly number[];
  readonly #deals = new Map<string, { hand: Hand; chance: Ratio }[]>();

  constructor(
    groups: readonly Group[],
    private readonly spend: Spend,
  ) {
    this.#sizes = groups.map(({ from, to }) => to - from);
  }

  /** What it costs to add a chance of this many dice to a hand's. */
  #work(dice: number): number {
    const bits = dice * Math.log2(diceIn(this.#sizes));
    return 3000 + 120 * this.#sizes.length + 200 * bits + bits ** 2 / 8;
  }

  put(hands: Hands, hand: Hand, chance: Ratio): void {
    this.spend(this.#work(diceIn(hand)));
    const key = hand.join();
    const before = hands.get(key)?.chance;
    hands.set(key, { hand, chance: before ? plus(before, chance) : chance });
  }

  /** Adds `count` dice to a hand in every way. They land only `among` these groups. */
  deal(hands: Hands, hand: Hand, chance: Ratio, count: number, among?: readonly boolean[]): void {
    for (const dealt of this.#dealsOf(count, among)) {
      const more = hand.map((dice, at) => dice + (dealt.hand[at] ?? 0));
      this.put(hands, more, times(chance, dealt.chance));
    }
  }

  #dealsOf(count: number, among?: readonly boolean[]) {
    const key = `${count} ${among?.join() ?? ""}`;
    const known = this.#deals.get(key);
    if (known) return known;
    const sizes = this.#sizes.map((size, at) => (among?.[at] === false ? 0 : size));
    const open = sizes.filter(Boolean).length;
    this.spend(Number(binomials(count + open - 1, count)[count]) * this.#work(count));
    const last = sizes.findLastIndex(Boolean);
    const all = BigInt(diceIn(sizes)) ** BigInt(count);
    const deals: { hand: Hand; chance: Ratio }[] = [];
    const hand = sizes.map(() => 0);
    const fill = (from: number, left: number, ways: bigint) => {
      if (left === 0) deals.push({ hand: [...hand], chance: ratio(ways, all) });
      const choices = binomials(left);
      for (let at = from; left > 0 && at <= last; at++) {
        const size = BigInt(sizes[at] ?? 0);
        for (let dice = at === last ? left : 1; size > 0n && dice <= left; dice++) {
          hand[at] = dice;
          fill(at + 1, left - dice, ways * (choices[dice] ?? 0n) * size ** BigInt(dice));
        }
        hand[at] = 0;
      }
    };
    fill(0, count, 1n);
    this.#deals.set(key, deals);
    return deals;
  }

  /**
   * Follows `x` one die at a time. Gives the finished hands, and the chance of those that passed
   * the ending's depth.
   */
  explode(hands: Hands, matches: readonly boolean[], cap: number, ending: Ending) {
    const { trim = (hand: Hand) => hand, lowestFirst = false, depth = Infinity } = ending;
    const sizes = this.#sizes;
    // Adding a die raises a hand's rank. So in order of rank, a hand's chance is complete before
    // the hand is followed further.
    const rankOf = (hand: Hand) =>
      hand.reduce((rank, dice, at) => rank + dice * (lowestFirst ? hand.length - at : at + 1), 0);
    const byRank: (Map<string, Exploding> | undefined)[] = [];
    const finished: Hands = new Map();
    let tooDeep = ZERO;
    const go = (hand: Hand, chance: Ratio, owed: number, left: number) => {
      if (owed === 0 || left === 0) {
        this.put(finished, hand, chance);
        return;
      }
      this.spend(2 * this.#work(diceIn(hand)));
      if (diceIn(hand, matches) >= depth) tooDeep = plus(tooDeep, chance);
      else {
        const states = (byRank[rankOf(hand)] ??= new Map<string, Exploding>());
        const key = `${hand.join()} ${Math.min(owed, left)} ${left}`;
        const before = states.get(key)?.chance ?? ZERO;
        states.set(key, { hand, chance: plus(before, chance), owed, left });
      }
    };
    for (const { hand, chance } of hands.values()) {
      go(trim(hand), chance, diceIn(hand, matches), cap);
    }
    for (let rank = 0; rank < byRank.length; rank++) {
      for (const { hand, chance, owed, left } of byRank[rank]?.values() ?? []) {
        const next = hand.map((dice, at) => trim(hand.with(at, dice + 1)));
        // A die that explodes but is trimmed away leaves the hand as it was, so the other faces
        // share its chance.
        const changes = next.map((after) => rankOf(after) > rank);
        const faces = BigInt(diceIn(sizes, changes));
        next.forEach((after, at) => {
          if (!changes[at]) return;
          const share = times(chance, ratio(BigInt(sizes[at] ?? 0), faces));
          go(after, share, matches[at] ? owed : owed - 1, left - 1);
        });
      }
      byRank[rank] = undefined;
    }
    return { finished, tooDeep };
  }

  first(count: number): Hands {
    const hands: Hands = new Map();
    const empty = this.#sizes.map(() => 0);
    this.deal(hands, empty, ONE, count);
    return hands;
  }
}
