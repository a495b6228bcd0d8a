import { addInto, binomials, power, sumOf, zeros, type Polynomial } from "../../dice/polynomial.ts";
import { progress, stage } from "../../dice/progress.ts";
import { hitsOn } from "../rolled.ts";
import { cohortsOf, hitIn, summedOut, type Cohort, type States } from "./cohorts.ts";
import {
  dieOutcomes,
  successes,
  waysInAll,
  type DieOutcome,
  type Group,
  type Measure,
} from "./die-outcomes.ts";
import { NOTHING, overOpponent, type Tally } from "./tally.ts";

/**
 * With negative dice a roll can reach its goal and fall short again, so several pushes must be
 * followed throw by throw. It is enough to know how many dice of each cohort have hit, and for
 * how many successes: all the others are still alike and independent.
 *
 * The result gives the measure after `pushes` pushes, of rolls that were short on every throw
 * up to push `until`, which is that push or the one before.
 */
export function stillShort(groups: readonly Group[], most: number, need: number, opponent: Tally) {
  const goals = opponent.ways.length;
  const { cohorts, keys } = cohortsOf(groups, most, goals);
  const byGoal = opponent.ways.map((_, theirs) =>
    stage(theirs / goals, (theirs + 1) / goals, () =>
      shortOf(need + theirs, groups, most, cohorts, keys),
    ),
  );
  return (until: number, pushes: number, measure: Measure): Tally =>
    overOpponent(
      opponent,
      measure,
      (theirs) => byGoal[theirs]?.(until, pushes, measure) ?? NOTHING,
    );
}

function shortOf(
  need: number,
  groups: readonly Group[],
  most: number,
  cohorts: readonly Cohort[],
  keys: number,
) {
  const total = groups.reduce((all, g) => all * BigInt(waysInAll(g, most)) ** BigInt(g.count), 1n);
  const withBanes = cohorts.filter(({ groups: [group] }) => group.rules.baneCost);
  const without = cohorts.filter((cohort) => !withBanes.includes(cohort));

  /** One die's ways by value, out of its ways over the whole roll. */
  const dieWays = (
    group: Group,
    pushes: number,
    value: (outcome: DieOutcome) => number | undefined,
  ) => {
    if (group.joins > pushes) return [BigInt(waysInAll(group, most))];
    const ways: bigint[] = [];
    const later = group.faces ** (most - pushes);
    for (const outcome of dieOutcomes(group, pushes)) {
      const at = value(outcome);
      if (at !== undefined) addInto(ways, [BigInt(outcome.ways * later)], 1n, at);
    }
    return ways;
  };
  const notHit = (until: number, pushes: number, measure: Measure) => (group: Group) =>
    dieWays(group, pushes, (outcome) =>
      (until < pushes ? outcome.earlierHits : outcome.hits) > 0
        ? undefined
        : measure(group, outcome),
    );

  const grid = new Grid(cohorts, keys, need);
  const history = Array.from({ length: most }, (_, until) => {
    progress(until / most);
    for (const cohort of cohorts) {
      const [group] = cohort.groups;
      if (group.joins > until) continue;
      const beyondFirst = ({ hits, earlierHits }: DieOutcome) =>
        hits > earlierHits ? hits - 1 : undefined;
      grid.throwDice(cohort, dieWays(group, until, beyondFirst));
    }
    // The grid is large and about to change, so only the sums that are needed later are kept.
    const states = grid.states();
    const anyScore = new Map([...states].map(([key, ways]) => [key, [sumOf(ways)]]));
    return {
      successes: [until, until + 1].map((pushes) =>
        summedOut(states, cohorts, notHit(until, pushes, successes)),
      ),
      // Every other measure counts banes, and a die that has hit shows none.
      banes: summedOut(
        anyScore,
        without,
        notHit(until, until, () => 0),
      ),
    };
  });

  return (until: number, pushes: number, measure: Measure): Tally => {
    const then = history[until];
    const left =
      measure === successes
        ? then?.successes[pushes - until]
        : then && summedOut(then.banes, withBanes, notHit(until, pushes, measure));
    return { ways: left?.get(0) ?? [], total };
  };
}

/** The rolls that are still short: a row for each key, a cell for each number of bonus successes. */
class Grid {
  readonly #width: number;
  readonly #cells: bigint[];
  /** By key: how many dice have hit, negative ones aside. */
  readonly #hits: number[];
  /** By key: the number of bonus successes at which a roll is no longer short. */
  readonly #room: number[];

  constructor(cohorts: readonly Cohort[], keys: number, need: number) {
    const hitsOf = (negative: boolean) => {
      const some = cohorts.filter(
        ({ groups: [{ rules }] }) => Boolean(rules.negative) === negative,
      );
      return Array.from({ length: keys }, (_, key) =>
        some.reduce((sum, cohort) => sum + hitIn(key, cohort), 0),
      );
    };
    this.#hits = hitsOf(false);
    this.#room = hitsOf(true).map((taken, key) => need + taken - (this.#hits[key] ?? 0));
    this.#width = cohorts.reduce(
      (sum, { size, groups: [{ rules, faces }] }) =>
        sum + size * Math.max(0, hitsOn(rules, faces) - 1),
      1,
    );
    this.#cells = zeros(keys * this.#width);
    this.#cells[0] = 1n;
  }

  /** `hit`: one die's ways to hit on this throw, by bonus successes. */
  throwDice(cohort: Cohort, hit: Polynomial): void {
    const cells = this.#cells;
    const width = this.#width;
    const room = this.#room;
    const moves = Array.from({ length: cohort.size + 1 }, (_, already) =>
      Array.from({ length: cohort.size - already }, (_, index) => {
        const choices = binomials(already + index + 1)[already] ?? 0n;
        return power(hit, index + 1).map((ways) => ways * choices);
      }),
    );
    // From the last key down, so that no roll moves twice.
    for (let key = room.length - 1; key >= 0; key--) {
      for (let bonus = Math.min(width, room[key] ?? 0) - 1; bonus >= 0; bonus--) {
        const ways = cells[key * width + bonus];
        if (!ways) continue;
        let to = key;
        for (const move of moves[hitIn(key, cohort)] ?? []) {
          to += cohort.stride;
          const reach = Math.min(move.length, (room[to] ?? 0) - bonus);
          for (let more = 0, at = to * width + bonus; more < reach; more++, at++) {
            cells[at] = (cells[at] ?? 0n) + ways * (move[more] ?? 0n);
          }
        }
      }
    }
  }

  states(): States {
    const states = new Map<number, Polynomial>();
    this.#room.forEach((room, key) => {
      const start = key * this.#width;
      const row = this.#cells.slice(start, start + Math.min(this.#width, Math.max(0, room)));
      row.length = row.findLastIndex(Boolean) + 1;
      if (row.length > 0) states.set(key, zeros(this.#hits[key] ?? 0).concat(row));
    });
    return states;
  }
}
