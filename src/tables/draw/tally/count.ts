import { lcm, ONE } from "../../../dice/ratio.ts";
import { cached } from "../../cached.ts";
import { curveOf } from "../../design/curve.ts";
import type { TableState } from "../../programmes/index.ts";
import { dataKey } from "../../same-data.ts";
import type { Rollable } from "../rollable.ts";
import { noDifferentLeft, type Approach } from "../tables-in-play.ts";
import { Groups, waysOf, type Uses } from "./branches.ts";
import type { Case, FurtherDraw, Line } from "./cases.ts";
import type { TableGraph, TableSet } from "./graph.ts";
import { andThen, hitsOf, orElse, type Hits } from "./hits.ts";

const STEPS_PER_BRANCH = 8;

/** A table that the rolls have changed, and may draw from again. */
interface Played {
  readonly table: Rollable;
  readonly state: TableState;
  readonly uses: Uses;
  /** Equal tables, states and uses have the same id. */
  readonly id: number;
}

/** Rolls that are under way, with only what the rest of them depends on. */
interface Position {
  /** In the order of their ids. */
  readonly played: readonly Played[];
  /** What a call for different outcomes has drawn so far. */
  readonly taken: readonly string[];
  /** Of all the ways that lead here. */
  readonly hits: Hits;
}

/** Every position that the rolls may have reached, with the total that their hits are out of. */
interface Positions {
  readonly list: readonly Position[];
  readonly total: bigint;
}

/** What the rest of the rolls needs to know of a draw. */
interface Needs {
  /** The tables that it may draw from, whose states must therefore be kept. */
  readonly later: TableSet;
  /** Whether it must know what came up, since the next draw is to give something different. */
  readonly taken?: boolean;
}

/**
 * Counts how often rolls meet one outcome of `target`, by following every way that they can go. Three
 * things keep that short: tables that cannot lead to `target` are skipped, state that no later draw
 * reads is dropped, and of outcomes that are alike only one is followed.
 */
export class Counter {
  /** By key, the lines of `target` that were met. Those with the same `alike` have equal figures. */
  readonly lines = new Map<string, Line & { alike: string }>();
  readonly #groups = new Map<string, Groups>();
  readonly #further = new Map<readonly FurtherDraw[], FurtherDraw[]>();
  readonly #ids = new Map<string, number>();
  /** The draws that have been counted for the wanted line. */
  readonly #draws = new Map<string, Positions>();
  #wanted = "";

  constructor(
    private readonly graph: TableGraph,
    private readonly target: Rollable,
  ) {}

  /**
   * `wanted` is the key of a line. Rolls that change nothing for the next are counted only once,
   * and `repeats` then says how many there are.
   */
  count(wanted: string, rolls: number): Hits & { repeats: number } {
    const { root, approach } = this.graph;
    this.#wanted = wanted;
    this.#draws.clear();
    const later = rolls > 1 ? this.graph.reachedFrom(root) : 0n;
    let { list } = this.#draw(root, [], approach, { later });
    const carriesOver = list.some(({ played }) => played.length > 0);
    if (carriesOver) {
      // Rolls in a row are like one call for that many draws.
      list = this.#call({ table: root, approach, outcome: "" }, [], 0n, `${rolls}`).list;
    }
    const all = list.map(({ hits }) => hits).reduce(orElse, hitsOf(0n));
    return { ...all, repeats: carriesOver ? 1 : rolls };
  }

  /** One draw from `table`, with all that it calls and links to. Empty if it has nothing left. */
  #draw(table: Rollable, played: readonly Played[], approach: Approach, needs: Needs): Positions {
    const { graph } = this;
    const { later, taken = false } = needs;
    const key = [graph.indexOf(table), later, taken, idsOf(played), JSON.stringify(approach)];
    return cached(this.#draws, key.join(" "), () => {
      const { except = [], ...withoutExcept } = approach;
      const own = played.find((each) => each.table === table);
      const { state = table.state ?? {}, uses = {} } = own ?? {};
      const isDrawnAgain = graph.has(later | graph.reachedAfter(table), table);
      const barsRepeats = taken || except.length > 0;
      const groups = this.#groupsOf(table, state, withoutExcept, isDrawnAgain, barsRepeats);
      const branches = groups.branches(uses, table === this.target ? this.#wanted : "", except);
      graph.spend(STEPS_PER_BRANCH * (1 + branches.length) + except.length);
      const parts = branches.map(({ example, ways, taken, uses: usesAfter }) => {
        const { after, lines } = example;
        let moved = played;
        if (isDrawnAgain && (after ?? usesAfter)) {
          const now = { table, state: after ?? state, uses: usesAfter ?? uses };
          const id = this.#idOf([graph.indexOf(table), now.state, now.uses]);
          const others = played.filter((each) => each !== own);
          moved = [...others, { ...now, id }].sort((a, b) => a.id - b.id);
        }
        const met = table === this.target ? lines.filter((line) => line.key === this.#wanted) : [];
        return { taken, hits: hitsOf(ways, met.length), next: this.#follow(example, moved, later) };
      });
      return this.#join(waysOf(branches), parts, needs);
    });
  }

  /** A table's cases, grouped as coarsely as the rest of the rolls allows. */
  #groupsOf(
    table: Rollable,
    state: TableState,
    approach: Approach,
    isDrawnAgain: boolean,
    barsRepeats: boolean,
  ): Groups {
    const { graph } = this;
    const key = dataKey([graph.indexOf(table), state, approach, isDrawnAgain, barsRepeats]);
    graph.spend(key.length / 50);
    return cached(this.#groups, key, () => {
      const cases = graph.casesOf(table, state, approach);
      const classOf = ({ likeness }: Case) =>
        likeness && `${this.#idOf([likeness.key, this.#furtherKey(likeness.further)])}`;
      const groupOf = (each: Case) => {
        const { likeness, after, zone, further } = each;
        // The rolls must remember what came up if it has a stock, or may not be repeated.
        const id = barsRepeats || likeness?.stock !== Infinity ? classOf(each) : undefined;
        if (id !== undefined) return { key: id, id };
        if (barsRepeats) return { key: each };
        // Otherwise all that matters is what follows from it.
        return { key: dataKey([zone?.ranges, isDrawnAgain && after, this.#furtherKey(further)]) };
      };
      if (table === this.target) {
        for (const each of cases) {
          for (const line of each.lines) this.#note(line, classOf(each));
          for (const line of each.successor?.lines ?? []) this.#note(line);
        }
      }
      graph.spend(STEPS_PER_BRANCH * cases.length);
      return new Groups(cases, groupOf);
    });
  }

  /** Lists a line under its class. If outcomes of different classes give it, it is counted alone. */
  #note(line: Line, alike = line.key): void {
    const before = this.lines.get(line.key)?.alike ?? alike;
    this.lines.set(line.key, { ...line, alike: before === alike ? alike : line.key });
  }

  /** Only those that can lead to the target. */
  #towardsTarget(further: readonly FurtherDraw[]): FurtherDraw[] {
    const { graph, target } = this;
    return cached(this.#further, further, () =>
      further.filter(({ table }) => graph.has(graph.reachedFrom(table), target)),
    );
  }

  /** The same for calls and links that do the same towards the target. */
  #furtherKey(further: readonly FurtherDraw[]): unknown {
    return this.#towardsTarget(further).map(({ table, approach, call }) => [
      this.graph.indexOf(table),
      call?.typed,
      approach,
    ]);
  }

  /** Makes a case's calls and follows its links, one after another. */
  #follow({ further }: Case, played: readonly Played[], later: TableSet): Positions {
    const draws = this.#towardsTarget(further);
    let positions = startAt(played);
    for (const [i, next] of draws.entries()) {
      const ahead = draws
        .slice(i + 1)
        .reduce((all, { table }) => all | this.graph.reachedFrom(table), later);
      positions = this.#goOn(positions, (from) => this.#call(next, from.played, ahead), {
        later: ahead,
      });
    }
    return positions;
  }

  /** Draws from the table again and again, and after each draw adds the chance of stopping there. */
  #call(
    { table, approach, call, outcome }: FurtherDraw,
    played: readonly Played[],
    later: TableSet,
    formula = call?.count ?? "1",
  ): Positions {
    const counts = curveOf(formula);
    const { numerator: made, denominator: all } = call?.chance ?? ONE;
    const most = made > 0n ? counts.highest : 0;
    const stops = [];
    let positions = startAt(played);
    for (let count = 0; ; count++) {
      const notMade = count === 0 ? (all - made) * counts.ways : 0n;
      const ways = made * counts.waysAt(count) + notMade;
      if (ways > 0n) stops.push({ taken: [], hits: hitsOf(ways), next: positions });
      if (count === most) return this.#join(all * counts.ways, stops, { later });
      const isLast = count + 1 === most;
      const needs: Needs = isLast
        ? { later }
        : { later: later | this.graph.reachedFrom(table), taken: call?.different };
      const drawOnce = (from: Position) => {
        const except = [...(approach.except ?? []), ...from.taken];
        const next = this.#draw(table, from.played, { ...approach, except }, needs);
        if (next.list.length > 0) return next;
        if (call?.different) throw noDifferentLeft(call, outcome);
        // A table with nothing left gives nothing.
        return startAt(from.played);
      };
      positions = this.#goOn(positions, drawOnce, needs);
    }
  }

  /** Where one more `step` leads from each of these positions. */
  #goOn({ list, total }: Positions, step: (from: Position) => Positions, needs: Needs): Positions {
    return this.#join(
      total,
      list.map((from) => ({ ...from, next: step(from) })),
      needs,
    );
  }

  /** Each part has its hits out of `total`, and goes on to its `next`. Equal positions are added up. */
  #join(
    total: bigint,
    parts: readonly (Omit<Position, "played"> & { next: Positions })[],
    needs: Needs,
  ): Positions {
    const { graph } = this;
    const totals = new Set(parts.map(({ next }) => next.total));
    const scale = [...totals].reduce(lcm, 1n);
    const steps = parts.reduce((sum, { next }) => sum + next.list.length, 0);
    graph.spend(steps + parts.length);
    graph.spendOn(total, scale, steps);
    graph.spendOn(scale, scale, totals.size - 1);
    const ends = new Map<string, Position>();
    for (const { next, ...from } of parts) {
      const factor = hitsOf(scale / next.total);
      for (const to of next.list) {
        const played = to.played.filter(({ table }) => graph.has(needs.later, table));
        const taken = needs.taken ? [...from.taken, ...to.taken].sort() : [];
        const key = needs.taken ? idsOf(played) + JSON.stringify(taken) : idsOf(played);
        const hits = andThen(from.hits, andThen(factor, to.hits));
        const before = ends.get(key)?.hits;
        ends.set(key, { played, taken, hits: before ? orElse(before, hits) : hits });
        graph.spend(key.length / 50);
      }
    }
    return { list: [...ends.values()], total: total * scale };
  }

  /** A short name for data, which keeps the keys that hold it short too. */
  #idOf(data: unknown): number {
    const key = dataKey(data);
    this.graph.spend(key.length / 50);
    return cached(this.#ids, key, () => this.#ids.size);
  }
}

function startAt(played: readonly Played[]): Positions {
  return { list: [{ played, taken: [], hits: hitsOf(1n) }], total: 1n };
}

function idsOf(played: readonly Played[]): string {
  return played.map(({ id }) => id).join();
}
