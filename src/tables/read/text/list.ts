import { Refusal } from "../../../refusal.ts";
import { splitOutcomes } from "../../design/outcome-list.ts";
import { checkTableCount } from "../limits.ts";
import { isRemark, readHeading } from "../notation/heading.ts";
import { blockIdOf, withoutBullet } from "../notation/inline.ts";
import { findDice, isPlainHeader } from "../notation/named-dice.ts";
import { isRange, orderliness, readTotals } from "../notation/totals.ts";
import { joinWrapped, startsLower } from "../notation/wraps.ts";
import type { Notes } from "../notes.ts";
import { listTable, type Line, type RawTable } from "../raw-table.ts";
import type { TextLine } from "./find-rows.ts";

interface List {
  readonly above: Line[];
  readonly items: { line: number; text: string; wrapped: Line[] }[];
}

/** Word copies no indent, but its inner levels have bullets of their own. */
const INNER = /^\s|^[o§◦\uf0a7]\t/;

/** Outcomes without totals, one on each line, with or without bullets. */
export function readLists(lines: readonly TextLine[], notes: Notes): RawTable[] {
  const bullets = lines.filter(({ text }) => withoutBullet(text)).length;
  const bulleted = bullets >= 2 && 3 * bullets >= lines.length;
  const blanks = lines.filter(({ afterBlank }) => afterBlank).length;
  const spaced = lines.length > 2 && 4 * blanks > 3 * lines.length;
  // Bullets that are indented beneath others are a part of those.
  const nests = lines.filter(({ text }) => !INNER.test(text) && withoutBullet(text)).length > 1;
  const lists: List[] = [];
  for (const [i, line] of lines.entries()) {
    const item = withoutBullet(line.text);
    const list = lists.at(-1);
    const isItem = !bulleted && isCaretItem(lines, i, spaced);
    if (list && !isItem && isRemark(line)) {
      // Right beneath bare lines, it may have been the last of them.
      if (!bulleted && blockIdOf(line.text) && (spaced || !line.afterBlank)) notes.leftOut(line);
      list.above.push(line);
      continue;
    }
    const last = list?.items.at(-1);
    if (
      bulleted &&
      (!item || nests) &&
      last &&
      !line.afterBlank &&
      (item ? INNER : /^\s|^\p{Ll}/u).test(line.text)
    ) {
      last.wrapped.push({ ...line, text: line.text.replace(/^[o§◦\uf0a7]\t/, "• ") });
      continue;
    }
    const heads = bulleted ? !item : !isItem && isHeading(lines, i, !last, spaced);
    const current = list && !(heads && last) ? list : { above: [], items: [] };
    if (current !== list) checkTableCount(lists.push(current));
    if (heads) current.above.push(line);
    else current.items.push({ line: line.number, text: item ?? line.text.trim(), wrapped: [] });
  }
  const raws = lists.flatMap(({ above, items }) => {
    const [only] = items;
    if (!only) {
      for (const line of above) notes.leftOut(line);
      return [];
    }
    // A column of rolls whose outcomes were left behind.
    const totals = items.flatMap(({ text }) => readTotals(text) ?? []);
    const ranged = totals.some(isRange);
    if (
      items.length === 1 &&
      findDice({ number: 0, text: only.text.split(",")[0] ?? "" })?.rest === ""
    ) {
      throw new Refusal("tableWithoutRows", { line: only.line });
    }
    if (totals.length === items.length && ranged && orderliness(totals) === 1) {
      throw new Refusal("rowWithoutOutcome", { line: only.line });
    }
    const texts =
      items.length === 1
        ? splitOutcomes(only.text).map((text) => ({ line: only.line, text }))
        : items.map(({ line, text, wrapped }) => ({
            line,
            text: joinWrapped(text, wrapped, notes),
          }));
    return listTable(readHeading(above, notes), texts);
  });
  if (!raws.some(({ rows }) => rows.length > 1)) throw new Refusal("noTableFound");
  return raws;
}

/** A block id ends its list and has no other beside it, so any other "^up" is an item. */
function isCaretItem(lines: readonly TextLine[], at: number, spaced: boolean): boolean {
  const before = lines[at - 1];
  const line = lines[at];
  const next = lines[at + 1];
  if (!line || !blockIdOf(line.text)) return false;
  const goesOn = next !== undefined && (spaced || !next.afterBlank);
  return goesOn || (before?.text.trim().startsWith("^") ?? false);
}

function isHeading(lines: readonly TextLine[], at: number, atTop: boolean, spaced: boolean) {
  const line = lines[at];
  const next = lines[at + 1];
  if (!line || !next) return false;
  const text = line.text.trim();
  const described = atTop && isRemark(next) && !isCaretItem(lines, at + 1, spaced);
  if (/^(?:#|Table:) /.test(text) || isRemark(line) || described) return true;
  if (!atTop && (spaced || !line.afterBlank)) return false;
  if (text.endsWith(":") || isPlainHeader(text)) return true;
  const mention = findDice(line);
  // "d8 Trades" and "Trades (1d8)" head a list; "1d8 wolves" is in one.
  const counts = mention && /^\d/.test(mention.dice.written) && startsLower(mention.rest);
  if (mention && (mention.leads ? !counts : /\)$|\dd?$/.test(text) && !findDice(next))) return true;
  return !spaced && next.afterBlank && line.afterBlank;
}
