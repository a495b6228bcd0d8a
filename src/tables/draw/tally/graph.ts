import { Refusal } from "../../../refusal.ts";
import { cached } from "../../cached.ts";
import { usesProgramme, type TableState } from "../../programmes/index.ts";
import { nextTables, reachableFrom } from "../find-tables.ts";
import type { Rollable } from "../rollable.ts";
import type { Approach, TablesInPlay } from "../tables-in-play.ts";
import { casesOf, type Case } from "./cases.ts";

/** A set of tables, with a bit for each, so that it is quick to join and to make a key of. */
export type TableSet = bigint;

/** A step takes a microsecond or two. Counting steps, not time, gives every machine one answer. */
const MOST_STEPS = 1_000_000;
const STEPS_PER_CASE = 5;
/** Arithmetic on shorter numbers than this costs no extra steps. */
const SMALL = 1n << 512n;

/** The tables that one tally can reach, which lead to which, and how much work it has left. */
export class TableGraph {
  readonly tables: readonly Rollable[];
  readonly #indices: ReadonlyMap<Rollable, number>;
  readonly #after = new Map<Rollable, TableSet>();
  readonly #cases = new Map<string, Case[]>();
  #steps = 0;

  /** With `hasOptions`, a modifier or a tension die changes the root's first draw, and no other. */
  constructor(
    readonly inPlay: TablesInPlay,
    readonly root: Rollable,
    readonly hasOptions: boolean,
  ) {
    this.tables = reachableFrom(root, inPlay.find);
    this.#indices = new Map(this.tables.map((table, index) => [table, index]));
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
    return cached(this.#cases, JSON.stringify([this.indexOf(table), state, approach]), () => {
      if (!this.inPlay.lookup(table, state, approach).curve) {
        throw new Refusal("tallyUnreadableDice", { table: table.name, formula: table.formula });
      }
      this.spend(table.rows.length * STEPS_PER_CASE);
      return casesOf(this.inPlay, table, state, approach);
    });
  }

  /**
   * The same for cases that are interchangeable, and missing for one that must be counted on its own.
   * `mayChange` says that the table's state may change between its draws.
   */
  likenessOf(table: Rollable, each: Case, mayChange: boolean): string | undefined {
    const recursOnOtherDice =
      this.hasOptions && table === this.root && this.has(this.reachedAfter(table), table);
    if (!each.isDistinct || recursOnOtherDice) return undefined;
    const chancesMove = mayChange || (table.design && usesProgramme(table.design));
    return chancesMove ? each.likeness : `${each.ways}`;
  }

  /** Counts steps of work, and refuses a tally that takes too many. */
  spend(steps: number): void {
    this.#steps += steps;
    if (this.#steps > MOST_STEPS) throw new Refusal("tallyTooLong", { table: this.root.name });
  }

  /** For arithmetic on a long number. Finding a common divisor takes the square of its length. */
  spendOn(number: bigint, needsGcd: boolean): void {
    if (number < SMALL) return;
    const length = number.toString(32).length / 100;
    this.spend(needsGcd ? 5 * length ** 2 : length ** 1.5);
  }

  #bitOf(table: Rollable): TableSet {
    return 1n << BigInt(this.indexOf(table));
  }
}
