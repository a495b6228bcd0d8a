/**
 * A table that Foundry has copied (by Duplicate, a compendium, an Adventure or "Import Data") names
 * its original's sub-tables and called tables, in its rows as well as in its design. One save gives
 * it sub-tables of its own, and the copies of the others.
 */
import { addTo } from "../../tables/add-to.ts";
import { outcomesOf } from "../../tables/design/outcomes.ts";
import type { Design } from "../../tables/design/schema.ts";
import { idOf, referencesIn, type Reference } from "../../tables/draw/find-tables.ts";
import { ownFlags, pendingIn } from "../../tables/native/flags.ts";
import { fingerprint } from "../../tables/native/row-fingerprints.ts";
import { rebindAll, textLinking } from "../../tables/save/gather.ts";
import { planWaitingCalls } from "../../tables/save/plan.ts";
import { host, reporting } from "../../ui/host.ts";
import { newQueue } from "../../ui/queue.ts";
import { pauseIfBusy } from "../../ui/slow/pause.ts";
import { explain } from "../../ui/words.ts";
import { findTable } from "../play/directory.ts";
import { designIn, designText, storedState } from "../play/flags.ts";
import { deleteUnlinked } from "./delete-orphans.ts";
import { nativeOf, type Table } from "./family.ts";
import { withLock } from "./lock.ts";
import { tablesIn, uuidIn, type PackId } from "./place.ts";
import { WorldStore } from "./world-store.ts";

/** A brace inside a text, rather than one of JSON's, or a link. Other designs are not parsed. */
const MAY_CALL = /\{[^"}]|RollTable\./;

/** By their UUIDs. One that is not new is a backup written over a world's table, and keeps its play. */
type Arrivals = Map<string, { readonly pack: PackId; readonly isNew: boolean }>;

let due: Arrivals | undefined;
const inTurn = newQueue();

/**
 * For when a table has come or been renamed. `copy` is given if it was not we who wrote it. Many
 * that come at once cost one search.
 */
export function followArrival(copy?: Table, isNew = true): void {
  if (!game.user.isGM) return;
  if (!due) setTimeout(reporting, 0, () => inTurn(settleArrivals));
  due ??= new Map();
  if (copy && !due.has(copy.uuid)) due.set(copy.uuid, { pack: copy.pack, isNew });
}

async function settleArrivals(): Promise<void> {
  const arrivals: Arrivals = new Map(due);
  due = undefined;
  for (const pack of new Set([...arrivals.values()].map((each) => each.pack))) {
    const tables = await tablesIn(pack);
    const copyFor = copiesAmong(tables);
    for (const table of tables) {
      // A copy may have come before the tables that it calls.
      const { compendiumSource, exportSource } = table._stats;
      const mayWait = (pack ?? compendiumSource ?? exportSource) && mayCall(table);
      if (!mayWait && !arrivals.has(table.uuid)) continue;
      await saveCopy(table, arrivals, copyFor).catch((error: unknown) => {
        host().tell(explain(error), "error");
      });
      await pauseIfBusy();
    }
    // A table that was written over has left its own sub-tables behind.
    await withLock(() => deleteUnlinked(pack, (owner) => arrivals.has(uuidIn(pack, owner))));
  }
  const store = new WorldStore();
  const designs = game.tables.filter(mayCall).flatMap((table) => designIn(table) ?? []);
  for (const plan of await planWaitingCalls(designs, findTable, (id) => store.read(id))) {
    await store.commit(plan);
  }
}

function mayCall(table: Table): boolean {
  return MAY_CALL.test(String(designText(table)));
}

async function saveCopy(table: Table, arrivals: Arrivals, copyFor: ReturnType<typeof copiesAmong>) {
  const stored = designIn(table);
  if (!stored) return;
  const arrival = arrivals.get(table.uuid);
  const found = new Map<unknown, Table>();
  for (const reference of referencesIn(stored).filter(idOf)) {
    const copy = await copyFor(table, stored, reference);
    if (copy && (arrival ?? arrivals.has(copy.uuid))) found.set(idOf(reference), copy);
  }
  if (!arrival && found.size === 0) return;
  const store = new WorldStore(table);
  const { design, version, needsSaving, locked } = (await store.read(table.id)) ?? {};
  // What becomes of a save that was cut short is for the user to say.
  if (!design || locked || pendingIn(table)) return;
  const restart =
    arrival?.isNew && (Boolean(storedState(table)) || table.results.some(({ drawn }) => drawn));
  if (!restart && !needsSaving && found.size === 0) return;
  const bound = rebindAll(design, (call) => found.get(idOf(call)) ?? call);
  await store.commit({ design: bound, over: version, restart, leaveOrphans: true });
}

/**
 * Finds the table that a copy's call or link now means: a copy of the one that it names, or else that
 * one itself. A table may have been imported twice, so the copy that came nearest in time wins.
 */
function copiesAmong(tables: readonly Table[]) {
  const known = new Map<unknown, Table[]>();
  for (const table of tables) {
    for (const key of [table.id, sourceIdOf(table), table.name]) addTo(known, key, table);
  }
  return async (caller: Table, design: Design, reference: Reference) => {
    const id = idOf(reference);
    const original = await findTable({ ...reference, id }, caller.pack);
    if (caller._stats.duplicateSource) return original;
    // Foundry notes the source of an import, but not that of an export, which has only its looks.
    const named =
      known.get(original?.name ?? reference.name ?? textLinking(design, reference)) ?? [];
    const alike = named.filter((table) => !original || looksOf(table) === looksOf(original));
    const copies = [...(known.get(original ? sourceIdOf(original) : id) ?? []), ...alike];
    const apart = ({ _stats }: Table) =>
      Math.abs(Number(_stats.createdTime) - Number(caller._stats.createdTime));
    return [...(known.get(id) ?? []), ...copies].sort((a, b) => apart(a) - apart(b))[0] ?? original;
  };
}

/** The id in the compendium that it was imported from, or else its own. */
function sourceIdOf({ id, _stats: { compendiumSource, duplicateSource } }: Table) {
  return compendiumSource && !duplicateSource ? idOf({ uuid: compendiumSource }) : id;
}

/** The rows of our own tables change as they are relinked, but their outcomes keep their ids. */
function looksOf(table: Table): string {
  const design = designIn(table);
  return design ? String(outcomesOf(design).map(({ id }) => id)) : fingerprint(nativeOf(table));
}

/** "Import All" brings our sub-tables too, which their tables' copies would never link to. */
export function isSpareSubTable({ flags, _stats }: RollTable): boolean {
  const { self } = ownFlags(flags);
  return !_stats.duplicateSource && Boolean(_stats.compendiumSource?.endsWith(`.${String(self)}`));
}
