import { Refusal } from "../../../refusal.ts";
import { cached } from "../../cached.ts";
import type { TableState } from "../../programmes/index.ts";
import { dataKey } from "../../same-data.ts";
import { callChecker } from "../call-problems.ts";
import { nextTables, reachableFrom, referencesOf } from "../find-tables.ts";
import type { Rollable } from "../rollable.ts";
import { keyOf, landingsOf, type Approach, type TablesInPlay } from "../tables-in-play.ts";
import { caseOf, type Case } from "./cases.ts";
import { likenessesOf, type Likeness } from "./likeness.ts";

/** A set of tables, with a bit for each, so that it is quick to join and to make a key of. */
export type TableSet = bigint;

/** A step takes about a microsecond. Counting steps, not time, gives every machine one answer. */
const MOST_STEPS = 3_000_000;
const STEPS_PER_CASE = 30;

/** The tables that one tally can reach, which lead to which, and how much work it has left. */
export class TableGraph {
  readonly tables: readonly Rollable[];
  readonly #indices: ReadonlyMap<Rollable, number>;
  readonly #after = new Map<Rollable, TableSet>();
  readonly #cases = new Map<string, Case[]>();
  readonly #likenesses = new Map<Rollable, Map<string, Likeness>>();
  /** No table is drawn from more often than this, over all the rolls. */
  readonly mostDraws: number;
  #steps = 0;

  /** `approach` is that of each roll's first draw. */
  constructor(
    readonly inPlay: TablesInPlay,
    readonly root: Rollable,
    readonly approach: Approach,
    rolls: number,
  ) {
    this.tables = reachableFrom(root, inPlay.find);
    this.#indices = new Map(this.tables.map((table, index) => [table, index]));
    const hasLinks = this.tables.flatMap(referencesOf).some(({ name }) => name === undefined);
    this.mostDraws = hasLinks ? Infinity : rolls * (1 + callChecker(inPlay.find)(root).draws);
    const next = new Map(this.tables.map((table) => [table, nextTables(table, inPlay.find)]));
    for (const table of this.tables) {
      const reached = new Set(next.get(table));
      for (const each of reached) for (const further of next.get(each) ?? []) reached.add(further);
      this.#after.set(
        table,
        [...reached].reduce((set, each) => set | this.#bitOf(each), 0n),
      );
    }
  }

  indexOf(table: Rollable): number {
    return this.#indices.get(table) ?? -1;
  }

  has(set: TableSet, table: Rollable): boolean {
    return (set & this.#bitOf(table)) !== 0n;
  }

  /** The tables that a draw from this one can go on to. It is among them only if it can recur. */
  reachedAfter(table: Rollable): TableSet {
    return this.#after.get(table) ?? 0n;
  }

  /** The table, and what it can go on to. */
  reachedFrom(table: Rollable): TableSet {
    return this.reachedAfter(table) | this.#bitOf(table);
  }

  casesOf(table: Rollable, state: TableState, approach: Approach): Case[] {
    return cached(this.#cases, dataKey([this.indexOf(table), state, approach]), () => {
      const lookup = this.inPlay.lookup(table, state, approach);
      if (!lookup.curve) {
        throw new Refusal("tallyUnreadableDice", { table: table.name, formula: table.formula });
      }
      const likenesses = cached(this.#likenesses, table, () => likenessesOf(this, table));
      const stockKept = Object.keys(state.used ?? {}).length;
      this.spend(table.rows.length);
      return landingsOf(lookup).map((landing) => {
        const likeness = likenesses.get(landing.endings.map(keyOf).join("\n"));
        this.spend(STEPS_PER_CASE + (likeness ? 0 : stockKept));
        return caseOf(this.inPlay, table, state, approach, landing, likeness);
      });
    });
  }

  /** Counts steps of work, and refuses a tally that takes too many. */
  spend(steps: number): void {
    this.#steps += steps;
    if (this.#steps > MOST_STEPS) throw new Refusal("tallyTooLong", { table: this.root.name });
  }

  /** For multiplying two long numbers so many `times`. */
  spendOn(a: bigint, b: bigint, times: number): void {
    const words = (number: bigint) => number.toString(16).length / 16;
    this.spend((times * words(a) * (10 + words(b))) / 100);
  }

  #bitOf(table: Rollable): TableSet {
    return 1n << BigInt(this.indexOf(table));
  }
}
