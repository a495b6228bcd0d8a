import { splitOutcomes } from "../../design/outcome-list.ts";
import { titleIn } from "../notation/heading.ts";
import { filled, withoutBullet } from "../notation/inline.ts";
import { areRows } from "../notation/row-label.ts";
import type { TableFormat } from "../raw-table.ts";
import { generatorTables, newList } from "./generator.ts";

const WEIGHT = / ?\{(\d+)\}$/;

/** EasyTable's entries, with commas or lines between them and a weight in braces: `Pebble{4}`. */
export const easyTable: TableFormat = {
  recognises(lines) {
    if (!lines.some(({ text }) => /[^\s\]]\{\d+\} *(?:[,;]|$)/.test(text))) return false;
    // In numbered rows, or in a table's cells, the braces are text.
    const cells = lines.filter(({ text }) => /^\s*\d[\d–-]*[,;]|\S\t\S/.test(text));
    return 2 * cells.length < filled(lines).length && !areRows(lines);
  },

  read(given) {
    const lines = filled(given);
    const [first, second] = lines;
    // In a line or two, any comma before the last weight parts entries too.
    const parted = lines.length <= 2 ? /\{\d+\} *[,;]|[,;].*\{\d+\}\s*$/ : /\{\d+\} *[,;]/;
    const inLine = lines.some(({ text }) => parted.test(text));
    const titled =
      first &&
      second &&
      !/\{\d+\}/.test(first.text) &&
      (second.number > first.number + 1 ||
        /^#|:$/.test(first.text.trim()) ||
        (inLine && !/[,;]/.test(first.text)));
    const entriesIn = (text: string) => {
      if (!inLine) return [withoutBullet(text) ?? text];
      return /\{\d+\} *;/.test(text) ? text.split(";") : splitOutcomes(text);
    };
    const list = newList(titled ? titleIn([first]) : "", first?.number ?? 1, []);
    for (const { number: line, text } of lines.slice(titled ? 1 : 0)) {
      for (const entry of entriesIn(text).map((each) => each.trim())) {
        const weight = WEIGHT.exec(entry)?.[1];
        if (entry) list.items.push({ line, text: entry.replace(WEIGHT, ""), weight });
      }
    }
    return generatorTables([list]);
  },
};
