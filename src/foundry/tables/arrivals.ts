/**
 * A table that Foundry has copied (by Duplicate, a compendium, an Adventure or "Import Data") names
 * its original's sub-tables and called tables, in its rows as well as in its design. One save gives
 * it sub-tables of its own, and the copies of the others.
 */
import { idOf, referencesIn } from "../../tables/draw/find-tables.ts";
import { ownFlags, pendingIn } from "../../tables/native/flags.ts";
import { rebindAll } from "../../tables/save/gather.ts";
import { planWaitingCalls } from "../../tables/save/plan.ts";
import { host, reporting } from "../../ui/host.ts";
import { newQueue } from "../../ui/queue.ts";
import { pauseIfBusy } from "../../ui/slow/pause.ts";
import { explain } from "../../ui/words.ts";
import { findTable } from "../play/directory.ts";
import { designIn, designText, storedState } from "../play/flags.ts";
import { copyFinder, type FindCopy } from "./copies.ts";
import { deleteUnlinked } from "./delete-orphans.ts";
import type { Table } from "./family.ts";
import { withLock } from "./lock.ts";
import { tablesIn, uuidIn, type PackId } from "./place.ts";
import { WorldStore } from "./world-store.ts";

/** A brace inside a text, rather than one of JSON's, or a link. Other designs are not parsed. */
const MAY_CALL = /\{[^"}]|RollTable\./;

/** Tables that are imported one at a time still come together, if it is within this long. */
const TOGETHER_MS = 30 * 60_000;

/** By their UUIDs. With `restart`, it has brought along its original's play state. */
type Arrivals = Map<string, { readonly pack: PackId; readonly restart: boolean }>;

let due: Arrivals | undefined;
const inTurn = newQueue();
const arrivedAt = new Map<string, number>();

/**
 * For when a table has come or been renamed. `copy` is given if it was not we who wrote it. One that
 * is not new, such as a restored backup, keeps its play state. Many that come at once cost one search.
 */
export function followArrival(copy?: Table, isNew = true): void {
  if (!game.user.isGM) return;
  if (!due) setTimeout(reporting, 0, () => inTurn(settleArrivals));
  due ??= new Map();
  if (!copy || due.has(copy.uuid)) return;
  // Asked now, since a macro may roll the copy before its turn comes.
  const wasPlayed = Boolean(storedState(copy)) || copy.results.some(({ drawn }) => drawn);
  due.set(copy.uuid, { pack: copy.pack, restart: isNew && wasPlayed });
  arrivedAt.set(copy.uuid, Date.now());
}

function isRecent({ uuid }: Table): boolean {
  return Date.now() - (arrivedAt.get(uuid) ?? 0) < TOGETHER_MS;
}

async function settleArrivals(): Promise<void> {
  const arrivals: Arrivals = new Map(due);
  due = undefined;
  for (const pack of new Set([...arrivals.values()].map((each) => each.pack))) {
    const tables = await tablesIn(pack);
    const findCopy = copyFinder(tables, isRecent);
    for (const table of tables) {
      // A copy may have come before the tables that it calls.
      const { compendiumSource, exportSource } = table._stats;
      const mayWait = (pack ?? compendiumSource ?? exportSource) && mayCall(table);
      if (!mayWait && !arrivals.has(table.uuid)) continue;
      await saveCopy(table, arrivals, findCopy).catch((error: unknown) => {
        host().tell(explain(error), "error");
      });
      await pauseIfBusy();
    }
    // A table that was written over has left its own sub-tables behind.
    await withLock(() => deleteUnlinked(pack, (owner) => arrivals.has(uuidIn(pack, owner))));
  }
  await bindWaitingCalls();
}

async function bindWaitingCalls(): Promise<void> {
  const store = new WorldStore();
  const designs = game.tables.filter(mayCall).flatMap((table) => designIn(table) ?? []);
  for (const plan of await planWaitingCalls(designs, findTable, (id) => store.read(id))) {
    await store.commit(plan);
  }
}

function mayCall(table: Table): boolean {
  return MAY_CALL.test(String(designText(table)));
}

async function saveCopy(table: Table, arrivals: Arrivals, findCopy: FindCopy) {
  const stored = designIn(table);
  if (!stored) return;
  const arrival = arrivals.get(table.uuid);
  const found = new Map<unknown, Table>();
  for (const reference of referencesIn(stored).filter(idOf)) {
    const copy = await findCopy(table, stored, reference);
    if (copy && (arrival ?? arrivals.has(copy.uuid))) found.set(idOf(reference), copy);
  }
  if (!arrival && found.size === 0) return;
  const store = new WorldStore(table);
  const { design, version, needsSaving, locked } = (await store.read(table.id)) ?? {};
  // What becomes of a save that was cut short is for the user to say.
  if (!design || locked || pendingIn(table)) return;
  const restart = arrival?.restart;
  if (!restart && !needsSaving && found.size === 0) return;
  const bound = rebindAll(design, (call) => found.get(idOf(call)) ?? call);
  await store.commit({ design: bound, over: version, restart, leaveOrphans: true });
}

/** "Import All" brings our sub-tables too, which their tables' copies would never link to. */
export function isSpareSubTable({ flags, _stats }: RollTable): boolean {
  const { self } = ownFlags(flags);
  return !_stats.duplicateSource && Boolean(_stats.compendiumSource?.endsWith(`.${String(self)}`));
}
