import { Refusal } from "../../../refusal.ts";
import { cached } from "../../cached.ts";
import { usesProgramme, type TableState } from "../../programmes/index.ts";
import { nextTables, reachableFrom } from "../find-tables.ts";
import type { Rollable } from "../rollable.ts";
import type { Approach, TablesInPlay } from "../tables-in-play.ts";
import { casesOf, type Case } from "./cases.ts";

/** A bit for each table. */
export type TableSet = bigint;

/** A step takes a microsecond or two. Counting steps, not time, gives every machine one answer. */
const MOST_STEPS = 1_000_000;
const STEPS_PER_CASE = 5;
const SMALL = 1n << 512n;

/** The tables that one tally can reach, which lead to which, and how much work it has left. */
export class Network {
  readonly tables: readonly Rollable[];
  readonly #indices: ReadonlyMap<Rollable, number>;
  readonly #after = new Map<Rollable, TableSet>();
  readonly #cases = new Map<string, Case[]>();
  #steps = 0;

  /** `shifted` says that the root's first draw has other dice than any further one. */
  constructor(
    readonly inPlay: TablesInPlay,
    readonly root: Rollable,
    readonly shifted: boolean,
  ) {
    this.tables = reachableFrom(root, inPlay.find);
    this.#indices = new Map(this.tables.map((table, index) => [table, index]));
    const next = new Map(this.tables.map((table) => [table, nextTables(table, inPlay.find)]));
    for (const table of this.tables) {
      const reached = new Set(next.get(table));
      for (const each of reached) for (const further of next.get(each) ?? []) reached.add(further);
      this.#after.set(table, this.#setOf([...reached]));
    }
  }

  indexOf(table: Rollable): number {
    return this.#indices.get(table) ?? -1;
  }

  has(set: TableSet, table: Rollable): boolean {
    return (set & this.#setOf([table])) !== 0n;
  }

  /** What a draw from the table can go on to. It holds the table only if that can recur. */
  after(table: Rollable): TableSet {
    return this.#after.get(table) ?? 0n;
  }

  /** The table, and what it can go on to. */
  from(table: Rollable): TableSet {
    return this.after(table) | this.#setOf([table]);
  }

  leadingTo(target: Rollable): TableSet {
    return this.#setOf(this.tables.filter((table) => this.has(this.from(table), target)));
  }

  casesOf(table: Rollable, state: TableState, approach: Approach): Case[] {
    return cached(this.#cases, JSON.stringify([this.indexOf(table), state, approach]), () => {
      if (!this.inPlay.lookup(table, state, approach).curve) {
        throw new Refusal("tallyUnreadableDice", { table: table.name, formula: table.formula });
      }
      this.spend(table.rows.length * STEPS_PER_CASE);
      return casesOf(this.inPlay, table, state, approach);
    });
  }

  /**
   * Equal for cases that could trade places, and missing for one that stands alone. `changing` says
   * that the table's state may move between its draws.
   */
  likenessOf(table: Rollable, each: Case, changing: boolean): string | undefined {
    const shifts = this.shifted && table === this.root && this.has(this.after(table), table);
    if (!each.distinct || shifts) return undefined;
    const steady = !changing && !(table.design && usesProgramme(table.design));
    return steady ? `${each.ways}` : each.likeness;
  }

  /** Refuses when the work is used up. */
  spend(steps: number): void {
    this.#steps += steps;
    if (this.#steps > MOST_STEPS) throw new Refusal("tallyTooLong", { table: this.root.name });
  }

  /** For arithmetic on a long number. Finding a common divisor takes the square of its length. */
  spendOn(number: bigint, divided: boolean): void {
    if (number < SMALL) return;
    const length = number.toString(32).length / 100;
    this.spend(divided ? 5 * length ** 2 : length ** 1.5);
  }

  #setOf(tables: readonly Rollable[]): TableSet {
    return tables.reduce((set, table) => set | (1n << BigInt(this.indexOf(table))), 0n);
  }
}
