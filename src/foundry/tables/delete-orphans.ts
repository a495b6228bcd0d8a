import { ownFlags } from "../../tables/native/flags.ts";
import { fingerprint } from "../../tables/native/row-fingerprints.ts";
import type { Family } from "../../tables/save/world-table.ts";
import { pauseIfBusy } from "../../ui/slow/pause.ts";
import { nativeOf, ownerIdOf, type Table } from "./family.ts";
import {
  foldersIn,
  packOf,
  subTableFolder,
  tablesIn,
  tablesThatMayLink,
  type PackId,
} from "./place.ts";
import { writeAll } from "./writer.ts";

/**
 * `before` are the tables that have just been saved or deleted, as they were, and `inUse` the ids
 * of the sub-tables that they draw from now.
 */
export function deleteOrphans(
  pack: PackId,
  before: readonly Family[],
  inUse?: ReadonlySet<string>,
): Promise<void> {
  const members = before.flatMap((family) => [family, ...family.subTables.values()]);
  const affected = new Set(members.map(({ native }) => native.id));
  return deleteUnlinked(pack, (owner, table) => {
    if (inUse?.has(table.id)) return false;
    if (affected.has(table.id) || affected.has(owner)) return true;
    // Its table was deleted while the module was off, or while something linked to it.
    const isGone = !(packOf(pack)?.index ?? game.tables).has(owner);
    return isGone && ownFlags(table.flags).fingerprint === fingerprint(nativeOf(table));
  });
}

/** Deletes the suspected sub-tables that nothing links to, and then their folder if it is empty. */
export async function deleteUnlinked(
  pack: PackId,
  isSuspect: (owner: string, table: Table) => boolean,
): Promise<void> {
  const tables = await tablesIn(pack);
  const suspects = tables.filter((table) => {
    const owner = ownerIdOf(table);
    return owner && table.canUserModify(game.user, "delete") && isSuspect(owner, table);
  });
  if (suspects.length === 0) return;
  const orphans = await unmentioned(suspects);
  const documents = [...orphans.keys()].map((_id) => ({ _id }));
  await writeAll(pack, [{ action: "delete", type: "RollTable", documents }]);
  const folder = subTableFolder(pack);
  const left = [...tables.filter(({ id }) => !orphans.has(id)), ...foldersIn(pack)];
  if (!folder || left.some((each) => each.folder?.id === folder.id)) return;
  await writeAll(pack, [{ action: "delete", type: "Folder", documents: [{ _id: folder.id }] }]);
}

/** A table and its copies hold its id in these fields, without linking to it. */
const ORIGINS = new Set(["_id", "_stats", "self", "sourceId"]);

/** By id. A macro, or a game system's data, may name a table by its bare id, so any mention counts. */
async function unmentioned(suspects: readonly Table[]): Promise<Map<string, Table>> {
  const orphans = new Map(suspects.map((table) => [table.id, table]));
  const anyId = new RegExp([...orphans.keys()].join("|"), "g");
  const documents: { toObject(): unknown }[] = [
    (await tablesThatMayLink()).filter(({ id, uuid }) => orphans.get(id)?.uuid !== uuid),
    ...[game.journal, game.macros, game.actors, game.items, game.scenes].map(
      ({ contents }) => contents,
    ),
  ].flat();
  for (const document of documents) {
    if (orphans.size === 0) break;
    const text = JSON.stringify(document.toObject(), (key, value: unknown) =>
      ORIGINS.has(key) ? undefined : value,
    );
    for (const [id] of text.matchAll(anyId)) {
      const kept = orphans.get(id);
      // What a kept sub-table links to is kept as well.
      if (kept) documents.push(kept);
      orphans.delete(id);
    }
    await pauseIfBusy();
  }
  return orphans;
}
