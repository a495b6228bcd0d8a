import { excerpt } from "../notes.ts";
import type { TableFormat } from "../raw-table.ts";
import type { GeneratorList, Syntax } from "./generator-script.ts";
import { generatorTables, newList, withoutHtml } from "./generator.ts";

const TITLE = /^;([^#]+)/;
const ITEM = /^(\d+),(.*)/s;

/** `;name`, and beneath it `3,an item` with its weight first. */
export const hexDescribe: TableFormat = {
  recognises(lines) {
    const texts = lines
      .map(({ text }) => text.trim())
      .filter((text) => text && !text.startsWith("#"));
    const opens = (text: string, i: number) =>
      /^;[^;]+$/.test(text) && ITEM.test(texts[i + 1] ?? "");
    if (!texts.some(opens)) return false;
    return (
      3 * texts.filter((text) => TITLE.test(text) || ITEM.test(text)).length >= 2 * texts.length
    );
  },

  read(lines, notes) {
    const lists: GeneratorList[] = [];
    for (const { number: line, text: given } of lines) {
      const text = given.trim();
      const name = TITLE.exec(text)?.[1];
      const list = lists.at(-1);
      const [, weight, item = ""] = ITEM.exec(text) ?? [];
      if (name) newList(name, line, lists);
      else if (list && weight) {
        const words = withoutHtml(item.replace(/(\*\*?)([^*]+)\1/g, "$2"), line, list.notes);
        // Hex Describe gives an item of weight 0 only once.
        const share = Number(weight) === 0 ? { stock: 1 } : { weight };
        list.items.push({ line, text: words, ...share });
      } else if (text && !text.startsWith("#")) notes.leftOut({ number: line, text });
    }
    // A name that is given again starts its list afresh.
    const latest = new Map(lists.map((list) => [list.name, list]));
    for (const { name, line } of lists.filter((list) => latest.get(list.name) !== list)) {
      notes.add("listReplaced", { line, name: excerpt(name) });
    }
    return generatorTables([...latest.values()], { openers: "[", meanings });
  },
};

const DICE = /^\d+d\d+(?:x\d+)?(?:[+-]\d+)?$/;
/** These draw afresh, and also remember or restyle the result. `same` and `store` do not draw. */
const DRAWS =
  /^(?:(?:here|global) )?(?:(?:with|and|capitalize|titlecase|highlightcase) )?(.+?)(?: as .+)?$/;

function meanings(script: string): ReturnType<Syntax["meanings"]> {
  const inner = script.slice(1, -1);
  if (DICE.test(inner)) return [{ dice: inner }];
  return [{ list: inner }, { list: DRAWS.exec(inner)?.[1] ?? inner, simplified: true }];
}
