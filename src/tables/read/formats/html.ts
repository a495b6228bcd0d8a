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
const BLOCK = /^(?:h[1-6]|caption|p|div|li|br|ol|ul|table|thead|tbody|tr|figcaption|section)$/;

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

/** A `td` or `th`, and its text so far. */
interface Cell extends Tag {
  readonly isHeader: boolean;
  text: string;
}

/** By column: a cell from a row above, and how many more rows it reaches down into. */
type Spans = ({ readonly text: string; rows: number } | undefined)[];

/** A cell that spans rows is repeated in each of them, and one that spans columns has empty ones after it. */
function gridRow(line: number, given: readonly Cell[], spans: Spans): GridRow {
  const cells: string[] = [];
  const takeSpans = () => {
    for (let span; (span = spans[cells.length]) && span.rows-- > 0;) cells.push(span.text);
  };
  for (const { text: untidy, attributes } of given) {
    const text = tidyLines(untidy);
    takeSpans();
    spans[cells.length] = { text, rows: numberIn(attributes.rowspan, MOST_LINES) - 1 };
    cells.push(text, ...Array<string>(numberIn(attributes.colspan, 20) - 1).fill(""));
    if (cells.length > MOST_COLUMNS) {
      throw new Refusal("tooManyColumns", { line, most: MOST_COLUMNS });
    }
  }
  takeSpans();
  const heads =
    given.every(({ isHeader }) => isHeader) &&
    cells.filter(Boolean).length > Math.min(1, cells.length - 1);
  return { line, cells, ...(heads && { kind: "header" }) };
}

/** What a page shows, as lines: table rows with their cells, Markdown's headings, numbered and bulleted items. */
export function htmlLines(html: string): Line[] {
  const lines: Line[] = [];
  /** The line of text that is being gathered, what marks it as a heading or an item, and its number. */
  let pending = "";
  let prefix = "";
  let number = 1;
  /** For each open list, the next item's number, or 0 for bullets. */
  const counts: number[] = [];
  /** The row that is being gathered, and its open cell. */
  let cells: Cell[] = [];
  let cell: Cell | undefined;
  /** Empty until the table has a row. */
  let spans: Spans = [];
  let inHead = false;
  /** How many tables are open inside the cell. */
  let depth = 0;
  for (const tag of shownTags(html)) {
    const { name, closes, before } = tag;
    if (cell) cell.text += before;
    else pending += before;
    if (name === "table" && cell && !closes && !cell.text.trim()) {
      // The outer table only lays out the page.
      cells = [];
      cell = undefined;
      spans = [];
      depth = 0;
    } else if (name === "table" && cell && (!closes || depth > 0)) depth += closes ? -1 : 1;
    else if (cell && (depth > 0 || !/^(?:t[dhr]|table|thead|tbody)$/.test(name))) {
      cell.text += gapAt(name, closes);
    } else if (name === "td" || name === "th") {
      cell = closes ? undefined : { ...tag, isHeader: name === "th" || inHead, text: "" };
      if (cell) cells.push(cell);
    } else if (BLOCK.test(name)) {
      if (cells[0]) {
        const opens = spans.length === 0;
        const row = gridRow(cells[0].line, cells, spans);
        lines.push({ number: row.line, text: row.cells.join("\t"), row, opens });
      }
      cells = [];
      cell = undefined;
      const text = tidyLines(pending);
      if (text) lines.push({ number, text: prefix + text });
      checkLineCount(lines.length);
      pending = "";
      if (text || closes) prefix = "";
      number = tag.line;
      if (/^t(?:able|head|body)$/.test(name)) inHead = name === "thead" && !closes;
      if (name === "table") spans = [];
      else if (name === "ol" || name === "ul") {
        if (closes) counts.pop();
        else counts.push(name === "ol" ? numberIn(tag.attributes.start, MOST_LINES) : 0);
        if (counts.length === 0) lines.push({ number, text: "" });
      } else if (name === "li" && !closes) {
        const count = counts.pop() ?? 0;
        prefix = (counts.length > 0 ? "  " : "") + (count ? `${count}. ` : "• ");
        counts.push(count && count + 1);
      } else if (/^(?:h\d|caption)$/.test(name) && !closes) {
        // A caption is under every heading.
        prefix = `${"#".repeat(Number(name[1]) || 6)} `;
      }
    }
  }
  return lines;
}
