import { Refusal } from "../../../refusal.ts";
import { checkRowCount } from "../../design/bounds.ts";
import { uniqueNames } from "../../design/call-names.ts";
import { decodeEntities, htmlToText } from "../../html.ts";
import { checkTableCount } from "../limits.ts";
import { weightedTable } from "../notation/weights.ts";
import { Notes } from "../notes.ts";
import { readApart, type RawTable } from "../raw-table.ts";
import {
  callableName,
  translator,
  type GeneratorItem,
  type GeneratorList,
  type Syntax,
} from "./generator-script.ts";

/** Stands for an item that gives no text, since an outcome must have some. */
const NOTHING = "—";

/** Adds an empty list to `lists`. */
export function newList(name: string, line: number, lists: GeneratorList[]): GeneratorList {
  const list = { name: name.trim(), line, items: [], notes: new Notes() };
  checkTableCount(lists.push(list));
  return list;
}

/** Without a `syntax`, the items are plain text. */
export function generatorTables(
  lists: readonly GeneratorList[],
  syntax: Syntax | false = false,
): RawTable[] {
  const unique = uniqueNames();
  const titled = lists.map((list) => ({ ...list, title: unique(callableName(list.name)) }));
  const translate = syntax ? translator(titled, syntax) : ({ text }: GeneratorItem) => text;
  const declared = syntax && { declared: { procedure: true } };
  const tables = titled.flatMap((list) => {
    const heading = { name: list.title, line: list.line };
    return readApart(heading, (notes) => {
      checkRowCount(list.items.length);
      if (list.items.length === 0) throw new Refusal("tableWithoutRows", { line: list.line });
      const items = list.items.map((item) => {
        const { line, weight = "1", totals, stock } = item;
        const text = translate(item, list).replace(/\s+/g, " ").trim();
        if (!text) notes.add("emptyItem", { line, text: NOTHING });
        const outcome = { text: text || NOTHING, ...(stock && { stock }) };
        return { line, cell: weight, relative: true, totals, outcome };
      });
      const rows = items.flatMap(({ line, totals, outcome }) =>
        totals ? { line, totals, outcomes: [outcome] } : [],
      );
      const table = rows.length > 0 ? { dice: list.dice, rows } : weightedTable("", items, notes);
      return [{ ...table, ...heading, ...declared, notes: [list.notes] }];
    });
  });
  // One helper list in a file of hundreds should not keep a macro from reading the others.
  return tables.map((table) => ({ ...table, optional: true }));
}

/** Generators write web pages. Their emphasis goes silently, and a link or a picture with a note. */
export function withoutHtml(text: string, line: number, notes: Notes): string {
  if (/<(?:a|img)\s/i.test(text)) notes.add("linkLeftOut", { line });
  const html =
    /<\/?(?:a|b|i|u|p|br|em|h\d|hr|[ou]l|li|div|img|span|strong|table|su[bp]|font)\b[^<>]*>/i;
  return html.test(text) ? htmlToText(text) : decodeEntities(text);
}
