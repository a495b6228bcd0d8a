import { excerpt } from "../notes.ts";
import type { Line, TableFormat } from "../raw-table.ts";
import type { GeneratorList, Meaning } from "./generator-script.ts";
import { generatorTables, newList, withoutHtml } from "./generator.ts";

const TITLE = /^;([^#]+)/;
const ITEM = /^(\d+),(.*)/s;

/** `;name`, and beneath it `3,an item` with its weight first. */
export const hexDescribe: TableFormat = {
  recognises(lines) {
    const texts = codeOf(lines).map(({ text }) => text);
    const opens = (text: string, i: number) =>
      /^;[^;]+$/.test(text) && ITEM.test(texts[i + 1] ?? "");
    const isOwn = (text: string) => TITLE.test(text) || ITEM.test(text);
    return texts.some(opens) && 3 * texts.filter(isOwn).length >= 2 * texts.length;
  },

  read(lines, notes) {
    const lists: GeneratorList[] = [];
    for (const { number: line, text } of codeOf(lines)) {
      const name = TITLE.exec(text)?.[1];
      const list = lists.at(-1);
      const [, weight, item = ""] = ITEM.exec(text) ?? [];
      if (name) newList(name, line, lists);
      else if (list && weight) {
        const words = withoutHtml(item.replace(/(\*\*?)([^*]+)\1/g, "$2"), line, list.notes);
        // Hex Describe gives an item of weight 0 only once.
        const share = Number(weight) === 0 ? { stock: 1 } : { weight };
        list.items.push({ line, text: words, ...share });
      } else notes.leftOut({ number: line, text });
    }
    // A name that is given again starts its list afresh.
    const latest = new Map(lists.map((list) => [list.name, list]));
    for (const { name, line } of lists.filter((list) => latest.get(list.name) !== list)) {
      notes.add("listReplaced", { line, name: excerpt(name) });
    }
    return generatorTables([...latest.values()], { openers: "[", meanings });
  },
};

/** The lines without comments. */
function codeOf(lines: readonly Line[]): Line[] {
  return lines.flatMap(({ number, text }) =>
    /^\s*[^\s#]/.test(text) ? { number, text: text.trim() } : [],
  );
}

const DICE = /^\d+d\d+(?:x\d+)?(?:[+-]\d+)?$/;
/** These draw afresh, and also remember or restyle the result. `same` and `store` do not draw. */
const DRAWS =
  /^(?:(?:here|global) )?(?:(?:with|and|capitalize|titlecase|highlightcase) )?(.+?)(?: as .+)?$/;

function meanings(script: string): Meaning[] {
  const inner = script.slice(1, -1);
  if (DICE.test(inner)) return [{ dice: inner }];
  return [{ list: inner }, { list: DRAWS.exec(inner)?.[1] ?? inner, simplified: true }];
}
