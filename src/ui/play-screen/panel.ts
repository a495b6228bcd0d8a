import type { Card } from "../../tables/play/card.ts";
import type { PlayHost } from "../../tables/play/play-host.ts";
import type { Panel } from "../screen.ts";
import type { Offer } from "../table-card/card-panel.ts";

declare module "../templates.ts" {
  interface Views {
    "play-screen/screen": { rows: readonly ListedTable[] };
  }
}

export interface ListedTable {
  readonly uuid: string;
  readonly name: string;
  /** The label of its compendium. */
  readonly pack?: string;
  /** Its play state as stored, if it can be changed. Undo looks through these. */
  readonly play?: unknown;
}

/** What the play screen needs of Foundry or of the page, beside a `PlayHost`. */
export interface TableList {
  /** Those that this user may roll, in any order. It is read again after each `changed`. */
  tables(): readonly ListedTable[];
  pins(): readonly string[];
  setPins(uuids: readonly string[]): unknown;
  roll(uuid: string): unknown;
  /** Further buttons for an open row. */
  buttons(uuid: string): Offer["buttons"];
  /** For an open row: its last roll that this user may read and that was not undone. */
  lastCard?(uuid: string): Card | undefined;
}

export function playScreen(_host: PlayHost, list: TableList): Panel {
  return {
    template: "play-screen/screen",
    view: () => ({ rows: list.tables().slice(0, 20) }),
    actions: { roll: ({ dataset: { table = "" } }) => list.roll(table) },
  };
}
