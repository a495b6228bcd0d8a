import { ONE } from "../../../dice/ratio.ts";
import { addTo } from "../../add-to.ts";
import { cached } from "../../cached.ts";
import { curveOf } from "../../design/curve.ts";
import type { TableState } from "../../programmes/index.ts";
import type { Rollable } from "../rollable.ts";
import { noDifferentLeft, type Approach } from "../tables-in-play.ts";
import type { Case, FurtherDraw, Line } from "./cases.ts";
import type { TableGraph, TableSet } from "./graph.ts";
import { andThen, CERTAIN, hitsOf, orElse, type Hits } from "./hits.ts";

/** The play state of each table that the roll has changed, and may draw from again. */
type States = ReadonlyMap<Rollable, TableState>;

/** A roll that is under way, with only what the rest of it depends on. */
interface Position {
  readonly states: States;
  /** The keys of the outcomes that a call for different ones has drawn so far. */
  readonly taken: readonly string[];
  /** Of all the ways that lead here. */
  readonly hits: Hits;
}

/** Every position that a roll may have reached. Equal ones share a key, and are added up. */
type Positions = Map<string, Position>;

/** What the rest of the roll needs to know of a draw. */
interface Needs {
  /** The tables that it may draw from, whose states must therefore be kept. */
  readonly later: TableSet;
  /** Whether it must know what came up, since the next draw is to give something different. */
  readonly taken?: boolean;
}

/**
 * Counts how often a roll meets one outcome of `target`, by following every way that it can go. Three
 * things keep that short: tables that cannot lead to `target` are skipped, state that no later draw
 * reads is dropped, and of cases that are interchangeable only one is followed.
 */
export class Counter {
  /** By key, the lines of `target` that the counts so far have come across. */
  readonly lines = new Map<string, Line>();
  readonly #groups = new Map<string, Case[][]>();
  readonly #further = new Map<Case, FurtherDraw[]>();
  /** The draws that have been counted for the wanted line. */
  readonly #draws = new Map<string, Positions>();
  #wanted = "";

  constructor(
    readonly graph: TableGraph,
    readonly target: Rollable,
  ) {}

  /** `wanted` is the key of a line. */
  count(wanted: string, approach: Approach): Hits {
    this.#wanted = wanted;
    this.#draws.clear();
    const ends = this.#draw(this.graph.root, new Map(), approach, { later: 0n });
    return [...ends.values()].map(({ hits }) => hits).reduce(orElse, hitsOf(0n, 1n));
  }

  /** The same for cases whose calls and links towards the target are the same. */
  furtherKey(each: Case): string {
    return this.#furtherDraws(each)
      .map(({ table, approach, call }) => [
        this.graph.indexOf(table),
        call?.typed,
        JSON.stringify(approach),
      ])
      .join();
  }

  /** Only those that can lead to the target. */
  #furtherDraws(each: Case): FurtherDraw[] {
    const { graph, target } = this;
    return cached(this.#further, each, () =>
      each.further.filter(({ table }) => graph.has(graph.reachedFrom(table), target)),
    );
  }

  /** One draw from `table`, with all that it calls and links to. Empty if it has nothing left. */
  #draw(table: Rollable, states: States, approach: Approach, needs: Needs): Positions {
    const { graph } = this;
    const { later, taken = false } = needs;
    const drawKey = [graph.indexOf(table), approach, `${later}`, taken, this.#keyOf(states)];
    return cached(this.#draws, JSON.stringify(drawKey), () => {
      const { except, ...unbarred } = approach;
      const barred = new Set(except);
      const state = states.get(table) ?? table.state ?? {};
      const isDrawnAgain = graph.has(later | graph.reachedAfter(table), table);
      const branches = this.#groupsOf(table, state, unbarred, isDrawnAgain, taken).flatMap(
        (group) => this.#branchesOf(group, barred, table),
      );
      const total = branches.reduce((sum, { ways }) => sum + ways, 0n);
      const ends: Positions = new Map();
      for (const { example, ways, times } of branches) {
        const { after, keys } = example;
        const moved = isDrawnAgain && after ? new Map(states).set(table, after) : states;
        const further = this.#furtherDraws(example);
        let positions = this.#startAt(moved, hitsOf(ways, total, times));
        for (const [i, next] of further.entries()) {
          const ahead = further
            .slice(i + 1)
            .reduce((all, each) => all | graph.reachedFrom(each.table), later);
          positions = this.#goOn(positions, (from) => this.#call(next, from.states, ahead));
        }
        for (const end of positions.values()) {
          this.#add(ends, this.#only(end.states, later), taken ? keys : [], end.hits);
        }
        graph.spend(1);
      }
      return ends;
    });
  }

  /** The table's cases, in groups after which the roll goes on with the same chances. */
  #groupsOf(
    table: Rollable,
    state: TableState,
    approach: Approach,
    isDrawnAgain: boolean,
    needsTaken: boolean,
  ): Case[][] {
    const { graph } = this;
    const key = JSON.stringify([graph.indexOf(table), state, approach, isDrawnAgain, needsTaken]);
    return cached(this.#groups, key, () => {
      const groups = new Map<unknown, Case[]>();
      const cases = graph.casesOf(table, state, approach);
      for (const each of cases) {
        if (table === this.target) for (const line of each.lines) this.lines.set(line.key, line);
        // Which of them came up matters only if the roll remembers it.
        const isRemembered = needsTaken || (isDrawnAgain && each.after);
        const likeness = isRemembered ? graph.likenessOf(table, each, isDrawnAgain) : "";
        addTo(groups, likeness === undefined ? each : `${likeness}/${this.furtherKey(each)}`, each);
      }
      graph.spend(cases.length);
      return [...groups.values()];
    });
  }

  /** Adds up a group's cases that may come up, by how many times they meet the wanted line. */
  #branchesOf(group: readonly Case[], barred: ReadonlySet<string>, table: Rollable) {
    const byTimes: { example: Case; ways: bigint; times: number }[] = [];
    for (const each of group) {
      if (barred.size > 0 && each.keys.some((key) => barred.has(key))) continue;
      const times =
        table === this.target ? each.lines.filter(({ key }) => key === this.#wanted).length : 0;
      (byTimes[times] ??= { example: each, ways: 0n, times }).ways += each.ways;
    }
    this.graph.spend(group.length / 50);
    // Without its holes.
    return byTimes.flat();
  }

  /** Draws from the table again and again, and after each draw adds the chance of stopping there. */
  #call(
    { table, approach, call, outcome }: FurtherDraw,
    states: States,
    later: TableSet,
  ): Positions {
    const counts = curveOf(call?.count ?? "1");
    const { numerator: made, denominator: all } = call?.chance ?? ONE;
    const most = made > 0n ? counts.highest : 0;
    const ends: Positions = new Map();
    let positions = this.#startAt(states);
    for (let count = 0; ; count++) {
      const notMade = count === 0 ? (all - made) * counts.ways : 0n;
      const ways = made * counts.waysAt(count) + notMade;
      for (const end of ways > 0n ? positions.values() : []) {
        const hits = andThen(hitsOf(ways, all * counts.ways), end.hits);
        this.#add(ends, this.#only(end.states, later), [], hits);
      }
      if (count === most) return ends;
      const isLast = count + 1 === most;
      const needs: Needs = isLast
        ? { later }
        : { later: later | this.graph.reachedFrom(table), taken: call?.different };
      const drawOnce = (from: Position) => {
        const except = [...(approach.except ?? []), ...from.taken];
        const next = this.#draw(table, from.states, { ...approach, except }, needs);
        if (next.size > 0) return next;
        if (call?.different) throw noDifferentLeft(call, outcome);
        // A table with nothing left gives nothing.
        return this.#startAt(from.states);
      };
      positions = this.#goOn(positions, drawOnce, needs.taken);
    }
  }

  /** Where one more `step` leads from each of these positions. */
  #goOn(positions: Positions, step: (from: Position) => Positions, keepsTaken = false): Positions {
    const ends: Positions = new Map();
    for (const from of positions.values()) {
      for (const to of step(from).values()) {
        const taken = keepsTaken ? [...from.taken, ...to.taken].sort() : [];
        this.#add(ends, to.states, taken, andThen(from.hits, to.hits));
        this.graph.spend(1);
      }
    }
    return ends;
  }

  #startAt(states: States, hits = CERTAIN): Positions {
    return new Map([[this.#keyOf(states), { states, taken: [], hits }]]);
  }

  #add(positions: Positions, states: States, taken: readonly string[], hits: Hits): void {
    const key = this.#keyOf(states, taken);
    const before = positions.get(key)?.hits;
    const sum = before ? orElse(before, hits) : hits;
    const hasNewTotal = sum.total !== before?.total && sum.total !== hits.total;
    this.graph.spendOn(sum.total, hasNewTotal);
    positions.set(key, { states, taken, hits: sum });
  }

  #only(states: States, kept: TableSet): States {
    if (states.size === 0) return states;
    return new Map([...states].filter(([table]) => this.graph.has(kept, table)));
  }

  #keyOf(states: States, taken: readonly string[] = []): string {
    if (states.size === 0 && taken.length === 0) return "";
    const each = [...states].map(([table, { used = {}, ...rest }]) =>
      JSON.stringify([this.graph.indexOf(table), Object.entries(used).sort(), rest]),
    );
    const key = JSON.stringify(taken) + each.sort().join();
    this.graph.spend(key.length / 100);
    return key;
  }
}
