import { Refusal } from "../../refusal.ts";
import type { Design } from "../design/schema.ts";
import { asDesign, writeStored } from "../design/stored.ts";
import { checkDesign } from "../draw/problems.ts";
import { compileFlat } from "../native/compile.ts";
import { MODULE_ID, ownFlags } from "../native/flags.ts";
import { calledBy } from "../save/gather.ts";
import { escapeMarkdown, toCsv, toMarkdown } from "./cells.ts";
import { namedTables } from "./named-tables.ts";
import { needsMark, procedureLines, type ProcedureLines } from "./procedure-lines.ts";
import { sheetOf } from "./sheet.ts";
import { toText } from "./text.ts";

export const FORMATS = ["text", "markdown", "csv", "json"] as const;
export type Format = (typeof FORMATS)[number];

function markdownOf(design: Design, { above = [], below = [] }: ProcedureLines): string {
  // Bold tells the reader that the rest of the line is Markdown too.
  const line = (text: string) => `${escapeMarkdown(text).replace(/^[^:]+:/, "**$&**")}\n`;
  const rows = toMarkdown(sheetOf(design, "–"));
  const title = design.name && `## ${escapeMarkdown(design.name)}\n`;
  return [title, ...above.map(line), rows, ...below.map(line)].filter(Boolean).join("\n");
}

function csvOf(design: Design, { above = [], below = [] }: ProcedureLines): string {
  const rows = (texts: readonly string[]) => texts.filter(Boolean).map((text) => [text]);
  // No spreadsheet makes a date of "3 to 5", whatever encoding it takes the file for.
  const sheet = sheetOf(design, " to ");
  return toCsv([
    ...rows([design.name && `Table: ${design.name}`, ...above]),
    ...sheet,
    ...rows(below),
  ]);
}

function jsonOf(design: Design, tables: readonly Design[]): string {
  const { results, ...flat } = compileFlat(design);
  // "Import Data" takes one table, so those that it calls ride in a flag.
  const called = tables.map((each) => writeStored({ design: each }));
  const flags = { ...flat.flags, [MODULE_ID]: { ...ownFlags(flat.flags), called } };
  const table = called.length > 0 ? { ...flat, flags } : flat;
  // A line for each row: indenting every field would take a long table past the size we read.
  const rows = results.map((row) => `    ${JSON.stringify(row)}`).join(",\n");
  return `${JSON.stringify(table, null, 2).slice(0, -2)},\n  "results": [\n${rows}\n  ]\n}\n`;
}

const WRITERS = { text: toText, markdown: markdownOf, csv: csvOf };

/**
 * Text that `parseTable` reads back to the same chances. JSON carries the whole design. Those of
 * `tables` that the design calls are written with it.
 */
export function formatTable(
  design: Design,
  format: Format,
  options?: { readonly tables?: readonly Design[] } | null,
): string {
  if (!FORMATS.includes(format))
    throw new Refusal("unknownFormat", { formats: FORMATS.join(", ") });
  const checked = asDesign(design);
  const given: unknown = options?.tables ?? [];
  if (!Array.isArray(given)) throw new Refusal("badScene", { option: "tables" });
  const tables = calledBy([checked], given.map(asDesign));
  for (const table of [checked, ...tables]) checkDesign(table);
  if (format === "json") return jsonOf(checked, tables);
  const named = namedTables(checked, tables);
  const isMarked = named.some(needsMark);
  return named
    .map((table, i) => WRITERS[format](table, isMarked ? procedureLines(table) : {}, i))
    .join(format === "csv" ? "\r\n" : "\n");
}
