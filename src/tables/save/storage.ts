import type { Refusal } from "../../refusal.ts";
import type { Design } from "../design/schema.ts";
import type { Reference } from "../draw/find-tables.ts";
import type { Rollable } from "../draw/rollable.ts";

/** A table as it is stored at one moment. */
export interface SavedTable {
  /** Differs after any change that a save would overwrite. A new name alone is no such change. */
  readonly version: string;
  readonly name: string;
  /** Missing if what is stored makes no design. */
  readonly design?: Design;
  /** Its rows were edited outside the builder. */
  readonly editedOutside?: boolean;
  /** Saving its design as it is would change it, as by rebuilding a sub-table. */
  readonly needsSaving?: boolean;
  /** Why this user may not write it. */
  readonly locked?: Refusal;
}

export interface ListedTable {
  readonly name: string;
  /** As it was last saved, if the builder made it. Reading it takes time, so few are asked for. */
  design(): Design | undefined;
}

/** What a host is to store. Each table goes under its design's id. */
export interface Plan {
  readonly design: Design;
  /** The version that it replaces. Missing for a new table. */
  readonly over?: string;
  /** Nothing is to be left of its play. */
  readonly restart?: boolean;
  /** The caller clears up unused sub-tables, once for many saves. */
  readonly leaveOrphans?: boolean;
  /** New tables that are saved with it. */
  readonly others?: readonly Design[];
}

/** Where tables are kept, by their ids: a Foundry world or compendium, or the browser's storage. */
export interface TableStorage {
  readonly play: {
    /** `near` is the table that calls it. */
    load(reference: Reference, near?: Rollable): Promise<Rollable | undefined>;
  };
  /** The tables that a new one would stand beside. */
  list(): readonly ListedTable[];
  uuidOf(id: string): string;
  read(id: string): Promise<SavedTable | undefined>;
  /**
   * Writes the whole plan, and resolves to the table of its `design`. If that is not at the version
   * which the plan expects, it writes nothing and resolves to `undefined`. If a write fails, it
   * takes the others back and throws.
   */
  commit(plan: Plan): Promise<SavedTable | undefined>;
}
