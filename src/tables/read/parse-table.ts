import { Refusal, type Note } from "../../refusal.ts";
import { checkDesign } from "../draw/problems.ts";
import type { Design } from "../design/schema.ts";
import { Notes } from "./notes.ts";
import { readTables } from "./read-tables.ts";

export interface ParsedTable {
  readonly design: Design;
  /** Everything that was assumed or left out. */
  readonly notes: Note[];
  /** The input's further tables, in their order. */
  readonly others: Design[];
}

/**
 * Reads a table in any format that we know, or refuses it with the line and the cause. Tags, calls
 * and dice stay text unless `procedure` is set or the input declares them.
 */
export function parseTable(
  input: string | Uint8Array,
  options?: { readonly procedure?: boolean },
): ParsedTable {
  const { tables, notes } = readTables(input, { procedure: options?.procedure === true });
  const [design, ...others] = tables.map((table) => {
    if (table.design instanceof Refusal) throw table.design;
    checkDesign(table.design);
    return table.design;
  });
  if (!design) throw new Refusal("noTableFound");
  return { design, notes: Notes.list([...tables.flatMap((table) => table.notes), notes]), others };
}
