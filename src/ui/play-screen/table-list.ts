import type { Card } from "../../tables/play/card.ts";

export interface ListedTable {
  readonly uuid: string;
  readonly name: string;
  /** The label of its compendium. */
  readonly pack?: string;
  /** It is open in the builder beside the screen. */
  readonly isCurrent?: boolean;
  /** Its play state as stored, if it can be changed. Undo looks through these. */
  readonly play?: unknown;
}

/** What the play screen needs of Foundry or of the page, beside a `PlayHost`. */
export interface TableList {
  /** Those that this user may roll, in any order. It is read again after each `changed`. */
  tables(): readonly ListedTable[];
  pins(): readonly string[];
  togglePin(uuid: string): unknown;
  roll(uuid: string): unknown;
  /** With this, every row has a button for it. */
  readonly edit?: (uuid: string) => unknown;
  /** With this, a row can be dragged by its name. */
  readonly drag?: (uuid: string, data: DataTransfer) => void;
  /** Further buttons for an open row. */
  buttons(uuid: string): readonly { readonly label: string; readonly run: () => unknown }[];
  /** For an open row: its last roll that this user may read and that was not undone. */
  lastCard?(uuid: string): { roll: string; card?: Card } | undefined;
  /** Whether this user made the roll. A host with a single user leaves it out. */
  isOwn?(roll: string): boolean;
}
