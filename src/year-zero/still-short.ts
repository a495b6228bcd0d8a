import { addInto, binomials, multiply, sumOf, type Polynomial } from "../dice/polynomial.ts";
import { Refusal } from "../refusal.ts";
import {
  fatesOf,
  scoreOf,
  successes,
  waysInAll,
  type Fate,
  type Group,
  type Measure,
} from "./fates.ts";
import type { Tally } from "./tally.ts";

/**
 * With negative dice a roll can reach its goal and fall short again, so several pushes must be
 * followed throw by throw. It is enough to know how many dice of each cohort have hit, and for
 * how many successes: all the others are still alike and independent.
 */

/** Dice that hit at the same rate, such as base and gear dice. */
interface Cohort {
  readonly groups: readonly [Group, ...Group[]];
  readonly size: number;
  /** A state's key holds the number of the cohort's dice that have hit, times this. */
  readonly stride: number;
}

/** By key: the ways for one chosen set of dice to have hit, by their successes. */
type States = Map<number, bigint[]>;

/** No pool within the limits has more, unless each push adds extra dice. */
const MAX_STATES = 6 ** 6;

/** Gives the measure after `pushes` pushes, of rolls short on every throw up to push `until`. */
export function stillShort(groups: readonly Group[], most: number, need: number) {
  const cohorts = cohortsOf(groups);
  const total = groups.reduce((all, g) => all * BigInt(waysInAll(g, most)) ** BigInt(g.count), 1n);

  /** One die's ways by value, out of its ways over the whole roll. */
  const dieWays = (group: Group, pushes: number, value: (fate: Fate) => number | undefined) => {
    if (group.joins > pushes) return [BigInt(waysInAll(group, most))];
    const ways: bigint[] = [];
    for (const fate of fatesOf(group, pushes)) {
      const at = value(fate);
      if (at !== undefined)
        addInto(ways, [BigInt(fate.ways * group.faces ** (most - pushes))], 1n, at);
    }
    return ways;
  };

  const history: States[] = [];
  let states: States = new Map([[0, [1n]]]);
  for (let pushes = 0; pushes < most; pushes++) {
    for (const cohort of cohorts) {
      const [group] = cohort.groups;
      if (group.joins > pushes) continue;
      const hit = dieWays(group, pushes, ({ hits, earlierHits }) =>
        hits > earlierHits ? scoreOf(group, hits) : undefined,
      );
      // Negative dice come first, so the key already holds all of their hits.
      const limit = (key: number) => need + (key % ((cohorts[0]?.size ?? 0) + 1));
      states = thrown(states, cohort, hit, limit);
    }
    history.push(states);
  }

  return (until: number, pushes: number, measure: Measure): Tally => {
    let left = history[until] ?? states;
    // Every other measure counts ones, and a die that has hit shows none.
    if (measure !== successes) left = new Map([...left].map(([key, ways]) => [key, [sumOf(ways)]]));
    const rests = cohorts.map((cohort) => ({
      cohort,
      rest: unhit(cohort, (group) =>
        dieWays(group, pushes, (fate) =>
          (until < pushes ? fate.earlierHits : fate.hits) > 0 ? undefined : measure(group, fate),
        ),
      ),
    }));
    // The shortest polynomials go first, while the states are still many.
    rests.sort((a, b) => (a.rest[0]?.length ?? 0) - (b.rest[0]?.length ?? 0));
    for (const { cohort, rest } of rests) left = summedOut(left, cohort, rest);
    return { ways: left.get(0) ?? [], total };
  };
}

function cohortsOf(groups: readonly Group[]): Cohort[] {
  const alike = new Map<string, [Group, ...Group[]]>();
  const negativeFirst = groups.toSorted((a, b) => scoreOf(b, 0) - scoreOf(a, 0));
  for (const group of negativeFirst) {
    const { faces, joins, rules } = group;
    const key = [faces, joins, rules.negative, !rules.baneCost, rules.successFrom].join();
    alike.set(key, [group, ...(alike.get(key) ?? [])]);
  }
  let states = 1;
  return [...alike.values()].map((members) => {
    const size = members.reduce((sum, { count }) => sum + count, 0);
    const stride = states;
    states *= size + 1;
    if (states > MAX_STATES) throw new Refusal("poolTooMixed");
    return { groups: members, size, stride };
  });
}

function hitIn(key: number, { size, stride }: Cohort): number {
  return Math.floor(key / stride) % (size + 1);
}

function thrown(states: States, cohort: Cohort, hit: Polynomial, limit: (key: number) => number) {
  const next: States = new Map();
  const choices = Array.from({ length: cohort.size + 1 }, (_, count) => binomials(count));
  for (const [key, before] of states) {
    const already = hitIn(key, cohort);
    let ways = before;
    for (let more = 0; already + more <= cohort.size; more++) {
      const to = key + more * cohort.stride;
      if (more > 0) ways = multiply(ways, hit).slice(0, limit(to));
      if (!ways.some(Boolean)) break;
      addInto(entry(next, to), ways, choices[already + more]?.[more]);
    }
  }
  return next;
}

/** [n]: the measure of the dice that have not hit, over every choice of the n that have. */
function unhit({ groups }: Cohort, waysOf: (group: Group) => Polynomial): Polynomial[] {
  let byHit: Polynomial[] = [[1n]];
  for (const group of groups) {
    const die = waysOf(group);
    for (let n = 0; n < group.count; n++) {
      const before = byHit;
      byHit = [...before, []].map((ways, hit) => {
        const sum = multiply(ways, die);
        addInto(sum, before[hit - 1] ?? []);
        return sum;
      });
    }
  }
  return byHit;
}

function summedOut(states: States, cohort: Cohort, rest: readonly Polynomial[]): States {
  const next: States = new Map();
  for (const [key, ways] of states) {
    const hit = hitIn(key, cohort);
    const sum = entry(next, key - hit * cohort.stride);
    rest[hit]?.forEach((factor, value) => {
      addInto(sum, ways, factor, value);
    });
  }
  return next;
}

function entry(states: States, key: number): bigint[] {
  let ways = states.get(key);
  if (!ways) states.set(key, (ways = []));
  return ways;
}
