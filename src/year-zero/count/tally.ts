import { addInto, multiply, sumOf, type Polynomial } from "../../dice/polynomial.ts";
import { lcm } from "../../dice/ratio.ts";
import {
  dieOutcomes,
  scoreOf,
  successes,
  waysInAll,
  type DieOutcome,
  type Group,
  type Measure,
} from "./die-outcomes.ts";
import { productOfPowers } from "./powers.ts";

/** `ways[k]` out of `total`: the measure is k, and whatever else was asked holds. */
export interface Tally {
  readonly ways: Polynomial;
  readonly total: bigint;
}

export interface Question {
  readonly pushes: number;
  readonly measure: Measure;
  /** Must hold for every die. */
  readonly every?: (group: Group, outcome: DieOutcome) => boolean;
  /** The successes must be below `need`, now or as they stood before the latest throw. */
  readonly short?: { readonly need: number; readonly when: "hits" | "earlierHits" };
  /** Their successes, each of which cancels one of ours. */
  readonly opponent?: Tally;
}

export const NOTHING: Tally = { ways: [], total: 1n };
/** An opponent who is sure to have no success. */
export const UNOPPOSED: Tally = { ways: [1n], total: 1n };

/**
 * Dice are independent for as long as the number of pushes is fixed, so a pool is the product
 * of its dice. Being short is tracked as a second variable, cut off at the successes needed.
 */
export function tally(groups: readonly Group[], question: Question): Tally {
  const { short, measure, opponent = UNOPPOSED } = question;
  const goal = short ? short.need + negativeDice(groups) : 1;
  const height = short ? goal + opponent.ways.length - 1 : 1;
  let byScore: Polynomial[] | undefined;
  const powers: { ways: Polynomial; count: number }[] = [];
  let total = 1n;
  for (const { rows, outOf, count } of distinctDice(groups, question, height)) {
    const die = rows.map((row) => row.map(BigInt));
    total *= BigInt(outOf) ** BigInt(count);
    if (die.length === 1) powers.push({ ways: die[0] ?? [], count });
    else for (let n = 0; n < count; n++) byScore = withDie(byScore ?? [[1n]], die, height);
  }
  const rest = productOfPowers(powers);
  if (!byScore && opponent === UNOPPOSED) return { ways: rest, total };

  // With each success of the opponent's, one more of our scores falls short.
  const rows: Polynomial[] = byScore ?? [[1n]];
  const soFar: bigint[] = [];
  const mixed = overOpponent(opponent, measure, (theirs) => {
    for (const row of rows.splice(0, theirs === 0 ? goal : 1)) addInto(soFar, row);
    return { ways: soFar, total };
  });
  return { ways: multiply(mixed.ways, rest), total: mixed.total };
}

/**
 * Weighs a count by each number of successes that the opponent may have, from 0 up. Like a
 * negative die, they add to our score what they did not roll, so that it never falls below zero.
 * Every count must have the same total.
 */
export function overOpponent(
  opponent: Tally,
  measure: Measure,
  count: (theirs: number) => Tally,
): Tally {
  const ways: bigint[] = [];
  let total = 1n;
  opponent.ways.forEach((weight, theirs) => {
    const ours = count(theirs);
    addInto(ways, ours.ways, weight, measure === successes ? opponent.ways.length - 1 - theirs : 0);
    total = ours.total;
  });
  return { ways, total: total * opponent.total };
}

/** The net successes from a count of scores, none below zero. */
export function net(scores: Tally, groups: readonly Group[], opponent = UNOPPOSED): Tally {
  const { ways, total } = scores;
  const zero = negativeDice(groups) + opponent.ways.length - 1;
  if (zero === 0) return scores;
  return { ways: [sumOf(ways.slice(0, zero + 1)), ...ways.slice(zero + 1)], total };
}

/** The sum of the measure over all ways: its average, times the total. */
export function weightedSum({ ways }: Tally): bigint {
  let atLeast = 0n;
  let sum = 0n;
  for (let count = ways.length - 1; count > 0; count--) {
    atLeast += ways[count] ?? 0n;
    sum += atLeast;
  }
  return sum;
}

export function negativeDice(groups: readonly Group[]): number {
  return groups.reduce((sum, { rules, count }) => sum + (rules.negative ? count : 0), 0);
}

/** `a` + `factor` × `b`. */
export function combined(a: Tally, b: Tally, factor = 1n): Tally {
  if (a === NOTHING && factor === 1n) return b;
  const total = lcm(a.total, b.total);
  const ways: bigint[] = [];
  addInto(ways, a.ways, total / a.total);
  addInto(ways, b.ways, (factor * total) / b.total);
  return { ways, total };
}

/** Dice that count alike for a question. `rows[score][value]`: one die's ways, out of `outOf`. */
interface Alike {
  readonly rows: readonly number[][];
  readonly outOf: number;
  count: number;
}

/** Most questions cannot tell base dice from gear dice, and some ignore a kind altogether. */
function distinctDice(groups: readonly Group[], question: Question, height: number): Alike[] {
  const distinct: Alike[] = [];
  for (const group of groups) {
    if (group.joins > question.pushes) continue;
    const dice = waysByScore(group, question, height);
    const { rows, outOf } = dice;
    const only = rows.length === 1 ? rows[0] : undefined;
    if (only?.length === 1 && only[0] === outOf) continue;
    const same =
      only &&
      distinct.find(
        ({ rows: [row, more], outOf: total }) =>
          total === outOf &&
          !more &&
          row?.length === only.length &&
          row.every((ways, at) => ways === only[at]),
      );
    if (same) same.count += dice.count;
    else distinct.push(dice);
  }
  return distinct;
}

function waysByScore(
  group: Group,
  { pushes, measure, every, short }: Question,
  height: number,
): Alike {
  const rows: number[][] = [[]];
  for (const outcome of dieOutcomes(group, pushes)) {
    const score = short ? scoreOf(group, outcome[short.when]) : 0;
    if (score >= height || every?.(group, outcome) === false) continue;
    while (rows.length <= score) rows.push([]);
    const row = rows[score] ?? [];
    const value = measure(group, outcome);
    while (row.length <= value) row.push(0);
    row[value] = (row[value] ?? 0) + outcome.ways;
  }
  // Cancelling here keeps the numbers of the whole pool short.
  const total = waysInAll(group, pushes);
  let common = total;
  for (const row of rows) for (const ways of row) common = smallGcd(common, ways);
  for (const row of rows) for (let at = 0; at < row.length; at++) row[at] = (row[at] ?? 0) / common;
  return { rows, outOf: total / common, count: group.count };
}

function withDie(byScore: Polynomial[], die: Polynomial[], height: number): Polynomial[] {
  const next: bigint[][] = [];
  byScore.forEach((ways, score) => {
    die.slice(0, height - score).forEach((row, more) => {
      const sum = (next[score + more] ??= []);
      row.forEach((factor, value) => {
        addInto(sum, ways, factor, value);
      });
    });
  });
  return next;
}

function smallGcd(a: number, b: number): number {
  return b === 0 ? a : smallGcd(b, a % b);
}
