import { attempt, Refusal } from "../../refusal.ts";
import { escapeMarkdown, unguard } from "../write/cells.ts";
import { htmlLines } from "./formats/html.ts";
import { MOST_BYTES } from "./limits.ts";

/** Code, or a chat's message, whose line ends would be lost as HTML. */
const PREFORMATTED = /<pre\b|white-space[\w-]*: ?(?:pre|break)[^<>]*>[^<]*\S\n/i;

/**
 * The clipboard's HTML as Markdown, which keeps its structure and can be edited. Without columns or
 * a list in it, as from an editor or a PDF, the clipboard's plain text is the better copy.
 */
export function clipboardTables(html: string): string | undefined {
  if (html.length > MOST_BYTES || PREFORMATTED.test(html)) return undefined;
  const lines = attempt(() => htmlLines(html));
  if (lines instanceof Refusal) return undefined;
  const wide = lines.filter(({ row }) => row?.cells.filter(Boolean)[1]);
  const items = html.match(/<li\b/gi) ?? [];
  if (wide.length < 2 && items.length < 2) return undefined;

  const pipes = (cells: readonly string[]) => `| ${cells.join(" | ")} |`;
  const texts = lines.flatMap(({ text, row, opens }) => {
    if (!row) return /^#+ /.test(text) ? ["", text] : text;
    const cells = pipes(row.cells.map((cell) => escapeMarkdown(unguard(cell))));
    if (!opens) return text.trim() ? cells : "";
    const rule = pipes(row.cells.map(() => "---"));
    return row.kind ? ["", cells, rule] : ["", pipes(row.cells.map(() => "")), rule, cells];
  });
  return `${texts.join("\n").trim()}\n`;
}
