import { Tokenizer } from "htmlparser2";
import { Refusal } from "../../../refusal.ts";
import { decodeEntities, gapAt, tidyLines } from "../../html.ts";
import { checkLineCount, MOST_COLUMNS, MOST_LINES } from "../limits.ts";
import type { GridRow, Line } from "../raw-table.ts";

const OPENING =
  /^\s*<(?:!doctype|\?xml|!--|html|head|meta|body|div|p|h\d|[ou]l|li|section|span|figure|article|main|center|b|strong|google-sheets-html-origin)\b/i;

export function looksLikeHtml(text: string): boolean {
  if (OPENING.test(text) && /<\/(?:tr|table|li|p)>|<(?:td|li)\b/i.test(text)) return true;
  const start = text.search(/^[ \t]*<(?:table|tbody|tr)\b/im);
  // A line of a quoted CSV cell may start with a tag too.
  return start >= 0 && text.slice(0, start).split('"').length % 2 === 1 && /<t[dh]\b/i.test(text);
}

const UNSEEN = new Set(["script", "style", "head", "template", "svg", "nav", "footer"]);
const BLOCK = /^(?:h[1-6]|caption|p|div|li|br|ol|ul|table|figcaption|section)$/;

interface Tag {
  readonly name: string;
  readonly closes: boolean;
  readonly attributes: Record<string, string>;
  readonly line: number;
  /** The text between the tag before and this one. */
  readonly before: string;
}

/**
 * The tags of what a page shows, as they are written. No tree is built, since deep nesting would
 * cost quadratic time.
 */
function shownTags(given: string): Tag[] {
  // A "<" that no ">" follows, as in "HP <half", is text.
  const html = given.replace(/(?<=^|>)[^>]*$/, (rest) => rest.replaceAll("<", "&lt;"));
  const tags: Tag[] = [];
  let line = 1;
  let counted = 0;
  let hiddenBy = "";
  let before = "";
  let attribute = "";
  let attributes: Tag["attributes"] = {};
  const onTag = (closes: boolean) => (start: number, end: number) => {
    const name = html.slice(start, end).toLowerCase();
    for (; counted < start; counted++) if (html[counted] === "\n") line++;
    attributes = {};
    if (!hiddenBy) tags.push({ name, closes, attributes, line, before });
    if (!hiddenBy && UNSEEN.has(name) && !closes) hiddenBy = name;
    else if (name === (closes ? hiddenBy : "body")) hiddenBy = "";
    before = "";
  };
  const skip = () => undefined;
  const callbacks: ConstructorParameters<typeof Tokenizer>[1] = {
    onopentagname: onTag(false),
    onclosetag: onTag(true),
    ontext: (start, end) => (before += decodeEntities(html.slice(start, end).replace(/\s+/g, " "))),
    onattribname: (start, end) => (attribute = html.slice(start, end).toLowerCase()),
    onattribdata: (start, end) => (attributes[attribute] = html.slice(start, end)),
    onselfclosingtag() {
      if (attributes === tags.at(-1)?.attributes) hiddenBy = "";
    },
    // What is still open at the end is closed as a table is.
    onend: () => tags.push({ name: "table", closes: true, attributes: {}, line, before }),
    ontextentity: skip,
    onattribentity: skip,
    onattribend: skip,
    onopentagend: skip,
    oncdata: skip,
    oncomment: skip,
    ondeclaration: skip,
    onprocessinginstruction: skip,
  };
  const tokenizer = new Tokenizer({ decodeEntities: false }, callbacks);
  tokenizer.write(html);
  tokenizer.end();
  return tags;
}

function numberIn(attribute: string | undefined, most: number): number {
  return Math.max(1, Math.min(parseInt(attribute ?? "") || 1, most));
}

/** Puts the cells of an HTML table into rows, and repeats those that span several. */
class RowBuilder {
  #row: { line: number; cells: string[]; header: boolean } | undefined;
  /** By column: a cell from a row above that reaches down into this one. */
  #spans: ({ text: string; rows: number } | undefined)[] = [];
  #opens = true;
  cell: { text: string; down: number; across: number } | undefined;

  constructor(readonly lines: Line[]) {}

  /** Also drops a cell that is open, where that only lays out the page. */
  startTable(): void {
    this.#row = undefined;
    this.cell = undefined;
    this.#spans = [];
    this.#opens = true;
  }

  startCell({ rowspan, colspan }: Tag["attributes"], line: number, header: boolean): void {
    this.#row ??= { line, cells: [], header: true };
    this.#row.header &&= header;
    this.cell = { text: "", down: numberIn(rowspan, MOST_LINES), across: numberIn(colspan, 20) };
  }

  endCell(): void {
    const row = this.#row;
    const cell = this.cell;
    if (!cell || !row) return;
    const text = tidyLines(cell.text);
    this.#takeSpans(row.cells);
    this.#spans[row.cells.length] = { text, rows: cell.down - 1 };
    row.cells.push(text, ...Array<string>(cell.across - 1).fill(""));
    if (row.cells.length > MOST_COLUMNS) {
      throw new Refusal("tooManyColumns", { line: row.line, most: MOST_COLUMNS });
    }
    this.cell = undefined;
  }

  endRow(): void {
    this.endCell();
    if (!this.#row) return;
    const { line, cells, header } = this.#row;
    this.#takeSpans(cells);
    const heads = header && cells.filter(Boolean).length > Math.min(1, cells.length - 1);
    const row: GridRow = { line, cells, ...(heads && { kind: "header" }) };
    this.lines.push({ number: line, text: cells.join("\t"), row, opens: this.#opens });
    this.#row = undefined;
    this.#opens = false;
  }

  #takeSpans(cells: string[]): void {
    for (let span; (span = this.#spans[cells.length]) && span.rows-- > 0;) cells.push(span.text);
  }
}

/** What a page shows, as lines: table rows with their cells, "# " headings, numbered and bulleted items. */
export function htmlLines(html: string): Line[] {
  const lines: Line[] = [];
  const table = new RowBuilder(lines);
  let pending = "";
  let prefix = "";
  let number = 1;
  let depth = 0;
  let inHead = false;
  /** For each open list, the next item's number, or 0 for bullets. */
  const counts: number[] = [];
  for (const { name, closes, attributes, line, before } of shownTags(html)) {
    const { cell } = table;
    if (cell) cell.text += before;
    else pending += before;
    if (name === "table" && cell && !closes && !cell.text.trim()) {
      // The outer table only lays out the page.
      table.startTable();
      depth = 0;
    } else if (name === "table" && cell && (!closes || depth > 0)) depth += closes ? -1 : 1;
    else if (cell && (depth > 0 || !/^(?:t[dhr]|table|thead|tbody)$/.test(name)))
      cell.text += gapAt(name, closes);
    else if (name === "td" || name === "th") {
      table.endCell();
      if (!closes) table.startCell(attributes, line, name === "th" || inHead);
    } else if (/^t(?:r|head|body)$/.test(name) || BLOCK.test(name)) {
      table.endRow();
      const text = tidyLines(pending);
      if (text) lines.push({ number, text: prefix + text });
      checkLineCount(lines.length);
      pending = "";
      prefix = text || closes ? "" : prefix;
      number = line;
      if (/^t(?:able|head|body)$/.test(name)) inHead = name === "thead" && !closes;
      if (name === "table") table.startTable();
      else if (name === "ol" || name === "ul") {
        if (closes) counts.pop();
        else counts.push(name === "ol" ? numberIn(attributes.start, MOST_LINES) : 0);
        if (closes && counts.length === 0) lines.push({ number, text: "" });
      } else if (name === "li" && !closes) {
        const count = counts.pop() ?? 0;
        prefix = (counts.length > 0 ? "  " : "") + (count ? `${count}. ` : "• ");
        counts.push(count && count + 1);
      } else if (/^(?:h\d|caption)$/.test(name) && !closes) prefix = "# ";
    }
  }
  return lines;
}
