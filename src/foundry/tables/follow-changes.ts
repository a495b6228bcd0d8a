/** Keeps sub-tables in step when a table is renamed, shared or deleted outside the builder. */
import { addTo } from "../../tables/add-to.ts";
import { planAlignment } from "../../tables/save/world-plan.ts";
import type { Family } from "../../tables/save/world-table.ts";
import { host } from "../../ui/host.ts";
import { say } from "../../ui/words.ts";
import { deleteOrphans } from "./delete-orphans.ts";
import { ownerIdOf, tableAt, type Table } from "./family.ts";
import { withLock } from "./lock.ts";
import { uuidIn, type PackId } from "./place.ts";
import { syncStatusOf } from "./sync-status.ts";
import { writeAll } from "./writer.ts";

export function alignSubTables({ uuid, pack }: Table): Promise<void> {
  return withFamily(uuid, (family) => writeAll(pack, planAlignment(family, game.user.isGM)));
}

export function warnOfLoss(subTable: Table): Promise<void> {
  const { uuid, pack, name: part } = subTable;
  return withFamily(uuidIn(pack, ownerIdOf(subTable) ?? ""), ({ missing, native: { name } }) => {
    if (missing.has(uuid)) host().tell(say("Saving.SubTableDeleted", { part, name }), "warning");
  });
}

/** Takes the lock, and does nothing if the table has gone or cannot be read by then. */
function withFamily(uuid: string, work: (family: Family) => unknown): Promise<void> {
  return withLock(async () => {
    const table = await tableAt(uuid);
    const family = table && (await syncStatusOf(table)).family;
    if (family) await work(family);
  });
}

/** The tables of one deletion, so that a whole folder of them costs one search for links. */
const deleted: Table[] = [];

export async function clearUpAfter(table: Table): Promise<void> {
  if (deleted.push(table) > 1) return;
  await withLock(async () => {
    const byPack = new Map<PackId, Family[]>();
    for (const each of deleted.splice(0)) {
      const { family } = await syncStatusOf(each);
      // A newer format may keep its sub-tables in ways that we do not know.
      if (family) addTo(byPack, each.pack, family);
    }
    for (const [pack, families] of byPack) await deleteOrphans(pack, families);
  });
}
