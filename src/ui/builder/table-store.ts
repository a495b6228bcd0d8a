import type { Design, Outcome } from "../../tables/design/schema.ts";
import type { PlayHost } from "../../tables/play/play-host.ts";
import type { ListedTable, SavedTable, TableStorage } from "../../tables/save/storage.ts";

/** A button that only one host has, such as "Add to hotbar". The builder saves before it runs. */
export interface StoreAction {
  readonly label: string;
  /** The button then stands after this sentence, on a line under Save. */
  readonly notice?: string;
  run(design: Design): unknown;
}

export interface LinkableTable extends ListedTable {
  /** What an outcome needs to draw from it. */
  pick(): Pick<Outcome, "link" | "table" | "img">;
}

/** All that the builder needs of its host. */
export interface TableStore extends TableStorage {
  /** Finds called tables, and holds the switches and each table's play state. */
  readonly play: PlayHost;
  mayCreate(): boolean;
  /**
   * `saved` says that the form matches the stored table; if not, no state may move.
   * `unsaved` are tables that it calls and that the store does not hold yet.
   */
  roll(design: Design, saved: boolean, unsaved: readonly Design[]): Promise<void>;
  /** Asked at each keystroke. */
  actions?(design: Design): readonly StoreAction[];
  /** The outcome for a document dropped on a zone, or `null` for any other drop. */
  dropped?(event: DragEvent, design: Design): Promise<Outcome | null>;
  /** Other tables that an outcome can draw from: by link in a world, as a copy on the page. */
  tables(design: Design): readonly LinkableTable[];
  /** Keeps HTML as a journal entry. */
  saveJournal?(name: string, html: string): Promise<unknown>;
}

export interface Opening {
  readonly design: Design;
  /** What the store held under the design's id. Missing for a new table. */
  readonly saved?: SavedTable;
  /** The store holds the table, but a save would still change it. */
  readonly unsaved?: boolean;
  /** Shown above the form until the next save, such as a sub-table having been deleted. */
  readonly notices?: readonly string[];
}
