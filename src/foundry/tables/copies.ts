/** Which table a call or a link means, once Foundry has copied the table that holds it. */
import { addTo } from "../../tables/add-to.ts";
import { outcomesOf } from "../../tables/design/outcomes.ts";
import type { Design } from "../../tables/design/schema.ts";
import { idOf, type Reference } from "../../tables/draw/find-tables.ts";
import { fingerprint } from "../../tables/native/row-fingerprints.ts";
import { textLinking } from "../../tables/save/gather.ts";
import { findTable } from "../play/directory.ts";
import { designIn } from "../play/flags.ts";
import { nativeOf, type Table } from "./family.ts";

export type FindCopy = (
  caller: Table,
  design: Design,
  reference: Reference,
) => Promise<Table | undefined>;

/**
 * Looks among the tables of one place for a copy of the table that is named, and otherwise gives that
 * table itself. If it was imported twice, the copy that was made nearest in time to the caller wins.
 */
export function copyFinder(
  tables: readonly Table[],
  isRecent: (table: Table) => boolean,
): FindCopy {
  const byIdOrName = new Map<string | undefined, Table[]>();
  for (const table of tables) {
    for (const key of [table.id, sourceIdOf(table), table.name]) addTo(byIdOrName, key, table);
  }
  const knownAs = (key?: string) => byIdOrName.get(key) ?? [];

  return async (caller, design, reference) => {
    const id = idOf(reference);
    const original = await findTable({ ...reference, id }, caller.pack);
    if (caller._stats.duplicateSource) return original;
    let copies = knownAs(id);
    if (original) {
      // Foundry notes the source of an import, but not that of an export.
      const alike = knownAs(original.name).filter((each) => rowsOf(each) === rowsOf(original));
      copies = [...copies, ...knownAs(sourceIdOf(original)), ...alike];
    } else {
      // With nothing to compare, a name counts only among tables that came the same way.
      const named = knownAs(reference.name ?? textLinking(design, reference));
      copies = [...copies, ...named.filter((each) => sourcePackOf(each) === sourcePackOf(caller))];
    }
    // Only a call that leaves its place waits for a copy. Any other means what the user left it at.
    const leavesItsPlace = original && original.pack !== caller.pack;
    if (!leavesItsPlace && !isRecent(caller)) return original;
    const eligible = copies.filter(
      (each) => !original || leavesItsPlace || each === original || isRecent(each),
    );
    const timeApart = ({ _stats }: Table) =>
      Math.abs(Number(_stats.createdTime) - Number(caller._stats.createdTime));
    return eligible.sort((a, b) => timeApart(a) - timeApart(b))[0] ?? original;
  };
}

/** The id in the compendium that it was imported from, or else its own. */
function sourceIdOf({ id, _stats: { compendiumSource, duplicateSource } }: Table) {
  return compendiumSource && !duplicateSource ? idOf({ uuid: compendiumSource }) : id;
}

/** The compendium that it came from, unless it has been through a file since. */
function sourcePackOf({ _stats: { compendiumSource, exportSource } }: Table) {
  return exportSource ? undefined : compendiumSource?.split(".RollTable.")[0];
}

/** The same for a table and its copy. Our own rows change as they are relinked; outcomes do not. */
function rowsOf(table: Table): string {
  const design = designIn(table);
  if (!design) return fingerprint(nativeOf(table));
  return JSON.stringify(outcomesOf(design).map(({ id, text }) => [id, text]));
}
