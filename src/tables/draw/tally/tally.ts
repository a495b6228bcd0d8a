import { chanceOf, toChance, toRatio, type Chance } from "../../../dice/chance.ts";
import { Refusal } from "../../../refusal.ts";
import { checkCalls } from "../call-problems.ts";
import type { FindTable } from "../find-tables.ts";
import { nothingLeft, type RollRequest } from "../roll.ts";
import type { Rollable } from "../rollable.ts";
import { TablesInPlay, type Approach } from "../tables-in-play.ts";
import { Counter } from "./count.ts";
import type { Hits } from "./hits.ts";
import { Network } from "./network.ts";

export const MOST_TALLY_ROLLS = 1_000;

export interface Tallied {
  /** The name of the table that the outcome is in. */
  readonly table: string;
  /** As typed, without its tags. For a hex flower, a hex. */
  readonly text: string;
  readonly atLeastOnce: Chance;
  readonly average: Chance;
}

type Figures = Pick<Tallied, "atLeastOnce" | "average">;

/** Every outcome that a roll can meet, over `rolls` rolls that each set out from the same state. */
export function tally(
  root: Rollable,
  find: FindTable,
  { rolls = 1, when, modifier, tensionDie }: RollRequest & { rolls?: number } = {},
): Tallied[] {
  if (!Number.isInteger(rolls) || rolls < 1 || rolls > MOST_TALLY_ROLLS) {
    throw new Refusal("badTallyRolls", { rolls, most: MOST_TALLY_ROLLS });
  }
  checkCalls(root, find);
  const shifted = Boolean(modifier) || tensionDie !== undefined;
  const network = new Network(new TablesInPlay(find, when), root, shifted);
  const approach: Approach = { links: 0, ...(shifted && { options: { modifier, tensionDie } }) };
  if (network.casesOf(root, root.state ?? {}, approach).length === 0) throw nothingLeft(root);
  const tallied: Tallied[] = [];
  for (const table of network.tables) {
    const counter = new Counter(network, table);
    // A first pass, for no outcome in particular, collects the labels that a roll can reach.
    counter.count("", approach);
    if (counter.labels.size === 0) continue;
    const kinds = kindsOf(counter, table === root ? approach : { links: 0 });
    const known = new Map<string, Figures | null>();
    for (const { key, table: name, text } of counter.labels.values()) {
      const kind = kinds.get(key) ?? key;
      if (!known.has(kind)) {
        known.set(kind, overRolls(counter.count(key, approach), rolls, network));
      }
      const figures = known.get(kind);
      if (figures) tallied.push({ table: name, text, ...figures });
    }
  }
  return tallied;
}

/** By label: a name that is the same for outcomes whose figures must be, so that one is counted. */
function kindsOf(counter: Counter, approach: Approach): Map<string, string> {
  const { network, target } = counter;
  const cases = network.casesOf(target, target.state ?? {}, approach);
  const changing = cases.some(({ after }) => after);
  return new Map(
    cases.flatMap((each) => {
      const likeness = network.likenessOf(target, each, changing);
      if (likeness === undefined) return [];
      const kind = `${likeness}/${counter.onwardOf(each).key}`;
      return each.labels.map(({ key }) => [key, kind] as const);
    }),
  );
}

function overRolls({ misses, hits, total }: Hits, rolls: number, network: Network): Figures | null {
  if (hits === 0n) return null;
  network.spendOn(total, true);
  const miss = toRatio(chanceOf(misses, total));
  const times = BigInt(rolls);
  network.spend(((miss.denominator.toString(32).length * rolls) / 100) ** 1.3);
  // The powers of a fraction in lowest terms are in lowest terms too.
  const denominator = miss.denominator ** times;
  return {
    atLeastOnce: toChance({ numerator: denominator - miss.numerator ** times, denominator }),
    average: chanceOf(hits * times, total),
  };
}
