import { cached } from "../../tables/cached.ts";
import { reachableFrom, referencesOf, type FindTable } from "../../tables/draw/find-tables.ts";
import type { Rollable } from "../../tables/draw/rollable.ts";
import { tally } from "../../tables/draw/tally/tally.ts";
import { dataKey } from "../../tables/same-data.ts";

export const tallyJob = {
  run: ({ table, found, ...request }: TallyInput) =>
    tally(table, (reference) => found.get(dataKey(reference)), request),
};

type TallyInput = ReturnType<typeof asData> & Parameters<typeof tally>[2];

/** A function cannot be sent to the worker, so `find` goes as the list of its answers. */
export function asData(root: Rollable, find: FindTable) {
  const copies = new Map<Rollable, Rollable>();
  // A host's table may hold more than data. A tally tells tables apart by identity, so each has one copy.
  const copyOf = (table: Rollable) => {
    const { name, formula, rows, id, uuid, replacement, design, state } = table;
    return cached(copies, table, () => ({
      name,
      formula,
      rows,
      id,
      uuid,
      replacement,
      design,
      state,
    }));
  };
  const found = new Map<string, Rollable>();
  for (const reference of reachableFrom(root, find).flatMap(referencesOf)) {
    const table = find(reference);
    if (table) found.set(dataKey(reference), copyOf(table));
  }
  return { table: copyOf(root), found };
}
