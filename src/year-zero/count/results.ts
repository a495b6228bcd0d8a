import { chanceOf, chancesOutOf, type Chance } from "../../dice/chance.ts";
import { sumOf } from "../../dice/polynomial.ts";
import { cancellingFaces } from "../rolled.ts";
import type { Odds, YearZeroRules } from "../rules.ts";
import { successes, type Group } from "./die-outcomes.ts";
import type { RollCounter } from "./roll-counter.ts";
import { combined, net, NOTHING, weightedSum, type Tally } from "./tally.ts";

export interface Roll {
  readonly rules: YearZeroRules;
  readonly groups: readonly Group[];
  readonly opponent: Tally;
  readonly need: number;
  /** At the first throw. Each push adds one. */
  readonly stress: number;
  readonly resolve: number;
}

export function oddsOf(roll: Roll, counter: RollCounter): Odds {
  const { groups, opponent, need, rules } = roll;
  const { ways, total } = net(counter.atEnd(successes), groups, opponent);
  const chance = chancesOutOf(total);
  const succeeding = total - sumOf(ways.slice(0, need));
  return {
    success: chance(succeeding),
    successes: reachable(ways).map(chance),
    average: chance(weightedSum({ ways, total })),
    ...costs(groups, counter),
    ...(rules.dice.stress && panic(roll, counter, { ways: [succeeding], total })),
  };
}

function reachable(ways: readonly bigint[]): bigint[] {
  return ways.slice(0, ways.findLastIndex(Boolean) + 1);
}

function costs(groups: readonly Group[], counter: RollCounter): Pick<Odds, "banes" | "jam"> {
  const banes: Odds["banes"] = {};
  let jam: Chance | undefined;
  for (const { kind, rules } of groups) {
    if (!rules.baneCost || banes[kind]) continue;
    if (kind === "gear" && banes.base && gearIsLikeBase(groups)) {
      banes.gear = [...banes.base];
      continue;
    }
    const count = rules.costsUnpushed ? counter.atEnd : counter.paid;
    const ones = count((group, { face }) => Number(face === 1 && group.kind === kind));
    banes[kind] = reachable(ones.ways).map(chancesOutOf(ones.total));
    if (rules.jams) jam = jamChance(counter, ones);
  }
  return jam ? { banes, jam } : { banes };
}

/** Gear dice are pushed as base dice are, so as many of each have the same chances of banes. */
function gearIsLikeBase(groups: readonly Group[]): boolean {
  const [one, other, more] = groups.filter(({ kind }) => kind === "base" || kind === "gear");
  return (
    !more &&
    one?.count === other?.count &&
    one?.joins === other?.joins &&
    one?.showing === other?.showing
  );
}

/**
 * A 1 on an ammo die jams, unless it is the only bane. If every other bane counts 2, that is the
 * one case with a sum of 1.
 */
function jamChance(counter: RollCounter, ammoOnes: Tally): Chance {
  const weighted = counter.paid(({ rules }, { face }) => {
    if (face !== 1) return 0;
    return rules.jams ? 1 : 2;
  });
  const { ways, total } = combined(
    { ways: [sumOf(ammoOnes.ways.slice(1))], total: ammoOnes.total },
    { ways: weighted.ways.slice(1, 2), total: weighted.total },
    -1n,
  );
  return chanceOf(sumOf(ways), total);
}

function panic(
  { rules, groups, opponent, need, stress, resolve }: Roll,
  counter: RollCounter,
  success: Tally,
) {
  let panics = NOTHING;
  let survives = success;
  counter.inPanic(successes).forEach((scores, pushes) => {
    const { ways, total } = net(scores, groups, opponent);
    panics = combined(panics, { ways: [sumOf(ways)], total });
    const cancelling = BigInt(cancellingFaces(rules.id, stress + pushes, resolve));
    survives = combined(
      survives,
      { ways: [sumOf(ways.slice(need))], total: total * 6n },
      -cancelling,
    );
  });
  return {
    panic: chanceOf(sumOf(panics.ways), panics.total),
    ...(rules.panic && { successAfterPanic: chanceOf(sumOf(survives.ways), survives.total) }),
  };
}
