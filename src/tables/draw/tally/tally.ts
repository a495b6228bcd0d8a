import { chanceOf, toChance, toRatio, type Chance } from "../../../dice/chance.ts";
import { Refusal } from "../../../refusal.ts";
import { cached } from "../../cached.ts";
import { checkCalls } from "../call-problems.ts";
import type { FindTable } from "../find-tables.ts";
import { nothingLeft, type RollRequest } from "../roll.ts";
import type { Rollable } from "../rollable.ts";
import { TablesInPlay, type Approach } from "../tables-in-play.ts";
import { Counter } from "./count.ts";
import { TableGraph } from "./graph.ts";
import type { Hits } from "./hits.ts";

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
  const hasOptions = Boolean(modifier) || tensionDie !== undefined;
  const graph = new TableGraph(new TablesInPlay(find, when), root, hasOptions);
  const approach: Approach = { links: 0, ...(hasOptions && { options: { modifier, tensionDie } }) };
  if (graph.casesOf(root, root.state ?? {}, approach).length === 0) throw nothingLeft(root);
  const tallied: Tallied[] = [];
  for (const table of graph.tables) {
    const counter = new Counter(graph, table);
    // A first pass, for no outcome in particular, collects the lines that a roll can reach.
    counter.count("", approach);
    if (counter.lines.size === 0) continue;
    const likenesses = likenessesOf(counter, table === root ? approach : { links: 0 });
    const counted = new Map<string, Figures | null>();
    for (const { key, table: name, text } of counter.lines.values()) {
      const figures = cached(counted, likenesses.get(key) ?? key, () =>
        overRolls(counter.count(key, approach), rolls, graph),
      );
      if (figures) tallied.push({ table: name, text, ...figures });
    }
  }
  return tallied;
}

/** By the key of a line. Lines of one likeness have the same figures, so only the first is counted. */
function likenessesOf(counter: Counter, approach: Approach): Map<string, string> {
  const { graph, target } = counter;
  const cases = graph.casesOf(target, target.state ?? {}, approach);
  const mayChange = cases.some(({ after }) => after);
  return new Map(
    cases.flatMap((each) => {
      const likeness = graph.likenessOf(target, each, mayChange);
      if (likeness === undefined) return [];
      return each.lines.map(({ key }) => [key, `${likeness}/${counter.furtherKey(each)}`]);
    }),
  );
}

/** Gives nothing for a line that no roll meets. */
function overRolls(
  { misses, hits, total }: Hits,
  rolls: number,
  graph: TableGraph,
): Figures | null {
  if (hits === 0n) return null;
  graph.spendOn(total, true);
  const miss = toRatio(chanceOf(misses, total));
  const times = BigInt(rolls);
  graph.spend(((miss.denominator.toString(32).length * rolls) / 100) ** 1.3);
  // The powers of a fraction in lowest terms are in lowest terms too.
  const denominator = miss.denominator ** times;
  return {
    atLeastOnce: toChance({ numerator: denominator - miss.numerator ** times, denominator }),
    average: chanceOf(hits * times, total),
  };
}
