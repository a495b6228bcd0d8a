import { attempt, Refusal } from "../../src/refusal.ts";
import { findAmong } from "../../src/tables/draw/find-tables.ts";
import { rollableDesign } from "../../src/tables/draw/rollable.ts";
import { tableLink } from "../../src/tables/link/table-link.ts";
import { parseTable } from "../../src/tables/read/parse-table.ts";
import { gatherSet } from "../../src/tables/save/gather.ts";
import { FORMATS, formatSet, formatTable } from "../../src/tables/write/format-table.ts";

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

/** As the import panel reads it, which takes tags, calls and dice to be meant. */
export function imported(text) {
  const read = attempt(() => parseTable(new TextEncoder().encode(text), { procedure: true }));
  if (read instanceof Refusal) throw new Error(`${read.message}\n${text}`);
  return [read.design, ...read.others];
}
