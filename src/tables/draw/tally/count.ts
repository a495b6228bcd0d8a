import { cached } from "../../cached.ts";
import { curveOf } from "../../design/curve.ts";
import type { TableState } from "../../programmes/index.ts";
import type { Rollable } from "../rollable.ts";
import { noDifferentLeft, type Approach } from "../tables-in-play.ts";
import type { Case, Label, Onward } from "./cases.ts";
import { andThen, CERTAIN, hitsOf, orElse, type Hits } from "./hits.ts";
import type { Network, TableSet } from "./network.ts";

/** Where a roll stands part-way, as far as the rest of it can tell. */
interface Position {
  /** Of the tables that have moved and may be drawn from again. */
  readonly states: ReadonlyMap<Rollable, TableState>;
  /** What a call for different outcomes has had so far. */
  readonly taken: readonly string[];
}

/** The ways to each position, by its key. */
type Spread = Map<string, Position & { hits: Hits }>;

/** Cases that lead to the same chances, so that one of them is followed for all. */
interface Group {
  readonly cases: Case[];
  readonly onward: readonly Onward[];
}

const START: Position = { states: new Map(), taken: [] };

/**
 * Counts how often a roll meets one of `target`'s outcomes, by following every way that it can go.
 * Tables that cannot lead to `target` are left out, and so is state that no later draw will read.
 */
export class Counter {
  /** All of `target`'s outcomes that the counts so far have come across. */
  readonly labels = new Map<string, Label>();
  readonly #groups = new Map<string, Group[]>();
  readonly #leading: TableSet;
  #known = new Map<string, Spread>();
  #wanted = "";

  constructor(
    readonly network: Network,
    readonly target: Rollable,
  ) {
    this.#leading = network.leadingTo(target);
  }

  /** `wanted` is a label's key. */
  count(wanted: string, approach: Approach): Hits {
    this.#wanted = wanted;
    this.#known = new Map<string, Spread>();
    const spread = this.#draw(this.network.root, START.states, approach, 0n, false);
    return [...spread.values()].reduce((all, { hits }) => orElse(all, hits), hitsOf(0n, 1n));
  }

  /** The calls and links of a case that can lead to the target, and a key that stands for them. */
  onwardOf(each: Case): { onward: Onward[]; key: string } {
    const { network } = this;
    const onward = each.onward.filter(({ table }) => network.has(this.#leading, table));
    const keys = onward.map(({ table, approach, call }) =>
      [network.indexOf(table), call?.typed, JSON.stringify(approach)].join(),
    );
    return { onward, key: keys.join() };
  }

  /** `later` may be drawn from after this draw. `noting` keeps what came up in `taken`. */
  #draw(
    table: Rollable,
    states: Position["states"],
    approach: Approach,
    later: TableSet,
    noting: boolean,
  ): Spread {
    const { network } = this;
    const { except = [], ...way } = approach;
    const key = JSON.stringify([
      network.indexOf(table),
      approach,
      `${later}`,
      noting,
      this.#keyOf({ states, taken: [] }),
    ]);
    const known = this.#known.get(key);
    if (known) return known;

    const state = states.get(table) ?? table.state ?? {};
    const tracked = network.has(later | network.after(table), table);
    const barred = new Set(except);
    const shares = this.#groupsOf(table, state, way, tracked, noting).flatMap((group) =>
      this.#split(group, barred, table === this.target),
    );
    const total = shares.reduce((sum, { ways }) => sum + ways, 0n);
    const spread: Spread = new Map();
    for (const { first, onward, ways, times } of shares) {
      const moved = tracked && first.after ? new Map(states).set(table, first.after) : states;
      let rest = this.#spreadOf({ states: moved, taken: [] }, hitsOf(ways, total, times));
      for (const [i, next] of onward.entries()) {
        const ahead = onward
          .slice(i + 1)
          .reduce((all, each) => all | network.from(each.table), later);
        rest = this.#then(rest, (from) => this.#follow(next, from.states, ahead));
      }
      for (const end of rest.values()) {
        this.#add(
          spread,
          { states: this.#only(end.states, later), taken: noting ? first.keys : [] },
          end.hits,
        );
      }
      network.spend(1);
    }
    this.#known.set(key, spread);
    return spread;
  }

  #groupsOf(
    table: Rollable,
    state: TableState,
    approach: Approach,
    tracked: boolean,
    noting: boolean,
  ): Group[] {
    const { network } = this;
    const key = JSON.stringify([network.indexOf(table), state, approach, tracked, noting]);
    return cached(this.#groups, key, () => {
      const groups = new Map<unknown, Group>();
      const cases = network.casesOf(table, state, approach);
      for (const each of cases) {
        if (table === this.target)
          for (const label of each.labels) this.labels.set(label.key, label);
        const { onward, key: leadsTo } = this.onwardOf(each);
        // Which of them came up matters only if the roll remembers it.
        const remembered = noting || (tracked && each.after);
        const likeness = remembered ? network.likenessOf(table, each, tracked) : "";
        const alike = likeness === undefined ? each : `${likeness}/${leadsTo}`;
        cached(groups, alike, () => ({ cases: [], onward })).cases.push(each);
      }
      network.spend(cases.length);
      return [...groups.values()];
    });
  }

  /** A group's cases that may come up, by how often they meet the wanted outcome. */
  #split({ cases, onward }: Group, barred: ReadonlySet<string>, isTarget: boolean) {
    const shares: { first: Case; onward: Group["onward"]; ways: bigint; times: number }[] = [];
    for (const first of cases) {
      if (barred.size > 0 && first.keys.some((key) => barred.has(key))) continue;
      const times = isTarget ? first.labels.filter(({ key }) => key === this.#wanted).length : 0;
      (shares[times] ??= { first, onward, ways: 0n, times }).ways += first.ways;
    }
    this.network.spend(cases.length / 50);
    return shares.flat();
  }

  #follow(
    { table, approach, call, outcome }: Onward,
    states: Position["states"],
    later: TableSet,
  ): Spread {
    const counts = curveOf(call?.count ?? "1");
    const { numerator: made, denominator: all } = call?.chance ?? {
      numerator: 1n,
      denominator: 1n,
    };
    const most = made > 0n ? counts.highest : 0;
    const spread: Spread = new Map();
    let drawn = this.#spreadOf({ states, taken: [] }, CERTAIN);
    for (let count = 0; ; count++) {
      const ways =
        made * counts.waysIn([[count, count]]) + (count === 0 ? (all - made) * counts.ways : 0n);
      for (const end of ways > 0n ? drawn.values() : []) {
        const hits = andThen(hitsOf(ways, all * counts.ways), end.hits);
        this.#add(spread, { states: this.#only(end.states, later), taken: [] }, hits);
      }
      if (count === most) return spread;
      const more = count + 1 < most;
      const ahead = more ? later | this.network.from(table) : later;
      const noting = more && call?.different === true;
      drawn = this.#then(
        drawn,
        (from) => {
          const except = [...(approach.except ?? []), ...from.taken];
          const next = this.#draw(table, from.states, { ...approach, except }, ahead, noting);
          if (next.size > 0) return next;
          if (call?.different) throw noDifferentLeft(call, outcome);
          // A table with nothing left gives nothing.
          return this.#spreadOf({ states: from.states, taken: [] }, CERTAIN);
        },
        noting,
      );
    }
  }

  #then(before: Spread, next: (from: Position) => Spread, noting = false): Spread {
    const spread: Spread = new Map();
    for (const from of before.values()) {
      for (const { states, taken, hits } of next(from).values()) {
        const all = noting ? [...from.taken, ...taken].sort() : [];
        this.#add(spread, { states, taken: all }, andThen(from.hits, hits));
        this.network.spend(1);
      }
    }
    return spread;
  }

  #spreadOf(position: Position, hits: Hits): Spread {
    return new Map([[this.#keyOf(position), { ...position, hits }]]);
  }

  #add(spread: Spread, position: Position, hits: Hits): void {
    const key = this.#keyOf(position);
    const before = spread.get(key)?.hits;
    const sum = before ? orElse(before, hits) : hits;
    this.network.spendOn(
      sum.total,
      before !== undefined && sum.total !== before.total && sum.total !== hits.total,
    );
    spread.set(key, { ...position, hits: sum });
  }

  #only(states: Position["states"], kept: TableSet): Position["states"] {
    return states.size > 0
      ? new Map([...states].filter(([table]) => this.network.has(kept, table)))
      : states;
  }

  #keyOf({ states, taken }: Position): string {
    if (states.size === 0 && taken.length === 0) return "";
    const each = [...states].map(([table, { used = {}, ...rest }]) =>
      JSON.stringify([this.network.indexOf(table), Object.entries(used).sort(), rest]),
    );
    const key = JSON.stringify(taken) + each.sort().join();
    this.network.spend(key.length / 100);
    return key;
  }
}
