import { addTo } from "../add-to.ts";
import { cached } from "../cached.ts";
import { bindCalls } from "./bind-calls.ts";
import { callsIn } from "./calls.ts";
import { mapTables } from "./map-texts.ts";
import type { Design } from "./schema.ts";
import { nameKey } from "./tags.ts";

/** Whether `{name}` calls a table of just that name, as `{2 x Rats}` and `{a{b}` do not. */
export function isCallable(name: string): boolean {
  const [call] = callsIn(`{${name}}`);
  return call?.typed.length === name.length + 2 && nameKey(call.name) === nameKey(name);
}

/** Hands out names that no call can take for one another, or for one of the `others`. */
export function uniqueNames(
  others: readonly { name: string }[] = [],
  numbered = (name: string, number: number) => `${name} (${number})`,
): (wanted: string) => string {
  const copies = new Map(others.map(({ name }) => [nameKey(name), 1]));
  return (wanted) => {
    let name = wanted;
    while (copies.has(nameKey(name))) {
      const copy = (copies.get(nameKey(wanted)) ?? 1) + 1;
      copies.set(nameKey(wanted), copy);
      name = numbered(wanted, copy);
    }
    copies.set(nameKey(name), 1);
    return name;
  };
}

/** A table of one input, with the headings that it stands under, outermost first. */
interface Placed {
  readonly design: Design;
  readonly headings?: readonly string[];
}

/**
 * Binds each call to the nearest table of its name. Tables that share a name get a heading in front
 * of it, or else the name of their caller, as in "Forest: Loot".
 */
export function nameAndBind(given: readonly Placed[]): Design[] {
  const tables = given.map(({ design, headings = [] }, place) => ({ design, headings, place }));
  const byName = new Map<string, typeof tables>();
  for (const table of tables) {
    const { design, headings } = table;
    // The reader has put a heading over several tables in front of each one's name.
    const names = [design.name, design.name.replace(`${headings.at(-1) ?? ""}: `, "")];
    for (const key of new Set(names.map(nameKey))) addTo(byName, key, table);
  }
  const firstCallers = new Map<unknown, number>();
  const callers = new Map<number | undefined, string>();
  const bound = tables.map(({ design, headings, place }) => {
    const nearest = (name: string) => {
      const named = byName.get(nameKey(name)) ?? [];
      const shared = named.map((table) => sharedCount(table.headings, headings));
      const most = Math.max(...shared);
      const near = named.filter((_, i) => shared[i] === most);
      const before = near.findLast((table) => table.place < place);
      const after = near.find((table) => table.place >= place);
      // A page keeps to one order: the called table before its caller, or after it.
      const comesFirst = (named[0]?.place ?? place) < cached(firstCallers, named, () => place);
      const found = comesFirst ? (before ?? after) : (after ?? before);
      cached(callers, found?.place, () => design.name);
      return found?.design;
    };
    return mapTables(design, (table) => bindCalls(table, nearest));
  });
  const unique = uniqueNames();
  return bound.map((design, place) => {
    const { name } = design;
    if (!name) return design;
    const other = byName.get(nameKey(name))?.find((table) => table.place !== place);
    const own = other && tables[place]?.headings.filter((each) => !other.headings.includes(each));
    const prefix = own && (own.findLast((each) => each !== name) ?? callers.get(place));
    return { ...design, name: unique(prefix ? `${prefix}: ${name}` : name) };
  });
}

function sharedCount(a: readonly string[], b: readonly string[]): number {
  const differs = a.findIndex((heading, i) => heading !== b[i]);
  return differs < 0 ? a.length : differs;
}
