import { Refusal } from "../../src/refusal.ts";
import { findAmong } from "../../src/tables/draw/find-tables.ts";
import { rollableDesign } from "../../src/tables/draw/rollable.ts";
import { tableLink } from "../../src/tables/link/table-link.ts";
import { gatherSet } from "../../src/tables/save/gather.ts";
import { FORMATS, formatSet, formatTable } from "../../src/tables/write/format-table.ts";
import { ImportInput } from "../../src/ui/import/input.ts";

/** Every way for tables to leave: a table's formats and its link, and a folder's JSON. */
export const WAYS = {
  ...Object.fromEntries(
    FORMATS.map((format) => [
      format,
      ([design, ...tables]) => formatTable(design, format, { tables }),
    ]),
  ),
  link: ([design, ...tables]) => tableLink("https://example.org/", design, tables),
  "a folder's JSON": (tables) => formatSet(tables, "json"),
};

/** The first of these designs with what it draws from, as the export panel gathers them. */
export function gathered(designs) {
  const tables = designs.map(rollableDesign);
  return gatherSet(tables.slice(0, 1), findAmong(tables));
}

/** As the import panel reads it, with all of its guesses at what is meant. */
export function imported(text) {
  const input = new ImportInput();
  input.decode(new TextEncoder().encode(text), "UTF-8");
  const read = [input.result, ...input.tables.map(({ design }) => design)];
  const refusal = read.find((each) => each instanceof Refusal);
  if (refusal) throw new Error(`${refusal.message}\n${text}`);
  return read.slice(1);
}
