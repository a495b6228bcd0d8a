import type { Design } from "../design/schema.ts";
import { namedTables } from "./named-tables.ts";

/** `namedTables` in the shape that the handout takes. */
export function partsOf(design: Design, tables: readonly Design[]) {
  const parts = namedTables(design, tables).map((each) => ({ design: each, name: each.name }));
  return { parts, nameOf: ({ name }: Design) => name };
}
