import { chanceOf, type Chance } from "../dice/chance.ts";
import {
  distribution,
  isCountedWithin,
  type Distribution,
  type Request,
} from "../dice/distribution.ts";
import type { Condition } from "../dice/formula.ts";
import { parseFormula } from "../dice/parse.ts";
import { Refusal } from "../refusal.ts";
import type { Viewer } from "./viewer.ts";

/** A chance and what it is the chance of. `name` has its wordings under `Readout.Figure`. */
export interface NamedChance {
  readonly name: string;
  readonly chance: Chance;
}

/** What a check's target adds to its curve. All of it gives the target away. */
export interface CheckOdds {
  readonly success: Chance;
  /** The totals that are sure to succeed. */
  readonly succeeding: Condition;
  /** Shown in the readout's line. */
  readonly results: readonly NamedChance[];
  /** Shown only in the opened readout. */
  readonly more?: readonly NamedChance[];
  /** A push throws the same dice afresh. */
  readonly pushable?: boolean;
  /** What a push costs, as a key under `Price`. */
  readonly price?: string;
  /** The roller cannot pay that price, as a key under `Readout.Warning`. */
  readonly warning?: string;
}

/** A check as one viewer may know it. */
export interface Check {
  readonly totals: Distribution;
  /** The total rolled, if those who have no `odds` may be told the chance of that or more. */
  readonly rolled?: number;
  /** Left out when the target is unknown. */
  readonly odds?: CheckOdds;
}

export interface CheckCard extends Check {
  /** Whether the system lets this player know the target. A GM always may. */
  showsTarget(viewer: Viewer): boolean;
  /** The system keeps the roll's own modifier from players, which any chance would reveal. */
  readonly gmOnly?: boolean;
  readonly actorUuid?: string;
  /** Whether the message alone would give wrong `odds` for this actor. */
  needsActor?(actor: unknown): boolean;
  /** What the roller's actor adds. Only those who may observe the actor get it. */
  fromActor?(actor: unknown): Partial<CheckOdds>;
}

export function checkSeenBy(card: CheckCard, viewer: Viewer): Check | null {
  const { totals, rolled, odds } = card;
  if (card.gmOnly && !viewer.isGM) return null;
  const known = odds && (viewer.isGM || card.showsTarget(viewer));
  if (!known || card.needsActor?.(viewer.actor(card.actorUuid))) {
    return rolled === undefined ? null : { totals, rolled };
  }
  const actor = card.fromActor && viewer.observedActor(card.actorUuid);
  return { totals, odds: { ...odds, ...(actor ? card.fromActor?.(actor) : {}) } };
}

/** Far more than any check throws, and still counted in about a millisecond. */
const MOST_FACES = 1000;
const MOST_WORK = 1e6;

/** Whether a formula can be counted while its card is drawn. Refuses one that is unsound. */
export function isQuick(formula: string, covering?: Request["covering"]): boolean {
  let faces = 0;
  for (const [, dice, size] of formula.matchAll(/(\d*)d(\d+)/gi)) {
    faces += (Number(dice) || 1) * Number(size);
  }
  return faces <= MOST_FACES && isCountedWithin(MOST_WORK, parseFormula(formula), covering);
}

export function quickDistribution(formula: string): Distribution {
  if (isQuick(formula)) return distribution(formula);
  throw new Refusal("readerCheckTooLarge", { formula });
}

/** Whether a result, such as a hit, follows from the die's own value and the roll's total. */
export type Rule = (die: number, total: number) => boolean;

/** A die whose own value matters, as a natural 20 does, with a bonus that may have dice too. */
export function dieWithBonus(die: Distribution, bonus: Distribution) {
  const throws = [...die.weights].flatMap(([value, ways]) =>
    Array.from(bonus.weights, ([added, more]) => ({
      value,
      sum: value + added,
      ways: ways * more,
    })),
  );
  throws.sort((a, b) => a.sum - b.sum);
  const weights = new Map<number, bigint>();
  for (const { sum, ways } of throws) weights.set(sum, (weights.get(sum) ?? 0n) + ways);
  const total = die.total * bonus.total;
  return {
    totals: { weights, total },
    chance(holds: Rule): Chance {
      let count = 0n;
      for (const { value, sum, ways } of throws) if (holds(value, sum)) count += ways;
      return chanceOf(count, total);
    },
    /** The totals above the highest that can fail. */
    succeeding(succeeds: Rule): Condition {
      const failure = throws.findLast(({ value, sum }) => !succeeds(value, sum));
      return { comparison: ">=", target: failure ? failure.sum + 1 : (throws[0]?.sum ?? 0) };
    },
  };
}
