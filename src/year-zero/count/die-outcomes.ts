import type { DiceAlike } from "../input.ts";
import { hitsOn, keptOn } from "../rolled.ts";
import { KEPT_FROM, type KindRules } from "../rules.ts";

/** The faces from 2 to 5 mean nothing in any game, and are counted together as a 2. */
const BLANKS = KEPT_FROM - 2;

/** Dice that are alike and join the roll at the same moment. */
export interface Group extends DiceAlike {
  readonly rules: KindRules;
  /** 0 for the first throw, 1 for dice that the first push adds, and so on. */
  readonly joins: number;
  /** The face of dice that lie on the table and are not thrown. */
  readonly showing?: number;
}

/** One way for a die to stand after some throws. */
export interface DieOutcome {
  readonly face: number;
  readonly hits: number;
  /** Its hits before the latest throw. */
  readonly earlierHits: number;
  readonly ways: number;
}

/** What a die adds to the number that we are counting: a whole number, never negative. */
export type Measure = (group: Group, outcome: DieOutcome) => number;

/** A negative die scores 1 unless it hits, so that no count ever falls below zero. */
export function scoreOf({ rules }: Group, hits: number): number {
  return rules.negative ? 1 - hits : hits;
}

/** The net successes, plus the number of negative dice. */
export const successes: Measure = (group, { hits }) => scoreOf(group, hits);

/**
 * How one die can stand after `pushes` pushes, out of `waysInAll`, whatever the other dice show.
 * The ways in which its own panic would have barred one of those pushes are left out.
 */
export function dieOutcomes({ rules, faces, joins, showing }: Group, pushes: number): DieOutcome[] {
  if (showing !== undefined) {
    return [{ face: showing, hits: hitsOn(rules, showing), earlierHits: 0, ways: 1 }];
  }
  const free = BLANKS + (rules.panics || keptOn(rules, 1) ? 0 : 1);
  let thrownNow = 1;
  let keptEarlier = 0;
  for (let push = joins; push < pushes; push++) {
    keptEarlier = (keptEarlier + thrownNow) * faces;
    thrownNow *= free;
  }
  const outcomes: DieOutcome[] = [];
  for (let face = 1; face <= faces; face = face === 2 ? KEPT_FROM : face + 1) {
    const hits = hitsOn(rules, face);
    outcomes.push({
      face,
      hits,
      earlierHits: 0,
      ways: face === 2 ? BLANKS * thrownNow : thrownNow,
    });
    if (keptEarlier > 0 && keptOn(rules, face)) {
      outcomes.push({ face, hits, earlierHits: hits, ways: keptEarlier });
    }
  }
  return outcomes;
}

export function waysInAll({ faces, joins, showing }: Group, pushes: number): number {
  return showing === undefined ? faces ** (pushes - joins + 1) : 1;
}
