import type { Called, Design } from "../../tables/design/schema.ts";
import { nameKey } from "../../tables/design/tags.ts";
import type { ListedTable } from "./table-store.ts";

/**
 * For each of `tables` that is stored already, by its id, the id that it is stored under. Such a
 * one reads the same, calls the same tables, and has the same name, perhaps with a number after it.
 * One that calls the table `newId`, which is never taken for a stored one, is new too.
 */
export function storedAlike(
  tables: readonly Design[],
  stored: readonly ListedTable[],
  newId: string,
): Map<string, string> {
  const byId = new Map(tables.map((table) => [table.id, table]));
  const found = new Map<string, string>();
  const tried = new Set<Design>();

  const callsAlike = ({ name, id }: Called, table: Design, other: Design) => {
    const called = byId.get(id);
    const theirs = other.calls?.find((each) => each.name === name)?.id;
    if (!called) return id !== newId;
    return theirs !== undefined && theirs === (called === table ? other.id : idOf(called));
  };
  const idOf = (table: Design): string | undefined => {
    if (tried.has(table)) return found.get(table.id);
    tried.add(table);
    const content = contentOf(table);
    const alike = stored
      .filter(({ name }) => nameKey(name).startsWith(nameKey(table.name)))
      .flatMap((each) => each.design() ?? [])
      .filter((other) => contentOf(other) === content)
      .find((other) => (table.calls ?? []).every((call) => callsAlike(call, table, other)));
    if (alike) found.set(table.id, alike.id);
    return alike?.id;
  };

  tables.forEach(idOf);
  return found;
}

/** Storing may reorder the fields, and Foundry gives every table a cover. */
function contentOf(design: Design): string {
  const table = { ...design, name: undefined, cover: design.cover?.replacement ?? true };
  return JSON.stringify(table, (key, value: unknown) => {
    if (key === "id" || key === "calls") return undefined;
    if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
    return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
  });
}
