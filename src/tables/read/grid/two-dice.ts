import { lcm } from "../../../dice/ratio.ts";
import { spellFormula } from "../../../dice/spelling.ts";
import type { Range } from "../../design/schema.ts";
import { curveOf, diceName } from "../../design/curve.ts";
import { findDice, isHeader, limitsOf } from "../notation/named-dice.ts";
import { highOf, lowOf, orderliness, readTotals } from "../notation/totals.ts";
import { isNone } from "../notation/vocabulary.ts";
import type { Notes } from "../notes.ts";
import type { Grid, GridRow, Totals } from "../raw-table.ts";

/** A row's cell for the first die and for the second. Either may be empty. */
export type Pair = readonly [first: string, second: string];

/** The rows that share a total of the first die. */
interface Group {
  readonly first: Totals;
  readonly rows: { readonly index: number; readonly second: Totals | undefined }[];
}

/** "1-1", "1,1" and "1.1": two dice in one cell. */
export const PAIR = /^(\d{1,2}) ?[-–,./:] ?(\d{1,2})(?![\d%])[.:)]?/;

/** Groups the rows by the first die. They are two dice only if the second starts again in each group. */
export function groupsOf(pairs: readonly Pair[]): Group[] | undefined {
  const groups: Group[] = [];
  for (const [index, [one, two]] of pairs.entries()) {
    if (!one && !two) continue;
    const first = readTotals(one);
    const second = readTotals(two);
    const last = groups.at(-1);
    if ((!first && !isNone(one)) || (!second && !isNone(two))) return undefined;
    if (first && first.ranges.join() !== last?.first.ranges.join())
      groups.push({ first, rows: [] });
    groups.at(-1)?.rows.push({ index, second });
  }
  const parted = groups.filter(({ rows }) => rows.length > 1 || rows[0]?.second);
  const lows = parted.map(({ rows }) => rows.map(({ second }) => (second ? lowOf(second) : NaN)));
  const rise = (each: number[]) => each.every((low, i) => low > (each[i - 1] ?? 0));
  const starts = lows.filter(
    (each) => each.length > 1 && each[0] === lows[0]?.[0] && (each[0] ?? 0) <= 3,
  );
  const inOrder = groups.length > 1 && orderliness(groups.map(({ first }) => first)) >= 0.5;
  return inOrder && lows.every(rise) && 2 * starts.length > lows.length ? groups : undefined;
}

/** A grid whose rows go by two dice, as one whose first column has their totals as tens and units. */
export function withTwoDice(grid: Grid, notes: Notes): Grid {
  const { header, body } = grid;
  const column = (at: number) => body.map(({ cells }) => cells[at] ?? "");
  const one = Math.max(0, body[0]?.cells.findIndex(Boolean) ?? 0);
  const firsts = column(one);
  const paired = firsts.every((cell) => !cell || PAIR.exec(cell)?.[0] === cell);
  // A word for each total of the first die may stand between the two, as in "1 | Beast | 1 | Wolf".
  for (const two of paired ? [one] : [one + 1, one + 2]) {
    const seconds = column(two);
    const pairs = firsts.map((cell, i): Pair => {
      const [, first = "", second = ""] = PAIR.exec(cell) ?? [];
      return paired ? [first, second] : [cell, seconds[i] ?? ""];
    });
    const groups = seconds.some(readTotals) || paired ? groupsOf(pairs) : undefined;
    const titles = [one, two].map((at) => (paired ? "" : (header?.cells[at] ?? "")));
    if (!groups || isTerrains(groups, pairs, titles)) continue;
    const named = titles.map((text) => findDice({ number: 0, text })?.dice.formula);
    const { formula, totals } = digitsOf(groups, named);
    notes.add("readAsTwoDice", { dice: diceName(formula) });
    let kind = "";
    const rows = body.map(({ line, cells }, i): GridRow => {
      const [text = "", ...rest] = cells.slice(two + 1);
      if (two === one + 2 && (cells[one + 1] || (cells[one] && cells[one] !== firsts[i - 1])))
        kind = cells[one + 1] ?? "";
      const outcome = [totals.has(i) && kind, text].filter(Boolean).join(": ");
      return { line, cells: [totals.get(i) ?? "", outcome, ...rest] };
    });
    const cells = [`Roll ${formula}`, ...(header?.cells.slice(two + 1) ?? [""])];
    return { ...grid, header: { line: header?.line ?? body[0]?.line ?? 1, cells }, body: rows };
  }
  return grid;
}

/** "Forest | Hills" has the same shape as a second die for a single row, but has names of its own. */
function isTerrains(groups: readonly Group[], pairs: readonly Pair[], titles: readonly string[]) {
  const repeats = pairs.some(([first], i) => !isNone(first) && first === pairs[i - 1]?.[0]);
  const isDie = (text: string) =>
    isHeader({ number: 0, text }) || /^$|\d|second|sub|then/i.test(text);
  return !repeats && groups.filter(({ rows }) => rows[1]).length < 2 && !titles.every(isDie);
}

/** The formula, and the totals of each row by its index. */
function digitsOf(
  groups: readonly Group[],
  [firstDie, secondDie]: readonly (string | undefined)[],
) {
  const highest = ({ rows }: Group) => highOf(rows.at(-1)?.second ?? { ranges: [[1, 1]] });
  const sizes = [...new Set(groups.map(highest))];
  // A d2 for one row and a d3 for another are both read off a d6. A size such as 5 means a missing row.
  const mixed =
    !secondDie && sizes.every((size) => [1, 2, 3, 4, 6, 8, 10, 12, 20, 100].includes(size));
  const faces = mixed ? Number(sizes.map(BigInt).reduce(lcm)) : Math.max(...sizes);
  const second = secondDie ?? `1d${faces}`;
  const first = firstDie ?? `1d${highOf(groups.at(-1)?.first ?? { ranges: [] })}`;
  const [least, most] = limitsOf(second);
  const unit = 10 ** String(most).length;
  const formula = spellFormula(`(${first})*${unit}+${second}`);
  const totals = new Map<number, string>();
  for (const group of groups) {
    const scale = mixed ? faces / highest(group) : 1;
    const tens = curveOf(first).totalsIn(group.first.ranges);
    for (const { index, second: given } of group.rows) {
      const units = given?.ranges.map(([low, high]): Range => [
        (low - 1) * scale + 1,
        Math.min(most, high * scale),
      ]);
      const ranges = (tens[0] === undefined ? [lowOf(group.first)] : tens).flatMap((ten) =>
        (units ?? [[least, most] as const]).map(([low, high]): Range => [
          ten * unit + low,
          ten * unit + high,
        ]),
      );
      totals.set(index, ranges.map(([low, high]) => `${low} to ${high}`).join(", "));
    }
  }
  return { formula, totals };
}
