import { Refusal } from "../../refusal.ts";
import type { Design } from "../../tables/design/schema.ts";
import { writeStored } from "../../tables/design/stored.ts";
import { compile, designFlag, tableName } from "../../tables/native/compile.ts";
import { MODULE_ID, ownFlags } from "../../tables/native/flags.ts";
import { rowChanges } from "../../tables/native/row-changes.ts";
import { fingerprint } from "../../tables/native/row-fingerprints.ts";
import { rowTree } from "../../tables/native/row-tree.ts";
import { readNativeTable } from "../../tables/native/table.ts";
import { deleteOrphans } from "./delete-orphans.ts";
import { nativeOf, tableAt, type Table } from "./family.ts";
import { whyLocked, checkMayCreate, mayCreateTables, uuidIn, type Destination } from "./place.ts";
import { createSubTables, ownershipChange, unsharedOf } from "./sub-tables.ts";
import { withCover } from "./sync-status.ts";
import type { WorldTable } from "./world-table.ts";
import { allOrNothing, type Writer } from "./writer.ts";

/** Each table gets its design's id. The first may call the others, and comes back. */
export async function saveNew(
  designs: readonly [Design, ...Design[]],
  place: Destination,
): Promise<Table> {
  checkMayCreate(place);
  const uuidOf = (id: string) => uuidIn(place.pack, id);
  const compiled = designs.map((design) => {
    const [main, ...subTables] = compile(design, design.id, { uuidOf });
    const native = readNativeTable(main);
    const flags = designFlag(withCover(design, native), native);
    return { main: { ...main, flags, folder: place.folder }, subTables };
  });
  return allOrNothing(place.pack, async (writer) => {
    const subTables = compiled.flatMap((each) => each.subTables);
    await createSubTables(
      writer,
      subTables,
      compiled.map(({ main }) => main),
    );
    for (const design of designs) await writeDesign(writer, design);
    return writer.table(designs[0].id);
  });
}

/**
 * Writes the name, the formula, the rows and the design. All else on the table stays as it is,
 * but with `restart` nothing is left of its play.
 */
export async function saveOver(design: Design, old: WorldTable, restart = false): Promise<Table> {
  const { family, locked, stored: previous = old.design } = old;
  const { table, native } = family;
  if (locked) throw locked;
  const uuidOf = (id: string) => uuidIn(table.pack, id);
  const [main, ...subTables] = compile(design, table.id, {
    uuidOf,
    before: previous && !restart ? rowTree(family, previous) : undefined,
    reusable: await unsharedOf(family),
  });
  const fresh = subTables.filter(({ _id }) => !family.subTables.has(uuidOf(_id)));
  if (fresh.length > 0 && !mayCreateTables()) throw new Refusal("mayNotCreateSubTables");
  const changes = rowChanges(native.rows, main.results);
  const writesRows = Object.values(changes).some(({ length }) => length > 0);
  const pending = writeStored({ design, fingerprint: old.version });
  const cleared = {
    ...((writesRows || old.pending) && { pending: null }),
    ...(restart && { play: null }),
  };
  let written: unknown;
  return allOrNothing(table.pack, async (writer) => {
    // The intent comes first, so that a save that can neither end nor be undone can be taken up.
    if (writesRows) await writer.updateTable(table.id, { flags: { [MODULE_ID]: { pending } } });
    await createSubTables(writer, fresh, table);
    for (const { _id, name, results } of subTables) {
      const kept = family.subTables.get(uuidOf(_id));
      if (!kept || whyLocked(kept.table)) continue;
      await writer.changeRows(_id, rowChanges(kept.native.rows, results));
      const flags = { [MODULE_ID]: { fingerprint: fingerprint(kept.native) } };
      await writer.updateTable(_id, { name, flags, ...ownershipChange(kept.table, table) });
    }
    await writer.changeRows(table.id, changes);
    await writeDesign(writer, design, cleared);
    written = ownFlags((await writer.table(table.id)).flags).design;
    const before = [...family.subTables.values()].map((member) => member.table);
    await deleteOrphans(writer, { id: table.id, before, now: subTables.map(({ _id }) => _id) });
    return writer.table(table.id);
  }).catch(async (error: unknown) => {
    // If neither clearing up nor undoing worked, the table is saved, and the next save clears up.
    const now = await tableAt(table.uuid);
    const isStuck = error instanceof Refusal && error.code === "saveNotUndone";
    if (isStuck && now && written && ownFlags(now.flags).design === written) return now;
    throw error;
  });
}

/** The fingerprint is of the rows as Foundry took them, which its sanitiser may have changed. */
async function writeDesign(writer: Writer, design: Design, otherFlags = {}): Promise<void> {
  const head = { name: tableName(design), formula: design.formula };
  const native = { ...nativeOf(await writer.table(design.id)), ...head };
  const flags = { ...designFlag(withCover(design, native), native)[MODULE_ID], ...otherFlags };
  await writer.updateTable(design.id, { ...head, flags: { [MODULE_ID]: flags } });
}
