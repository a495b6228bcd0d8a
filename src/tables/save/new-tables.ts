import { addTo } from "../add-to.ts";
import { callsOf } from "../design/calls.ts";
import { randomId } from "../design/ids.ts";
import type { Design } from "../design/schema.ts";
import { nameKey } from "../design/tags.ts";
import { referenceTo } from "../draw/find-tables.ts";
import { calledBy, contentOf, findIn, rebindAll } from "./gather.ts";
import type { ListedTable, TableStorage } from "./storage.ts";

/** Tables that are saved together. */
export interface TableSet {
  /** Those that the user asked for. */
  readonly tables: readonly [Design, ...Design[]];
  /** Those that they may call, and that are not stored yet. */
  readonly called: readonly Design[];
}

/**
 * The set under fresh ids, with its calls bound to each other. A table that is only called comes
 * along unless it is stored already, and then the stored one is called, with its play state.
 */
export function asNewTables(given: TableSet, storage: TableStorage): TableSet {
  const find = findIn([...given.tables, ...given.called]);
  const called = calledBy(given.tables, given.called);
  const alike = storedAlike(called, storage.list(), find);
  const ids = new Map(
    [...given.tables, ...called].map((each) => [each, alike.get(each) ?? randomId()]),
  );
  const renewed = (design: Design): Design => {
    const bound = rebindAll(design, (call) => {
      const table = find(call);
      const id = table && ids.get(table);
      return id ? { id, uuid: storage.uuidOf(id) } : call;
    });
    return { ...bound, id: ids.get(design) ?? "" };
  };
  const [first, ...rest] = given.tables;
  return {
    tables: [renewed(first), ...rest.map(renewed)],
    called: called.filter((design) => !alike.has(design)).map(renewed),
  };
}

/**
 * The id of a stored table for each design that has one which reads the same, calls the same
 * tables, and has the same name, perhaps with a number after it.
 */
function storedAlike(
  designs: readonly Design[],
  stored: readonly ListedTable[],
  find: ReturnType<typeof findIn>,
): Map<Design, string> {
  // Foundry gives every table a cover, of which only the replacement changes a roll.
  const keyOf = (design: Design, name: string) =>
    contentOf({ ...design, name, cover: design.cover?.replacement ?? true });
  const wanted = new Set(designs.map(({ name }) => nameKey(name)));
  const candidates = new Map<string, Design[]>();
  for (const table of stored) {
    const full = nameKey(table.name);
    for (const name of new Set([full, full.replace(/ \d+$/, "")])) {
      const design = wanted.has(name) && table.design();
      if (design) addTo(candidates, keyOf(design, name), design);
    }
  }

  const found = new Map<Design, string>();
  const untried = new Set(designs);
  const idOf = (design: Design): string | undefined => {
    if (!untried.delete(design)) return found.get(design);
    const callsAlike = (other: Design) =>
      callsOf(design).every(({ call: { name } }) => {
        const table = find(referenceTo(name, design));
        if (!table) return true;
        const id = table === design ? other.id : idOf(table);
        return id !== undefined && id === referenceTo(name, other).id;
      });
    const alike = candidates.get(keyOf(design, nameKey(design.name)))?.find(callsAlike);
    if (alike) found.set(design, alike.id);
    return alike?.id;
  };
  designs.forEach(idOf);
  return found;
}
