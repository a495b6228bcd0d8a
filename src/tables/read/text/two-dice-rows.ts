import { Refusal } from "../../../refusal.ts";
import { sidesAlong } from "../grid/layouts.ts";
import { groupsOf, PAIR } from "../grid/two-dice.ts";
import type { Arrangement } from "./implied-cells.ts";

const TOTALS = String.raw`\d{1,3}(?:[-–]\d{1,3})?`;
const SPACED = new RegExp(String.raw`^(${TOTALS})[.:)]?\s+(?:(${TOTALS})[.:)]?\s+)?`);

/** "1-1 Thatcher", or "1 1 Thatcher" where the second die may be for some rows only. */
export const TWO_DICE = [PAIR, SPACED].map((form): Arrangement => ({
  starts: (text) => form.test(text),
  cut(lines) {
    const firsts = lines.flatMap(({ text }) => form.exec(text)?.[1] ?? []);
    const repeated = new Set(firsts.filter((first, i) => first === firsts[i - 1]));
    if (repeated.size === 0) return undefined;
    const rows = lines.map(({ text }) => {
      const [dice = "", first = "", second = ""] = form.exec(text) ?? [];
      const rest = text.slice(dice.length).replace(/^\s*(?:[-–—:] )?/, "");
      // In a row that has the first die to itself, a second number counts something: "3 2 wolves".
      const isCount = second && form === SPACED && !repeated.has(first);
      return isCount ? [first, "", `${second} ${rest}`] : [first, second, rest];
    });
    return groupsOf(rows) && rows;
  },
}));

/** A d66 square with only spaces between its cells. */
export const SQUARE: Arrangement = {
  starts: (text) => sidesAlong(text.split(/\s+/)),
  cut([top, ...body]) {
    const header = top?.text.split(/\s+/) ?? [];
    const count = sidesAlong(header)?.sides;
    if (body.length < 2 || !body.every(({ text }, i) => text.startsWith(`${i + 1} `))) return;
    const rows = body.map(({ number: line, text }, i) => {
      const rest = text.replace(/^\d+\s+/, "");
      const cells = [/\s{2,}/, /\s+/, /\s+(?=\p{Lu})/u]
        .map((gap) => rest.split(gap))
        .find(({ length }) => length === count);
      if (!cells) throw new Refusal("squareCellsUnclear", { line, count });
      return [`${i + 1}`, ...cells];
    });
    return [header, ...rows];
  },
};
