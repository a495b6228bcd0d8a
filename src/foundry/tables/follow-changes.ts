/** Keeps sub-tables in step when a table is duplicated, renamed, shared or deleted outside the builder. */
import { randomId } from "../../tables/design/ids.ts";
import { writeStored } from "../../tables/design/stored.ts";
import { designFlag, subTableName, type TableSource } from "../../tables/native/compile.ts";
import { MODULE_ID, storedIn } from "../../tables/native/flags.ts";
import { fingerprint } from "../../tables/native/row-fingerprints.ts";
import { rowWords } from "../../tables/native/table.ts";
import { host } from "../../ui/host.ts";
import { say } from "../../ui/words.ts";
import { deleteOrphans } from "./delete-orphans.ts";
import {
  hasDesign,
  isOwnedBy,
  nativeOf,
  ownerIdOf,
  tableAt,
  type Family,
  type Table,
} from "./family.ts";
import { withLock } from "./lock.ts";
import { whyLocked, mayCreateTables, uuidIn } from "./place.ts";
import { createSubTables, ownershipChange } from "./sub-tables.ts";
import { isUnedited, syncStatusOf, withCover } from "./sync-status.ts";
import { allOrNothing } from "./writer.ts";

/** Gives a duplicate, or a copy to or from a compendium, sub-tables of its own, edits and all. */
export function copySubTables({ uuid }: Table): Promise<void> {
  return withLock(async () => {
    const family = await familyAt(uuid);
    if (!family || whyLocked(family.table) || !mayCreateTables()) return;
    const { table, native, subTables } = family;
    if ([...subTables.values()].every((member) => isOwnedBy(member.table, table))) return;
    const names = namesIn(family);
    const copies = new Map<string, string>();
    const sources = [...subTables].map(([link, member]) => {
      const data: unknown = member.table.toObject();
      const _id = randomId();
      const source = data as TableSource;
      const results = source.results.map((row) => {
        return { ...row, documentUuid: copies.get(row.documentUuid ?? "") ?? row.documentUuid };
      });
      copies.set(link, uuidIn(table.pack, _id));
      const rows = isUnedited(member) ? fingerprint(member.native) : "";
      const ours = { owner: table.id, self: _id, fingerprint: rows };
      const flags = { ...source.flags, [MODULE_ID]: ours };
      return { ...source, _id, name: names.get(link) ?? source.name, results, flags };
    });
    const update = native.rows.flatMap(({ id: _id, link }) => {
      const documentUuid = copies.get(link?.uuid ?? "");
      return documentUuid ? [{ _id, documentUuid }] : [];
    });
    const stored = storedIn(table);
    // Rows that were edited before the copy was made must still count as edited.
    const design = stored?.fingerprint === fingerprint(native) && withCover(stored.design, native);
    await allOrNothing(table.pack, async (writer) => {
      const flag = (own: object) => writer.updateTable(table.id, { flags: { [MODULE_ID]: own } });
      await createSubTables(writer, sources, table);
      // As in a save: without the intent, rows that we relinked would pass for someone's edit.
      if (design) await flag({ pending: writeStored({ ...stored, design }) });
      await writer.changeRows(table.id, { update });
      if (!design) return;
      const flags = designFlag(design, nativeOf(await writer.table(table.id)));
      await flag({ ...flags[MODULE_ID], pending: null });
    });
  });
}

/** Sub-tables go by their table's name, and whoever may use it may use them, and nobody else. */
export function alignSubTables({ uuid }: Table): Promise<void> {
  return withLock(async () => {
    const family = await familyAt(uuid);
    if (!family) return;
    const owner = family.table;
    const names = namesIn(family);
    await allOrNothing(owner.pack, async (writer) => {
      for (const [link, { table }] of family.subTables) {
        if (!isOwnedBy(table, owner) || whyLocked(table)) continue;
        const changes = { name: names.get(link), ...ownershipChange(table, owner) };
        await writer.updateTable(table.id, changes);
      }
    });
  });
}

/** Each sub-table is named for its owner and for the row that leads to it. */
function namesIn(family: Family): Map<string | undefined, string> {
  const rows = [family, ...family.subTables.values()].flatMap(({ native }) => native.rows);
  const nameOf = (row: (typeof rows)[number]) =>
    subTableName(family.table.name, rowWords(row).text);
  return new Map(rows.filter(({ link }) => link).map((row) => [row.link?.uuid, nameOf(row)]));
}

async function familyAt(uuid: string): Promise<Family | undefined> {
  const table = await tableAt(uuid);
  const status = table && (await syncStatusOf(table));
  return status && "family" in status ? status.family : undefined;
}

export function afterDeletion(deleted: Table): Promise<void> {
  return withLock(async () => {
    // A save that failed has put it back.
    if (await tableAt(deleted.uuid)) return;
    if (hasDesign(deleted)) await clearAfter(deleted);
    else await warnOfLoss(deleted);
  });
}

async function clearAfter(deleted: Table): Promise<void> {
  const status = await syncStatusOf(deleted);
  // A newer format may keep its sub-tables in ways that we do not know.
  if (!("family" in status)) return;
  const before = [...status.family.subTables.values()].map(({ table }) => table);
  await allOrNothing(deleted.pack, (writer) =>
    deleteOrphans(writer, { id: deleted.id, before, now: [] }),
  );
}

async function warnOfLoss(deleted: Table): Promise<void> {
  const owner = await familyAt(uuidIn(deleted.pack, ownerIdOf(deleted) ?? ""));
  if (!owner?.missing.has(deleted.uuid)) return;
  const names = { part: deleted.name, name: owner.table.name };
  host().tell(say("Saving.SubTableDeleted", names), "warning");
}
