import { lcm } from "../../../dice/ratio.ts";
import { spellFormula } from "../../../dice/spelling.ts";
import { curveOf, diceName } from "../../design/curve.ts";
import { findDice, isHeader, USUAL_FACES } from "../notation/named-dice.ts";
import { highOf, isOrderly, lowOf, readTotals } from "../notation/totals.ts";
import { isNone } from "../notation/vocabulary.ts";
import type { Notes } from "../notes.ts";
import type { Grid, GridRow, Totals } from "../raw-table.ts";
import { most } from "../runs.ts";

/** The rows that share a total of the first die. */
interface Group {
  readonly first: Totals;
  readonly rows: { readonly index: number; readonly second?: Totals }[];
}

/** "1-1", "1,1" and "1.1": two dice in one cell. */
export const PAIR = /^(\d{1,2}) ?[-–,./:] ?(\d{1,2})(?![\d%])[.:)]?/;

/**
 * Groups the rows by the first die. They are two dice only if the second starts again in each group.
 * Each pair has the cells of the two dice, either of which may be empty.
 */
export function groupsOf(pairs: readonly (readonly string[])[]): Group[] | undefined {
  const groups: Group[] = [];
  for (const [index, [one = "", two = ""]] of pairs.entries()) {
    if (!one && !two) continue;
    const first = readTotals(one);
    const second = readTotals(two);
    const last = groups.at(-1);
    if ((!first && !isNone(one)) || (!second && !isNone(two))) return undefined;
    if (first && first.ranges.join() !== last?.first.ranges.join()) {
      groups.push({ first, rows: [] });
    }
    groups.at(-1)?.rows.push({ index, second });
  }
  const lows = groups
    .filter(({ rows }) => rows[1] ?? rows[0]?.second)
    .map(({ rows }) => rows.map(({ second }) => (second ? lowOf(second) : NaN)));
  const rise = (each: number[]) => each.every((low, i) => low > (each[i - 1] ?? 0));
  const restarts = ([low = 0, next]: number[]) => next && low === lows[0]?.[0] && low <= 3;
  const inOrder = isOrderly(groups.map(({ first }) => first));
  return inOrder && lows.every(rise) && most(lows, restarts) ? groups : undefined;
}

/** A grid whose rows go by two dice, as one whose first column has their totals as tens and units. */
export function withTwoDice(grid: Grid, notes: Notes): Grid {
  const { header, body } = grid;
  const one = body[0]?.cells.findIndex(Boolean) ?? 0;
  const firsts = body.map(({ cells }) => cells[one] ?? "");
  const paired = firsts.every((cell) => !cell || PAIR.exec(cell)?.[0] === cell);
  // A word for each total of the first die may stand between the two, as in "1 | Beast | 1 | Wolf".
  for (const two of paired ? [one] : [one + 1, one + 2]) {
    const pairs = firsts.map((cell, i) =>
      paired ? (PAIR.exec(cell)?.slice(1) ?? []) : [cell, body[i]?.cells[two] ?? ""],
    );
    const groups = pairs.some(([, second]) => second) && groupsOf(pairs);
    if (!groups) continue;
    const titles = paired ? [] : [one, two].map((at) => header?.cells[at] ?? "");
    // "Forest | Hills" has the same shape as a second die for a single row, but has names of its own.
    const repeats = firsts.some((cell, i) => !isNone(cell) && cell === firsts[i - 1]);
    if (!repeats && groups.filter(({ rows }) => rows[1]).length < 2 && !titles.every(mayHeadDie)) {
      continue;
    }
    const named = titles.map((text) => findDice({ text })?.dice.formula);
    const { formula, totals } = digitsOf(groups, named);
    notes.add("readAsTwoDice", { dice: diceName(formula) });
    let kind = "";
    const rows = body.map(({ line, cells }, i): GridRow => {
      const [text = "", ...rest] = cells.slice(two + 1);
      const [word = ""] = cells.slice(one + 1, two);
      // The word holds until the first die's next total.
      if (word || (cells[one] && cells[one] !== firsts[i - 1])) kind = word;
      const outcome = [totals.has(i) && kind, text].filter(Boolean).join(": ");
      return { line, cells: [totals.get(i) ?? "", outcome, ...rest] };
    });
    const cells = [`Roll ${formula}`, ...(header?.cells.slice(two + 1) ?? [""])];
    return { ...grid, header: { line: header?.line ?? body[0]?.line ?? 1, cells }, body: rows };
  }
  return grid;
}

function mayHeadDie(text: string): boolean {
  return isHeader({ text }) || /^$|\d|second|sub|then/i.test(text);
}

/** The formula, and the totals of each row by its index. */
function digitsOf(
  groups: readonly Group[],
  [firstDie, secondDie]: readonly (string | undefined)[],
) {
  const highest = ({ rows }: Group) => highOf(rows.at(-1)?.second ?? { ranges: [[1, 1]] });
  const sizes = [...new Set(groups.map(highest))];
  // A d2 for one row and a d3 for another are both read off a d6. A size such as 5 means a missing row.
  const mixed = !secondDie && sizes.every((size) => size <= 3 || USUAL_FACES.includes(size));
  const faces = mixed ? Number(sizes.map(BigInt).reduce(lcm)) : Math.max(...sizes);
  const second = secondDie ?? `1d${faces}`;
  const first = firstDie ?? `1d${groups.map((group) => highOf(group.first)).at(-1) ?? 0}`;
  const curve = curveOf(second);
  const unit = 10 ** String(curve.highest).length;
  const formula = spellFormula(`(${first})*${unit}+${second}`);
  const totals = new Map<number, string>();
  for (const group of groups) {
    const scale = mixed ? faces / highest(group) : 1;
    const tens = curveOf(first).totalsIn(group.first.ranges);
    for (const { index, second: given } of group.rows) {
      const units = given?.ranges.map(([low, high]) => [
        (low - 1) * scale + 1,
        Math.min(curve.highest, high * scale),
      ]) ?? [[curve.lowest, curve.highest]];
      const ranges = (tens.length > 0 ? tens : [lowOf(group.first)]).flatMap((ten) =>
        units.map((ends) => ends.map((end) => ten * unit + end).join(" to ")),
      );
      totals.set(index, ranges.join(", "));
    }
  }
  return { formula, totals };
}
