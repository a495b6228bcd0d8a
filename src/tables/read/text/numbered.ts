import { Refusal } from "../../../refusal.ts";
import { checkRowCount } from "../limits.ts";
import { readHeading } from "../notation/heading.ts";
import { highOf } from "../notation/totals.ts";
import {
  dangles,
  endsSentence,
  isPageMark,
  joinWrapped,
  runsOn,
  startsLower,
} from "../notation/wraps.ts";
import { excerpt, type Notes } from "../notes.ts";
import type { Line, PageLine, RawRow, RawTable } from "../raw-table.ts";
import { unfoldColumns, unfoldLines, type TextRow } from "./side-by-side.ts";

/** A row with dashes in place of its totals. */
const NEVER_ROLLED = /^(?:--+|[–—]{1,2})\s+[\p{Lu}\d]/u;

/** Numbered rows in plain text, as typed or as copied from a PDF. */
export function readNumbered(
  above: readonly Line[],
  lines: readonly PageLine[],
  notes: Notes,
): RawTable {
  const given: TextRow[] = [];
  for (const line of lines) {
    if (line.label) given.push({ line, label: line.label, below: [] });
    else if (given[0] && !line.isHeading) given.at(-1)?.below.push(line);
    else notes.leftOut(line);
  }
  checkRowCount(given.length);
  // A lone line above the rows is their title, even if it reads like a running head.
  const isMark = ({ text }: Line) => isPageMark(text) && (above.length > 1 || !/\p{L}/u.test(text));
  for (const line of above.filter(isMark)) notes.leftOut(line);
  const heading = readHeading(
    above.filter((line) => !isMark(line)),
    notes,
  );
  const whole = withoutPageMarks(given, above, notes);
  const [first] = whole;
  const complete = heading.dice?.formula === `1d${highOf(whole.at(-1)?.label ?? { ranges: [] })}`;
  const rows = unfoldLines(whole) ?? (complete ? whole : unfoldColumns(whole));
  if (rows.length > whole.length) notes.add("columnsUnfolded", { line: first?.line.number });
  const described = rows.slice(0, -1).some((row) => partsOf(row).apart.length > 0);
  // A header that is printed above both columns names the table twice.
  const name =
    rows.length > whole.length ? heading.name.replace(/^(.+) \S+ \1$/, "$1") : heading.name;
  return {
    ...heading,
    name,
    rows: rows.map((row, i) => toRow(row, described || i < rows.length - 1, notes)),
  };
}

/** Leaves out page numbers, running heads, and the title and header that a new page repeats. */
function withoutPageMarks(rows: readonly TextRow[], above: readonly Line[], notes: Notes) {
  const key = (line: Line) => line.text.trim().toLowerCase().replace(/\s+/g, " ");
  const repeated = new Set(above.map(key));
  return rows.map((row): TextRow => {
    const { label, below } = row;
    const isMark = (line?: PageLine) =>
      line !== undefined && (isPageMark(line.text) || repeated.has(key(line)));
    const isPageDecoration = (line: PageLine, i: number) => {
      const { text } = line;
      const before = below[i - 1]?.text ?? label.rest;
      // Beneath a number that stands alone comes its outcome, whatever it looks like.
      if (!before) return false;
      if (isMark(line)) return true;
      if (dangles(before) || startsLower(text) || endsSentence(text)) return false;
      const inCapitals = /\p{Lu}{2} \p{Lu}/u.test(text) && !/\p{Ll}/u.test(text);
      return (
        isMark(below[i - 1]) || isMark(below[i + 1]) || (inCapitals && /\p{Ll}/u.test(label.rest))
      );
    };
    const kept = below.filter((line, i) => {
      if (NEVER_ROLLED.test(line.text) && !dangles(below[i - 1]?.text ?? label.rest)) {
        notes.add("rowNeverRolledLeftOut", { line: line.number, text: excerpt(line.text) });
        return false;
      }
      const leftOut = isPageDecoration(line, i);
      if (leftOut) notes.leftOut(line);
      return !leftOut;
    });
    return { ...row, below: kept };
  });
}

/** The lines that carry on a row's sentence, and those that stand apart from it. */
function partsOf({ label, below }: TextRow): { wrapped: PageLine[]; apart: PageLine[] } {
  const end = below.findIndex(({ text, afterBlank }, i) => {
    const before = below[i - 1]?.text ?? label.rest;
    if (!before || startsLower(text) || /^\s+[\d•*-]/.test(text)) return false;
    if (afterBlank) return !runsOn(before) || !/[.!?]$/.test(text) || /^\S+:/.test(text);
    return !runsOn(before) && before.trim().split(" ", 4).length < 3;
  });
  return end < 0
    ? { wrapped: below, apart: [] }
    : { wrapped: below.slice(0, end), apart: below.slice(end) };
}

function toRow(row: TextRow, mayDescribe: boolean, notes: Notes): RawRow {
  const { wrapped, apart } = partsOf(row);
  const line = row.line.number;
  const text = joinWrapped(row.label.rest, wrapped, notes);
  if (!text) throw new Refusal("rowWithoutOutcome", { line });
  const [first] = apart;
  if (!first || !mayDescribe) {
    for (const each of apart) notes.leftOut(each);
    return { line, totals: row.label, outcomes: [{ text }] };
  }
  notes.add("readAsDescription", { line: first.number, text: excerpt(text) });
  const description = apart.map((each) => each.text.trim()).join(" ");
  return { line, totals: row.label, outcomes: [{ text, description }] };
}
