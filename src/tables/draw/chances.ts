import { chancesOutOf, type Chance } from "../../dice/chance.ts";
import { lcm, plus, ratio, type Ratio } from "../../dice/ratio.ts";
import { cached } from "../cached.ts";
import type { Design, Outcome, Zone } from "../design/schema.ts";
import { endingsOf, isLayout, layOut, type Ending, type Layout } from "./layout.ts";
import { Lookup, type RollOptions } from "./lookup.ts";
import type { Situation } from "./situation.ts";

/** Unreduced, since reducing is the slow part and a screen shows only a few of them. */
export interface Ways<Key> {
  readonly ways: ReadonlyMap<Key, bigint>;
  readonly total: bigint;
}

/** The table that a roll goes on to from an ending, when it has followed `links` links. */
type Follow = (ending: Ending, links: number) => Layout | undefined;

/**
 * How often one roll reaches each ending that it can. Shares, moods, carried tables and links are
 * all a further throw. Where rows overlap, it is an average and may pass the total.
 */
export function endingWays(start: Lookup, follow?: Follow): Ways<Ending> {
  const lookups = new Map<Layout, Lookup>();
  const lookupOf = (layout: Layout) => cached(lookups, layout, () => new Lookup(layout));
  const ways = new Map<Ending, bigint>();
  let total = 1n;
  // One level of throws at a time, with every count scaled to the level's common denominator.
  let level = [{ lookup: start, links: 0, reach: 1n }];
  while (level.length > 0) {
    const scale = level.reduce((all, { lookup }) => lcm(all, lookup.waysToARow || 1n), 1n);
    total *= scale;
    for (const [ending, each] of ways) ways.set(ending, each * scale);
    const further = new Map<Layout, typeof level>();
    for (const { lookup, links, reach } of level) {
      const unit = (reach * scale) / (lookup.waysToARow || 1n);
      for (const row of lookup.table.rows) {
        const share = row.drawn ? 0n : unit * lookup.waysOf([row]);
        if (share === 0n) continue;
        const to = isLayout(row.next) ? row.next : (follow?.(row.next, links) ?? row.next);
        if (!isLayout(to)) ways.set(to, (ways.get(to) ?? 0n) + share);
        else {
          const after = to === row.next ? links : links + 1;
          const byLinks = cached(further, to, () => []);
          (byLinks[after] ??= { lookup: lookupOf(to), links: after, reach: 0n }).reach += share;
        }
      }
    }
    level = [...further.values()].flat();
  }
  return { ways, total };
}

/** Equal texts are merged, in the order of their lowest totals. One out of reach has no ways. */
export function textWays(layout: Layout, options: RollOptions = {}): Ways<string> {
  const { ways, total } = endingWays(new Lookup(layout, options));
  const texts = new Map<string, bigint>();
  for (const ending of endingsOf(layout)) {
    texts.set(ending.text, (texts.get(ending.text) ?? 0n) + (ways.get(ending) ?? 0n));
  }
  return { ways: texts, total };
}

/** Every ending once, in the order of its lowest total. */
export function endingChances(layout: Layout, options: RollOptions = {}): Map<Ending, Ratio> {
  const { ways, total } = endingWays(new Lookup(layout, options));
  return new Map(endingsOf(layout).map((ending) => [ending, ratio(ways.get(ending) ?? 0n, total)]));
}

/** One entry per text that a roll can end on. */
export function outcomeChances(
  design: Design,
  options: RollOptions & Situation = {},
): { text: string; chance: Chance }[] {
  const { ways, total } = textWays(layOut(design, options), options);
  const chanceOf = chancesOutOf(total);
  return [...ways].flatMap(([text, each]) => (each > 0n ? { text, chance: chanceOf(each) } : []));
}

/** The chance of each of the design's own outcomes at the start of play, whatever follows it. */
export function chancesInZones(design: Design): (zone: Zone, outcome: Outcome) => Chance {
  const layout = layOut(design);
  const { ways, total } = endingWays(new Lookup(layout));
  const zones = new Map<Zone | undefined, Map<Outcome, bigint>>();
  for (const [next, zone] of new Map(layout.rows.map((row) => [row.next, row.zone]))) {
    const sums = cached(zones, zone, () => new Map<Outcome, bigint>());
    for (const ending of endingsOf(next)) {
      for (const outcome of ending.chosen) {
        sums.set(outcome, (sums.get(outcome) ?? 0n) + (ways.get(ending) ?? 0n));
      }
    }
  }
  const chanceOf = chancesOutOf(total);
  return (zone, outcome) => chanceOf(zones.get(zone)?.get(outcome) ?? 0n);
}

export function sumBy<Key>(chances: Iterable<readonly [Key, Ratio]>): Map<Key, Ratio> {
  const sums = new Map<Key, Ratio>();
  for (const [key, chance] of chances) {
    const sum = sums.get(key);
    sums.set(key, sum ? plus(sum, chance) : chance);
  }
  return sums;
}
