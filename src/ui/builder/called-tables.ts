import { attempt, Refusal } from "../../refusal.ts";
import { cached } from "../../tables/cached.ts";
import { bindCalls } from "../../tables/design/bind-calls.ts";
import type { Design } from "../../tables/design/schema.ts";
import { checkCalls } from "../../tables/draw/call-problems.ts";
import {
  findAmong,
  gatherTables,
  reachableFrom,
  referencesIn,
  type FindTable,
  type Reference,
} from "../../tables/draw/find-tables.ts";
import { rollableDesign, type Rollable } from "../../tables/draw/rollable.ts";
import type { PlayedTable } from "../../tables/play/played-table.ts";
import { asNewTables } from "../../tables/save/new-tables.ts";
import { checkRights } from "../../tables/save/plan.ts";
import type { Plan } from "../../tables/save/storage.ts";
import type { TableStore } from "./table-store.ts";

/** The form's table among those that it calls, as a roll would find them. */
export interface Surroundings {
  readonly table: Rollable;
  readonly find: FindTable;
  /** `table` first. */
  readonly reached: readonly Rollable[];
}

/** Looks up what the form's table calls. Loading takes a moment, so it remembers what it found. */
export class CalledTables {
  /** Those that came with an example or an import and are not stored yet, by id. */
  readonly #unsaved = new Map<string, Rollable>();
  readonly #loads = new Map<string, Promise<PlayedTable | undefined>>();
  #loaded: { key?: string; own?: Rollable; find?: FindTable } = {};
  readonly #keys = new WeakMap<Design, string>();
  #known = new WeakMap<Design, Surroundings>();
  #latest = "";
  #forgotten = 0;

  constructor(readonly store: TableStore) {}

  /** For when the store's tables, or their play state, have changed. */
  forget(): void {
    this.#loads.clear();
    this.#forgotten++;
    this.#loaded = { ...this.#loaded, key: undefined };
  }

  isLoaded(design: Design): boolean {
    return this.#loaded.key === this.#keyOf(design);
  }

  async load(design: Design): Promise<void> {
    const mine = (this.#latest = `${this.#forgotten} ${this.#keyOf(design)}`);
    if (this.isLoaded(design)) return;
    const own = await this.#load({ id: design.id });
    const table = { ...rollableDesign(design), uuid: own?.uuid };
    const find = await gatherTables(
      table,
      async (reference) => this.#unsaved.get(reference.id ?? "") ?? this.#load(reference, own),
    );
    // A later keystroke may ask for other tables.
    if (mine !== this.#latest) return;
    this.#loaded = { key: this.#keyOf(design), own, find };
    this.#known = new WeakMap();
  }

  #load(reference: Reference, near?: PlayedTable): Promise<PlayedTable | undefined> {
    return cached(this.#loads, JSON.stringify([reference, near?.uuid]), () =>
      this.store.play.load(reference, near),
    );
  }

  #keyOf(design: Design): string {
    return cached(this.#keys, design, () => {
      const references = new Set(referencesIn(design).map((each) => JSON.stringify(each)));
      return [design.id, references.size > 0 && design.name, ...references].join();
    });
  }

  /** The table as it is stored, with its play state. */
  stored({ id }: Design): Rollable | undefined {
    return this.#loaded.own?.id === id ? this.#loaded.own : undefined;
  }

  around(design: Design): Surroundings {
    return cached(this.#known, design, () => {
      const loaded = this.#loaded.find;
      const { uuid, state } = this.stored(design) ?? {};
      const table = { ...rollableDesign(design), uuid, state };
      const itself = findAmong([table]);
      const find: FindTable = (reference) => {
        const found = itself(reference) ?? loaded?.(reference);
        return found?.id === design.id ? table : found;
      };
      return { table, find, reached: reachableFrom(table, find) };
    });
  }

  /** Why no roll could follow the design's calls. */
  refusalOf(design: Design): Refusal | undefined {
    if (!this.isLoaded(design) || referencesIn(design).length === 0) return undefined;
    const { table, find } = this.around(design);
    const checked = attempt(() => {
      this.checkRights(design);
      checkCalls(table, find);
    });
    return checked instanceof Refusal ? checked : undefined;
  }

  /** Calls of their own would let a player read any table. Those that the GM saved may stay. */
  checkRights(design: Design): void {
    checkRights([design, ...this.unsaved(design)], this.around(design).find, this.stored(design));
  }

  /** The designs of the other tables that a roll can reach. */
  designs(design: Design): Design[] {
    if (referencesIn(design).length === 0) return [];
    return this.around(design)
      .reached.slice(1)
      .flatMap((table) => table.design ?? []);
  }

  unsaved(design: Design): Design[] {
    if (this.#unsaved.size === 0) return [];
    return this.designs(design).filter(({ id }) => this.#unsaved.has(id));
  }

  /**
   * Makes new tables of a design and those that come with it, and returns the first. Where the
   * store has such a called table already, that one is called instead.
   */
  adopt(design: Design, others: readonly Design[]): Design {
    const { tables, called } = asNewTables({ tables: [design], called: others }, this.store.list());
    for (const other of called) this.#unsaved.set(other.id, rollableDesign(other));
    return tables[0];
  }

  /** The design with each name in braces tied to the table that it stands for now. */
  bound(design: Design): Design {
    return bindCalls(design, (name) => this.around(design).find({ name }));
  }

  markSaved({ others = [] }: Plan): void {
    for (const { id } of others) this.#unsaved.delete(id);
  }
}

/** For a design that is saved without passing through the form. */
export async function checkRightsOf(design: Design, store: TableStore): Promise<void> {
  if (store.play.isGm()) return;
  const called = new CalledTables(store);
  await called.load(design);
  called.checkRights(design);
}
