/** Keeps sub-tables in step when a table is duplicated, renamed, shared or deleted outside the builder. */
import { addTo } from "../../tables/add-to.ts";
import { planAlignment, planOwnSubTables } from "../../tables/save/world-plan.ts";
import type { Family } from "../../tables/save/world-table.ts";
import { host } from "../../ui/host.ts";
import { say } from "../../ui/words.ts";
import { deleteOrphans } from "./delete-orphans.ts";
import { ownerIdOf, tableAt, type Table } from "./family.ts";
import { withLock } from "./lock.ts";
import { mayCreateTables, placeAt, uuidIn, whyLocked, type PackId } from "./place.ts";
import { syncStatusOf } from "./sync-status.ts";
import { writeAll } from "./writer.ts";

export function copySubTables(table: Table): Promise<void> {
  return withLock(async () => {
    const family = await familyAt(table.uuid);
    if (!family || whyLocked(table) || !mayCreateTables()) return;
    if ([...family.subTables.values()].every(({ isOwn }) => isOwn)) return;
    await writeAll(
      table.pack,
      planOwnSubTables(family, placeAt({ pack: table.pack, folder: null })),
    );
  });
}

export function alignSubTables({ uuid, pack }: Table): Promise<void> {
  return withLock(async () => {
    const family = await familyAt(uuid);
    if (family) await writeAll(pack, planAlignment(family, game.user.isGM));
  });
}

async function familyAt(uuid: string): Promise<Family | undefined> {
  const table = await tableAt(uuid);
  return table && (await syncStatusOf(table)).family;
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

export function warnOfLoss(subTable: Table): Promise<void> {
  return withLock(async () => {
    const owner = await familyAt(uuidIn(subTable.pack, ownerIdOf(subTable) ?? ""));
    if (!owner?.missing.has(subTable.uuid)) return;
    const names = { part: subTable.name, name: owner.native.name };
    host().tell(say("Saving.SubTableDeleted", names), "warning");
  });
}
