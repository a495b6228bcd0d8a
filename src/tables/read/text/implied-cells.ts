import { withoutBullet } from "../notation/inline.ts";
import { isHeader } from "../notation/named-dice.ts";
import { labelOf } from "../notation/row-label.ts";
import { isRange, lowOf, orderliness, readTotals } from "../notation/totals.ts";
import { isNone } from "../notation/vocabulary.ts";
import { readWeight, valueOf } from "../notation/weights.ts";
import { titleRow, type GridRow, type Line } from "../raw-table.ts";
import { MOST_ABOVE, squareRows, twoDiceRows } from "./two-dice-rows.ts";

const LONGEST_LINE = 500;

type Cut = (text: string) => string[] | undefined;

/** "Wolves ...... 3–5", "Wolves (3–5)" and "Wolves: 3–5". */
const totalsLast: Cut = (text) => {
  const at = /(?:[.…·_:(\t]| {2}) ?([\d–—−+-][^.…·_:(\t]{0,20})$/.exec(text);
  const outcome = text.slice(0, at?.index);
  const totals = at?.[1] ?? "";
  return readTotals(totals) ? [totals, outcome.replace(/(?<![ .…·_])[ .…·_]+$/, "")] : undefined;
};

const percentFirst: Cut = (text) =>
  /^(\d[\d.,]{0,8}(?: ?%| in \d+)) ?[:–—-]?\s+(\S.*)$/.exec(text)?.slice(1);

const percentLast: Cut = (text) => {
  const at = /[ (]+(\d[\d.,]{0,8} ?%)\)?$/.exec(text);
  if (!at) return undefined;
  return [at[1] ?? "", text.slice(0, at.index).replace(/(?<![ .:…–—-])[ .:…–—-]+$/, "")];
};

/** Columns that are lined up with spaces. */
const aligned: Cut = (text) => {
  const cells = text.split(/ {2,}/);
  return cells.length > 2 ? cells : undefined;
};

const isWord = (word: string) => !isNone(word) && !readTotals(word);

/** "1–2 — 1–3 Wolves": a range for each terrain, as a PDF gives it. */
const terrains: Cut = (text) => {
  const words = text.split(" ");
  const count = words.findIndex(isWord);
  return count > 1 ? [...words.slice(0, count), words.slice(count).join(" ")] : undefined;
};

/** "Wolves 1–2 — 1–3", or with one range only. */
const terrainsLast: Cut = (text) => {
  const words = text.split(" ");
  const totals = words.splice(words.findLastIndex(isWord) + 1);
  return totals[0] && words[0] ? [words.join(" "), ...totals] : undefined;
};

/** Finds columns in text without separators, where every row can be cut in the same way. */
export function impliedCells(lines: readonly Line[]): GridRow[] | undefined {
  if (lines.some(({ text }) => text.length > LONGEST_LINE)) return undefined;
  const cutAll = (cut: Cut, fits: (rows: string[][]) => boolean): GridRow[] | undefined => {
    const cellsOf = ({ text }: Line) =>
      cut((cut === terrains ? undefined : withoutBullet(text)) ?? text.trim());
    const start = lines.slice(0, MOST_ABOVE).findIndex(cellsOf);
    if (start < 0) return undefined;
    const rows: string[][] = [];
    for (const line of lines.slice(start)) {
      const cells = cellsOf(line);
      if (!cells || cells.length !== (rows[0] ?? cells).length) return undefined;
      rows.push(cells);
    }
    if (rows.length < Math.max(2, start) || !fits(rows)) return undefined;
    return lines.map((line, i): GridRow => {
      const cells = rows[i - start];
      const words = line.text.trim().split(" ");
      if (cells) return { line: line.number, cells };
      const names =
        [terrains, terrainsLast].includes(cut) &&
        i === start - 1 &&
        words.length === rows[0]?.length;
      return names ? { line: line.number, cells: words, kind: "header" } : titleRow(line);
    });
  };
  const totalsIn = (rows: string[][], column: number) =>
    rows.flatMap((cells) => readTotals(cells[column] ?? "") ?? []);
  const inOrder = (rows: string[][]) => orderliness(totalsIn(rows, 0)) >= 0.5;
  // A row of 100% is the total.
  const addsUp = (rows: string[][]) => {
    const weights = rows.flatMap(([cell = ""]) => readWeight(cell) ?? []);
    return Math.abs(weights.reduce((sum, weight) => sum + (valueOf(weight) % 1), 0) - 1) < 0.25;
  };
  const sameDice = (rows: string[][]) => {
    const columns = (rows[0] ?? []).slice(1).map((_, column) => totalsIn(rows, column));
    const spans = columns.map(
      (each) => `${lowOf(each[0] ?? { ranges: [] })} ${each.at(-1)?.ranges[0]?.[1] ?? ""}`,
    );
    const differ = rows.some(([first, second]) => first !== second);
    return differ && new Set(spans).size === 1 && columns.every((each) => orderliness(each) === 1);
  };
  // "Room 1", "Room 2" is a list, and so is "Level 1–4", "Level 5–10".
  const endsInRanges = (rows: string[][]) => {
    const totals = totalsIn(rows, (rows[0]?.length ?? 0) - 1);
    return (
      orderliness(totals) >= 0.5 &&
      totals.some(isRange) &&
      rows.some(([text]) => text !== rows[0]?.[0])
    );
  };
  const numbered =
    2 * lines.slice(0, 20).filter((line) => labelOf(line)).length >= Math.min(20, lines.length);
  const headed = (rows: string[][]) => {
    const [first = ""] = rows[0] ?? [];
    return (
      isHeader({ number: 0, text: first }) || (!readTotals(first) && totalsIn(rows, 0).length > 1)
    );
  };
  return (
    squareRows(lines) ??
    twoDiceRows(lines) ??
    stacked(lines) ??
    cutAll(aligned, (rows) => headed(rows) || inOrder(rows)) ??
    cutAll(terrains, sameDice) ??
    (numbered
      ? undefined
      : (cutAll(percentFirst, addsUp) ??
        cutAll(percentLast, addsUp) ??
        cutAll(totalsLast, inOrder) ??
        cutAll(terrainsLast, endsInRanges)))
  );
}

/** A PDF may give all the totals first, and then all the outcomes. */
function stacked(lines: readonly Line[]): GridRow[] | undefined {
  const isTotals = ({ text }: Line) => readTotals(text) !== undefined;
  const start = lines.slice(0, MOST_ABOVE).findIndex(isTotals);
  const count = (lines.length - start) / 2;
  const totals = lines.slice(start, start + count);
  const outcomes = lines.slice(start + count);
  if (start < 0 || count < 2 || count % 1 > 0 || !totals.every(isTotals)) return undefined;
  if (outcomes.some(isTotals)) return undefined;
  const rows = totals.map(({ number: line, text }, i) => ({
    line,
    cells: [text.trim(), outcomes[i]?.text.trim() ?? ""],
  }));
  return [...lines.slice(0, start).map(titleRow), ...rows];
}
