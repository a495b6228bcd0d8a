import { Refusal } from "../../refusal.ts";
import type { Design, Outcome } from "../../tables/design/schema.ts";
import type { StoreAction, TableStore } from "../../ui/builder/table-store.ts";
import type { ListedTable, Plan, SavedTable } from "../../tables/save/storage.ts";
import { host } from "../../ui/host.ts";
import { enqueue } from "../../ui/queue.ts";
import { say } from "../../ui/words.ts";
import { saveJournal } from "../journal.ts";
import { worldPlay } from "../play/host.ts";
import { addToHotbar } from "../play/hotbar.ts";
import { journalLink } from "../play/links.ts";
import { forPlayers } from "../play/privacy.ts";
import { rollDesign, rollTable } from "../play/roller.ts";
import { reconcileMarks } from "./drawn-marks.ts";
import { tableAt, type Table } from "./family.ts";
import { droppedOutcome, linkableTables } from "./linked-outcomes.ts";
import { withLock } from "./lock.ts";
import { whyLocked, mayCreateTables, packOf, uuidIn, WORLD, type Destination } from "./place.ts";
import { saveNew, saveOver } from "./save.ts";
import { sharingOffer } from "./sharing.ts";
import { readWorldTable, type WorldTable } from "./world-table.ts";

/** One builder's tables, in the world or in a compendium. */
export class WorldStore implements TableStore {
  /** Of the tables that have been in the form, by id. */
  readonly #uuids = new Map<string, string>();
  /** Where a new table goes. */
  #place: Destination;

  constructor(opened?: Table, place = opened ? placeBeside(opened) : WORLD) {
    this.#place = place;
    if (opened) this.#uuids.set(opened.id, opened.uuid);
  }

  uuidOf(id: string): string {
    return this.#uuids.get(id) ?? uuidIn(this.#place.pack, id);
  }

  read(id: string): Promise<SavedTable | undefined> {
    return enqueue(() => this.#read(id));
  }

  async #read(id: string): Promise<SavedTable | WorldTable | undefined> {
    const table = await tableAt(this.uuidOf(id));
    if (!table) return undefined;
    this.#place = placeBeside(table);
    const saved = await readWorldTable(table);
    return saved instanceof Refusal ? { version: "", name: table.name, locked: saved } : saved;
  }

  list(): readonly ListedTable[] {
    const index = packOf(this.#place.pack)?.index;
    return index?.map(({ name = "" }) => ({ name, design: () => undefined })) ?? linkableTables();
  }

  write = (design: Design) => this.commit({ design });

  async commit(plan: Plan): Promise<SavedTable | undefined> {
    const { design, over, restart, others = [] } = plan;
    const [first, ...rest] = others;
    await reconcileMarks(this.uuidOf(design.id));
    const saved = await withLock(async () => {
      const old = await this.#read(design.id);
      if (old?.version !== over || (old && !("family" in old))) return undefined;
      if (old && first) await saveNew([first, ...rest], this.#place);
      const table = await (old
        ? saveOver(design, old, restart)
        : saveNew([design, ...others], this.#place));
      this.#uuids.set(design.id, table.uuid);
      return this.#read(design.id);
    });
    // The table is saved even if this fails, and its next roll sets the marks too.
    await reconcileMarks(this.uuidOf(design.id)).catch(console.error);
    return saved;
  }

  play: TableStore["play"] = {
    ...worldPlay,
    async load(reference, near) {
      const table = await worldPlay.load(reference, near);
      return table && !game.user.isGM ? forPlayers(table) : table;
    },
  };

  mayCreate = mayCreateTables;

  async roll(design: Design, saved: boolean, unsaved: readonly Design[]): Promise<void> {
    const table = saved ? await tableAt(this.uuidOf(design.id)) : undefined;
    await (table ? rollTable(table) : rollDesign(design, unsaved));
  }

  actions(design: Design): readonly StoreAction[] {
    const copyLink = async () => {
      await host().copy(journalLink(await this.table(design)));
      host().tell(say("Saving.LinkCopied"));
    };
    const inWorld = game.tables.get(design.id);
    return [
      ...sharingOffer(inWorld?.uuid === this.uuidOf(design.id) ? inWorld : undefined, design),
      { label: say("Saving.AddToHotbar"), run: async () => addToHotbar(await this.table(design)) },
      { label: say("Saving.CopyLink"), run: copyLink },
    ];
  }

  async table(design: Design): Promise<Table> {
    const table = await tableAt(this.uuidOf(design.id));
    if (!table) throw new Refusal("tableIsGone");
    return table;
  }

  dropped(event: DragEvent, design: Design): Promise<Outcome | null> {
    return droppedOutcome(event, this.uuidOf(design.id));
  }

  tables(design: Design): ReturnType<TableStore["tables"]> {
    return linkableTables(this.uuidOf(design.id));
  }

  async saveJournal(name: string, html: string): Promise<void> {
    await saveJournal(name, html);
  }
}

/** The table's own folder, or the world if its compendium is closed to this user. */
function placeBeside(table: Table): Destination {
  if (table.pack && whyLocked(table)) return WORLD;
  return { pack: table.pack, folder: table.folder?.id ?? null };
}
