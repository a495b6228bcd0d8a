type Rows = readonly (readonly string[])[];

/** What a spreadsheet would run as a formula, or turn into a date: "=A1", "3-5", "1/36". */
const NOT_TEXT = /^'*(?:\s*[=+\-@]|\d{1,4} ?[-/] ?\d{1,4}(?:[-/]\d{1,4})?$)/;

/** A leading apostrophe is the spreadsheets' own mark for "this is text". */
function guard(cell: string): string {
  return NOT_TEXT.test(cell) ? `'${cell}` : cell;
}

/** Takes off the apostrophe that `toCsv` put on, and no other. */
export function unguard(cell: string): string {
  return cell.startsWith("'") && NOT_TEXT.test(cell) ? cell.slice(1) : cell;
}

export function toCsv(rows: Rows): string {
  // Semicolons and tabs are quoted too: some spreadsheets split on them whatever the file uses.
  const quote = (cell: string) =>
    /[",;\t\r\n]|^\s|\s$/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
  return rows.map((row) => `${row.map((cell) => quote(guard(cell))).join(",")}\r\n`).join("");
}

/** Text that Markdown shows as those very characters, on one line. */
export function escapeMarkdown(text: string): string {
  return text.replace(/[\\`*_[\]<|~]|&(?=#?\w+;)/g, "\\$&").replace(/\r\n?|\n/g, "<br>");
}

/** Columns are padded up to this width, so that one long cell does not stretch every line. */
const WIDEST_PADDED = 40;

/** The first row is the header. */
export function toMarkdown(rows: Rows): string {
  const [header = [], ...body] = rows.map((row) => row.map(escapeMarkdown));
  const widths = header.map((title, column) =>
    body.reduce(
      (widest, row) => Math.max(widest, Math.min(row[column]?.length ?? 0, WIDEST_PADDED)),
      Math.max(3, title.length),
    ),
  );
  const line = (row: readonly string[]) =>
    `| ${widths.map((width, column) => (row[column] ?? "").padEnd(width)).join(" | ")} |\n`;
  return [header, widths.map((width) => "-".repeat(width)), ...body].map(line).join("");
}
