import { Refusal } from "../../../refusal.ts";
import { sidesAlong } from "../grid/layouts.ts";
import { groupsOf, PAIR } from "../grid/two-dice.ts";
import { titleRow, type GridRow, type Line } from "../raw-table.ts";

/** Lines of title and header above the first row. */
export const MOST_ABOVE = 4;
const TOTALS = String.raw`\d{1,3}(?:[-–]\d{1,3})?`;
const SPACED = new RegExp(String.raw`^(${TOTALS})[.:)]?\s+(?:(${TOTALS})[.:)]?\s+)?`);

/** "1-1 Thatcher", or "1 1 Thatcher" where the second die may be for some rows only. */
export function twoDiceRows(lines: readonly Line[]): GridRow[] | undefined {
  for (const form of [PAIR, SPACED]) {
    const start = lines.slice(0, MOST_ABOVE).findIndex(({ text }) => form.test(text.trim()));
    if (start < 0) continue;
    const found = lines.slice(start).map((line) => ({ line, match: form.exec(line.text.trim()) }));
    const numbered = found.flatMap(({ match }) => (match ? [match] : []));
    const repeated = new Set(
      numbered.flatMap(([, first], i) => (first === numbered[i - 1]?.[1] ? first : [])),
    );
    if (repeated.size === 0) continue;
    const rows = found.map(({ line, match }): GridRow => {
      const [whole = "", first = "", second = ""] = match ?? [];
      // In a row that has the first die to itself, a second number counts something: "3 2 wolves".
      const isDie = form === PAIR || repeated.has(first);
      const rest = line.text
        .trim()
        .slice(whole.length)
        .replace(/^\s*(?:[-–—:] )?/, "");
      const text = isDie || !second ? rest : `${second} ${rest}`;
      return { line: line.number, cells: [first, isDie ? second : "", text] };
    });
    if (!groupsOf(rows.map(({ cells: [first = "", second = ""] }) => [first, second]))) continue;
    return [...lines.slice(0, start).map(titleRow), ...rows];
  }
  return undefined;
}

/** A d66 square with only spaces between its cells. */
export function squareRows(lines: readonly Line[]): GridRow[] | undefined {
  const topOf = ({ text }: Line) => sidesAlong(text.trim().split(/\s+/));
  const start = lines.slice(0, MOST_ABOVE).findIndex(topOf);
  const [top, ...body] = lines.slice(start);
  const sides = top && start >= 0 && topOf(top)?.sides;
  if (
    !sides ||
    body.length < 2 ||
    !body.every(({ text }, i) => text.trim().startsWith(`${i + 1} `))
  )
    return;
  const rows = body.map(({ number: line, text }, i): GridRow => {
    const rest = text.trim().replace(/^\d+\s+/, "");
    const cells = [/\s{2,}/, /\s+/, /\s+(?=\p{Lu})/u]
      .map((gap) => rest.split(gap))
      .find(({ length }) => length === sides);
    if (!cells) throw new Refusal("squareCellsUnclear", { line, count: sides });
    return { line, cells: [String(i + 1), ...cells] };
  });
  const header = { line: top.number, cells: top.text.trim().split(/\s+/) };
  return [...lines.slice(0, start).map(titleRow), header, ...rows];
}
