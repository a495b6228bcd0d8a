import { randomId } from "../../tables/design/ids.ts";
import { MODULE_ID, ownFlags } from "../../tables/native/flags.ts";
import { enqueue, newQueue } from "../../ui/queue.ts";
import { createTable } from "../tables/create.ts";
import { hasDesign, type Table } from "../tables/family.ts";
import { subTableFolder } from "../tables/place.ts";
import { present, waitFor } from "./belief.ts";

/** Matches the mark of any run, so that the next one clears up after a reload cut one short. */
const MARKED = /^zo-check-[a-zA-Z0-9]{16}/;

type Row = readonly [low: number, high: number, more?: object];

/** The documents that the check works on. Each is named by the mark, or has it in its text. */
export class Samples {
  readonly mark = `zo-check-${randomId()}`;
  /** The check's cards are whispered to this user alone. This is whom the latest was meant for. */
  meantFor: readonly unknown[] = [];
  readonly #hadFolder = subTableFolder(null) !== undefined;

  readonly #hook = Hooks.on("preCreateChatMessage", (message) => {
    if (!JSON.stringify(message.toObject()).includes(this.mark)) return;
    this.meantFor = [...message.whisper];
    const flags = { [MODULE_ID]: { selfCheck: true } };
    message.updateSource({ whisper: [game.user.id], blind: false, sound: null, flags });
  });

  /** A table made without us. A row's text is its lowest total. */
  async nativeTable(formula = "1d1", rows: readonly Row[] = [[1, 1]]): Promise<Table> {
    const results = rows.map(([low, high, more]) => ({
      range: [low, high] as [number, number],
      description: String(low),
      ...more,
    }));
    return present(await RollTable.create({ name: this.mark, formula, results }));
  }

  linkTo({ uuid }: Table): Promise<Table> {
    const link = { type: "document", documentUuid: uuid, name: "link", description: "link" };
    return this.nativeTable("1d1", [[1, 1, link]]);
  }

  /** A table of ours, whose two outcomes share their only total and so need a sub-table. */
  design(more: object = {}): object {
    const outcomes = [{ text: `<b>Rats</b> & "mice" 'é'` }, { text: "Bats" }];
    const zones = [{ name: "Common", ranges: [[1, 1]], outcomes }];
    return { name: this.mark, formula: "1d1", zones, ...more };
  }

  table(more?: object): Promise<Table> {
    return createTable(this.design(more));
  }

  /** The card that `act` brings. */
  async posted(act: () => unknown): Promise<ChatMessage> {
    const before = new Set(ownMessages());
    await act();
    return waitFor(() => ownMessages().find((message) => !before.has(message)));
  }

  async remove(): Promise<void> {
    Hooks.off("preCreateChatMessage", this.#hook);
    // A copy may still be getting its sub-tables.
    await enqueue(() => Promise.resolve());
    const isOwn = ({ name }: { name: string | null }) => MARKED.test(name ?? "");
    const tables = game.tables.filter(isOwn);
    const { journal, macros, scenes, actors, folders } = game;
    const others = [journal, macros, scenes, actors, folders].flatMap(({ contents }) => [
      ...contents,
    ]);
    const packs = game.packs.filter(({ title }) => MARKED.test(title));
    const steps: (() => unknown)[] = [
      ...ownMessages().map((message) => () => message.delete()),
      ...others.filter(isOwn).map((each) => () => each.delete()),
      ...packs.map((pack) => () => pack.deleteCompendium()),
      // Deleting a table with a design would also clear away the world's own stray sub-tables.
      ...tables.filter(hasDesign).map((table) => () => table.unsetFlag(MODULE_ID, "design")),
      () => RollTable.deleteDocuments(tables.map(({ id }) => id)),
      () => {
        const folder = this.#hadFolder ? undefined : subTableFolder(null);
        return !game.tables.some((table) => table.folder?.id === folder?.id) && folder?.delete();
      },
    ];
    // One failure must not leave the rest behind.
    const ends = await Promise.allSettled(steps.map(newQueue()));
    for (const end of ends) if (end.status === "rejected") throw end.reason;
  }
}

function ownMessages(): ChatMessage[] {
  return game.messages.filter(({ flags }) => ownFlags(flags).selfCheck === true);
}
