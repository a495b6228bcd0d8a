import { Refusal } from "../../refusal.ts";
import { checkDesign } from "../draw/problems.ts";
import type { Design } from "../design/schema.ts";
import { asDesign, writeStored } from "../design/stored.ts";
import { compileFlat } from "../native/compile.ts";
import { MODULE_ID, ownFlags } from "../native/flags.ts";
import { calledBy } from "../save/gather.ts";
import { escapeMarkdown, toCsv, toMarkdown } from "./cells.ts";
import { partsOf } from "./parts.ts";
import { procedureLines } from "./procedure-lines.ts";
import { sheetOf } from "./sheet.ts";
import { toText } from "./text.ts";

export const FORMATS = ["text", "markdown", "csv", "json"] as const;
export type Format = (typeof FORMATS)[number];

const WRITERS: Readonly<Record<Format, (design: Design, tables: readonly Design[]) => string>> = {
  text: toText,
  markdown(design, tables) {
    const { parts, nameOf } = partsOf(design, tables);
    const linesOf = procedureLines(parts);
    // Bold tells the reader that the rest of the line is Markdown too.
    const line = (text: string) => `${escapeMarkdown(text).replace(/^[^:]+:/, "**$&**")}\n`;
    const blocks = parts.flatMap(({ design: table, name }) => {
      const { above, below } = linesOf(table);
      const rows = toMarkdown(sheetOf(table, nameOf, "–"));
      return [name && `## ${escapeMarkdown(name)}\n`, ...above.map(line), rows, ...below.map(line)];
    });
    return blocks.filter(Boolean).join("\n");
  },
  csv(design, tables) {
    const { parts, nameOf } = partsOf(design, tables);
    const linesOf = procedureLines(parts);
    const rows = (texts: readonly string[]) => texts.filter(Boolean).map((text) => [text]);
    const blocks = parts.map(({ design: table, name }) => {
      const { above, below } = linesOf(table);
      // No spreadsheet makes a date of "3 to 5", whatever encoding it takes the file for.
      const sheet = sheetOf(table, nameOf, " to ");
      return toCsv([...rows([name && `Table: ${name}`, ...above]), ...sheet, ...rows(below)]);
    });
    return blocks.join("\r\n");
  },
  json(design, tables) {
    const { results, ...flat } = compileFlat(design);
    // "Import Data" takes one table, so those that it calls ride in a flag.
    const called = tables.map((each) => writeStored({ design: each }));
    const flags = { ...flat.flags, [MODULE_ID]: { ...ownFlags(flat.flags), called } };
    const table = called.length > 0 ? { ...flat, flags } : flat;
    // A line for each row: indenting every field would take a long table past the size we read.
    const rows = results.map((row) => `    ${JSON.stringify(row)}`).join(",\n");
    return `${JSON.stringify(table, null, 2).slice(0, -2)},\n  "results": [\n${rows}\n  ]\n}\n`;
  },
};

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
  return WRITERS[format](checked, tables);
}
