import type { Design } from "../../tables/design.ts";
import type { Table } from "./family.ts";

/** Opens a table, given as a RollTable or its UUID, or else an empty builder. */
export async function openBuilder(table?: Table | string): Promise<void> {
  const { open } = await import("./open.ts");
  return open(table);
}

/** `folder` is a Folder of roll tables, or its id, UUID or name. */
export async function createTable(
  designOrText: Design | string | Uint8Array,
  options?: { readonly folder?: Folder | string | null },
): Promise<Table> {
  const { create } = await import("./create.ts");
  return create(designOrText, options);
}
