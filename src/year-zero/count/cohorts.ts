import { addInto, multiply, type Polynomial } from "../../dice/polynomial.ts";
import { Refusal } from "../../refusal.ts";
import { scoreOf, type Group } from "./die-outcomes.ts";

/** Dice that hit at the same rate, such as base and gear dice. */
export interface Cohort {
  readonly groups: readonly [Group, ...Group[]];
  readonly size: number;
  /** Each of the cohort's dice that has hit adds this much to a state's key. */
  readonly stride: number;
}

/** By key: the ways for one chosen set of dice to have hit, by their successes. */
export type States = ReadonlyMap<number, Polynomial>;

/** No pool within the limits needs more keys, unless each push adds extra dice. */
const MAX_KEYS = 6 ** 6;

/** Negative dice come first. `goals`: how often the states will be counted, for an opponent. */
export function cohortsOf(
  groups: readonly Group[],
  most: number,
  goals: number,
): { cohorts: Cohort[]; keys: number } {
  const alike = new Map<string, [Group, ...Group[]]>();
  for (const group of groups.toSorted((a, b) => scoreOf(b, 0) - scoreOf(a, 0))) {
    const { faces, joins, rules } = group;
    const key = [faces, joins, rules.negative, !rules.baneCost, rules.successFrom].join();
    alike.set(key, [group, ...(alike.get(key) ?? [])]);
  }
  let keys = 1;
  const cohorts = [...alike.values()].map((members) => {
    const size = members.reduce((sum, { count }) => sum + count, 0);
    // Dice that join the last push need no place in the key, so their stride is past every key.
    if (members[0].joins === most) return { groups: members, size, stride: MAX_KEYS };
    const stride = keys;
    keys *= size + 1;
    return { groups: members, size, stride };
  });
  if (keys > MAX_KEYS) throw new Refusal("poolTooMixed");
  if (keys * goals > MAX_KEYS) throw new Refusal("contestTooMixed");
  return { cohorts, keys };
}

export function hitIn(key: number, { size, stride }: Cohort): number {
  return Math.floor(key / stride) % (size + 1);
}

/** Takes these cohorts out of the keys, counting each die that has not hit by `waysOf`. */
export function summedOut(
  states: States,
  cohorts: readonly Cohort[],
  waysOf: (group: Group) => Polynomial,
): States {
  const rests = cohorts.map((cohort) => ({ cohort, rest: unhit(cohort, waysOf) }));
  // The shortest polynomials go first, while the states are still many.
  rests.sort((a, b) => (a.rest[0]?.length ?? 0) - (b.rest[0]?.length ?? 0));
  for (const { cohort, rest } of rests) {
    const next = new Map<number, bigint[]>();
    for (const [key, ways] of states) {
      const hit = hitIn(key, cohort);
      const sum = next.get(key - hit * cohort.stride) ?? [];
      next.set(key - hit * cohort.stride, sum);
      rest[hit]?.forEach((factor, value) => {
        addInto(sum, ways, factor, value);
      });
    }
    states = next;
  }
  return states;
}

/** [n]: the ways of the dice that have not hit, over every choice of the n that have. */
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
