import { formatTable, type Design } from "../../../index.ts";
import { randomId } from "../../../tables/design/ids.ts";
import { MODULE_ID, ownFlags } from "../../../tables/native/flags.ts";
import type { Table } from "../../tables/family.ts";
import { syncStatusOf } from "../../tables/sync-status.ts";
import { expectHook, expectSame, present, textsOf, waitFor, type Beliefs } from "../belief.ts";

const statusOf = async (table: Table) => (await syncStatusOf(table)).kind;

/** One of each thing that our cards and journal pages, or a system's cards, cannot do without. */
const MARKUP = `<div class="a" data-b="c" role="img" aria-label="d" tabindex="0" style="--e: 1">
  <button type="button">f</button><details><summary>g</summary></details>
  <table><tbody><tr><td style="background: #eee">h</td></tr></tbody></table></div>`;
const PARTS = [
  ".a[data-b][role][aria-label][tabindex]",
  ".a[style*='--e']",
  "button",
  "details summary",
  "td[style*=background]",
];

export const DOCUMENTS: Beliefs = {
  async idsKept({ mark }) {
    const _id = randomId();
    const row = randomId();
    const table = await RollTable.create(
      { _id, name: mark, formula: "1d1", results: [{ _id: row, range: [1, 1] }] },
      { keepId: true, keepEmbeddedIds: true },
    );
    expectSame([table?.id, table?.results.contents[0]?.id], [_id, row]);
  },
  async textKept(samples) {
    expectSame(await statusOf(await samples.table()), "sound");
  },
  async markupKept({ mark }) {
    const pages = [{ name: mark, type: "text" as const, text: { content: MARKUP } }];
    const entry = await JournalEntry.create({ name: mark, pages });
    const message = await ChatMessage.create({ flavor: mark, content: MARKUP });
    for (const html of [entry?.pages.contents[0]?.text.content, message?.content]) {
      const { body } = new DOMParser().parseFromString(html ?? "", "text/html");
      expectSame(
        PARTS.filter((part) => body.querySelector(part)),
        PARTS,
      );
    }
  },
  async rowsMerge(samples) {
    const table = await samples.nativeTable("1d2", [
      [1, 1],
      [2, 2],
    ]);
    const first = present(table.results.find(({ description }) => description === "1"));
    await table.update({ results: [{ _id: first.id, description: "3" }] });
    expectSame(textsOf(table.results), ["2", "3"]);
  },
  async writesInOrder(samples) {
    const table = await samples.nativeTable();
    const write = (ours: Record<string, unknown>) => table.update({ flags: { [MODULE_ID]: ours } });
    await Promise.all([write({ first: 1, both: 1 }), write({ second: 2, both: 2 })]);
    const { first, second, both } = ownFlags(table.flags);
    expectSame([first, second, both], [1, 2, 2]);
  },
  async rowHook(samples) {
    const row = present((await samples.nativeTable()).results.contents[0]);
    await expectHook("updateTableResult", row);
  },
  async duplicate(samples) {
    const table = await samples.table();
    const copy = present(await table.clone({}, { save: true, addSource: true }));
    await waitFor(async () => (await statusOf(copy)) === "sound");
  },
  async compendium(samples) {
    let isListed = false;
    Hooks.once("renderCompendiumDirectory", () => {
      isListed = true;
    });
    const pack = await foundry.documents.collections.CompendiumCollection.createCompendium({
      type: "RollTable",
      label: samples.mark,
    });
    const { id } = present(await pack.importDocument(await samples.table()));
    await waitFor(async () => (await statusOf(present(await pack.getDocument(id)))) === "sound");
    expectSame([pack.index.size, pack.folders.size], [2, 1]);
    await waitFor(() => isListed);
    const owners = (await pack.getIndex()).map(({ flags = {} }) => ownFlags(flags).owner);
    expectSame([owners.filter(Boolean), pack.indexed], [[id], true]);
    const packed = present(await pack.getDocument(id));
    const data = game.tables.fromCompendium(packed) as RollTable.CreateData;
    const copy = present(await RollTable.create(data));
    await waitFor(async () => (await statusOf(copy)) === "sound");
    const { compendiumSource, createdTime } = copy._stats;
    expectSame([compendiumSource, typeof createdTime], [packed.uuid, "number"]);
  },
  async importData(samples) {
    const table = await samples.nativeTable("1d9", [[9, 9]]);
    await table.importFromJSON(formatTable(samples.design() as Design, "json"));
    // The file has two flat rows, and the table gets its one row and its sub-table back.
    await waitFor(async () => (await statusOf(table)) === "sound");
    expectSame([table.formula, table.results.size], ["1d1", 1]);
  },
  async exportSourceKept(samples) {
    const table = await samples.nativeTable();
    const { _stats, ...data } = table.toObject();
    const exportSource = { uuid: table.uuid };
    await table.importFromJSON(JSON.stringify({ ...data, _stats: { ..._stats, exportSource } }));
    expectSame(table._stats.exportSource?.uuid, table.uuid);
  },
};

/** v14 is known to warn of these. */
export const DEPRECATED: Beliefs = {
  async keyDeleted(samples) {
    const table = await samples.nativeTable();
    await table.update({ flags: { [MODULE_ID]: { stays: 1, goes: 2 } } });
    await table.update({ flags: { [MODULE_ID]: { "-=goes": null } } });
    expectSame(ownFlags(table.flags), { stays: 1 });
  },
};
