import { Refusal } from "../../../refusal.ts";
import { decodeEntities, htmlToText } from "../../html.ts";
import { checkRowCount, checkTableCount } from "../limits.ts";
import { uniqueNames } from "../../design/call-names.ts";
import { weightedTable } from "../notation/weights.ts";
import { Notes } from "../notes.ts";
import { readApart, type RawTable } from "../raw-table.ts";
import { callableName, translator, type GeneratorList, type Syntax } from "./generator-script.ts";

/** Stands for an item that gives no text, since an outcome must have some. */
const NOTHING = "—";

export function newList(name: string, line: number, lists: GeneratorList[]): GeneratorList {
  const list = { name: name.trim(), line, items: [], notes: new Notes() };
  checkTableCount(lists.push(list));
  return list;
}

/** Without a `syntax`, the items are plain text. */
export function generatorTables(lists: readonly GeneratorList[], syntax?: Syntax): RawTable[] {
  const unique = uniqueNames();
  const names = new Map(lists.map((list) => [list, unique(callableName(list.name))]));
  const translate = syntax && translator(lists, syntax, (list) => names.get(list) ?? "");
  return lists.flatMap((list) => {
    const heading = { name: names.get(list) ?? "", line: list.line };
    const read = (notes: Notes): RawTable => {
      checkRowCount(list.items.length);
      const items = list.items.map((item) => {
        const { line, weight = "1", totals, stock } = item;
        const text = (translate?.(item, list) ?? item.text).replace(/\s+/g, " ").trim();
        if (!text) notes.add("emptyItem", { line, text: NOTHING });
        const outcome = { text: text || NOTHING, ...(stock && { stock }) };
        return { line, cell: weight, relative: true, totals, outcome };
      });
      if (items.length === 0) throw new Refusal("tableWithoutRows", { line: list.line });
      const rows = items.flatMap(({ line, totals, outcome }) =>
        totals ? { line, totals, outcomes: [outcome] } : [],
      );
      const table = rows.length > 0 ? { dice: list.dice, rows } : weightedTable("", items, notes);
      return {
        ...table,
        ...heading,
        notes: [list.notes],
        ...(syntax && { declared: { procedure: true } }),
      };
    };
    // One helper list in a file of hundreds should not keep a macro from reading the others.
    return readApart(heading, (notes) => [read(notes)]).map((table) => ({
      ...table,
      optional: true,
    }));
  });
}

/** Generators write web pages. Their emphasis goes silently, and a link or a picture with a note. */
export function withoutHtml(text: string, line: number, notes: Notes): string {
  if (/<(?:a|img)\s/i.test(text)) notes.add("linkLeftOut", { line });
  const html =
    /<\/?(?:a|b|i|u|p|br|em|h\d|hr|[ou]l|li|div|img|span|strong|table|su[bp]|font)\b[^<>]*>/i;
  return html.test(text) ? htmlToText(text) : decodeEntities(text);
}
