import { compile, tableName, type TableSource } from "../../tables/compile.ts";
import type { Design } from "../../tables/design.ts";
import { fingerprint, readNativeTable, rowWords, type NativeRow } from "../../tables/native.ts";
import { MODULE_ID, writeStored } from "../../tables/stored.ts";
import { takingTurns } from "../turns.ts";
import type { Family, Member, Table } from "./family.ts";
import { barToEditing, checkMayCreate, uuidIn, type Place } from "./place.ts";
import { pairRows, rowChanges } from "./row-changes.ts";
import { withCover } from "./standing.ts";
import { SubTablePlan, type Draft } from "./sub-tables.ts";
import { sweep } from "./sweep.ts";
import { allOrNothing, type Writer } from "./writer.ts";

/** Whatever looks at tables and then writes them goes through here, so nothing comes between. */
export const inTurn = takingTurns();

export async function saveNew(design: Design, place: Place): Promise<Table> {
  checkMayCreate(place);
  const [main, ...subTables] = compile(design);
  const plan = await SubTablePlan.of({ id: main._id, pack: place.pack }, subTables.map(draftOf));
  const results = plan.relinked(main.results);
  const flags = designFlag(design, { ...main, results });
  const source = { ...main, results, flags, folder: place.folder };
  return allOrNothing(place.pack, async (writer) => {
    await plan.write(writer, source);
    return seal(writer, main._id, design);
  });
}

/** Writes the name, the formula, the rows and the design. All else on the table stays as it is. */
export async function saveOver(design: Design, family: Family): Promise<Table> {
  const { table, native } = family;
  const bar = barToEditing(table);
  if (bar) throw bar;
  const [main, ...subTables] = compile(design, table.id);
  const drafts = inheriting(family, main, subTables).map(draftOf);
  const plan = await SubTablePlan.of({ id: table.id, pack: table.pack, table }, drafts);
  const [before, now] = [new Set([...family.subTables.keys(), ...family.missing]), plan.uuids];
  const isSubTable = (uuid: string) => before.has(uuid) || now.has(uuid);
  const changes = rowChanges(native.rows, plan.relinked(main.results), isSubTable);
  return allOrNothing(table.pack, async (writer) => {
    await plan.write(writer);
    await writer.changeRows(table.id, changes);
    await seal(writer, table.id, design);
    await sweep(writer, { id: table.id, before, now });
    return writer.table(table.id);
  });
}

/** The fingerprint is of the rows as Foundry took them, which its sanitiser may have changed. */
async function seal(writer: Writer, id: string, design: Design): Promise<Table> {
  const head = { name: tableName(design), formula: design.formula };
  const source = { ...(await writer.table(id)).toObject(), ...head };
  await writer.updateTable(id, { ...head, flags: designFlag(design, source) });
  return writer.table(id);
}

function designFlag(design: Design, source: object) {
  const native = readNativeTable(source);
  const stored = { design: withCover(design, native), fingerprint: fingerprint(native) };
  return { [MODULE_ID]: { design: writeStored(stored) } };
}

function draftOf(source: TableSource): Draft {
  return { uuid: uuidIn(null, source._id), source };
}

/** A sub-table that replaces another takes over what the user set on it, and its drawn marks. */
function inheriting(family: Family, main: TableSource, subTables: TableSource[]): TableSource[] {
  const parts = partsOf([family, ...family.subTables.values()].flatMap((each) => each.native.rows));
  const newParts = partsOf([main, ...subTables].flatMap((each) => readNativeTable(each).rows));
  const free = new Map<string, Member>(family.subTables);
  return subTables.map((source) => {
    const part = newParts.get(draftOf(source).uuid);
    const [uuid, old] = [...free].find(([each]) => parts.get(each) === part) ?? [];
    if (!uuid || !old) return source;
    free.delete(uuid);
    const { img, html: description, replacement, rows, flags } = old.native;
    const results = pairRows(rows, source.results, () => true).map((pair) => ({
      ...pair.source,
      ...(pair.old && { _id: pair.old.id, drawn: pair.old.drawn, flags: pair.old.flags }),
    }));
    const kept = { ...(img && { img }), description, replacement };
    return { ...source, ...kept, results, flags: flags as TableSource["flags"] };
  });
}

/** What each linked table settles, such as "Rare", by its UUID. */
export function partsOf(rows: readonly NativeRow[]): Map<string, string> {
  return new Map(rows.flatMap((row) => (row.link ? [[row.link.uuid, rowWords(row).text]] : [])));
}
