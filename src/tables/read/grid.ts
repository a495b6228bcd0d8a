import { Refusal } from "../../refusal.ts";
import { readColumns } from "./column-tables.ts";
import { MOST_LINES, type Draft, type Line, type Notes } from "./draft.ts";
import { splitGrids } from "./split-grids.ts";

/** A row of cells from CSV, Markdown or HTML. `kind` is set where the format says so. */
export interface GridRow {
  readonly line: number;
  readonly cells: readonly string[];
  readonly kind?: "title" | "header";
  /** The cells from one column on as they were written, in case their commas are text. */
  readonly joined?: (from: number) => string;
}

export interface Grid {
  readonly above: Line[];
  header?: GridRow;
  readonly body: GridRow[];
}

export function readGrid(rows: readonly GridRow[], notes: Notes): Draft[] {
  let total = 0;
  const drafts = splitGrids(rows, notes).flatMap((grid) => {
    if (grid.body.length > 0) {
      const tables = readColumns(grid, notes);
      for (const table of tables) total += table.rows.length;
      if (total > MOST_LINES) throw new Refusal("tooManyLines", { most: MOST_LINES });
      return tables;
    }
    if (grid.header) throw new Refusal("tableWithoutRows", { line: grid.header.line });
    for (const line of grid.above) notes.leftOut(line);
    return [];
  });
  if (drafts.length === 0) throw new Refusal("noTableFound");
  return drafts;
}
