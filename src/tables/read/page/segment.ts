import { isRemark } from "../notation/heading.ts";
import { blockIdOf, withoutBullet } from "../notation/inline.ts";
import { findDice, isHeader, isPlainHeader } from "../notation/named-dice.ts";
import { follows, highOf, isRange, lowOf } from "../notation/totals.ts";
import { areSentences, dangles, endsSentence, isProse, startsLower } from "../notation/wraps.ts";
import type { Block, PageLine, Totals } from "../raw-table.ts";
import { runsOf } from "./find-rows.ts";

/** What stands under one heading. */
export interface Section {
  readonly heading?: PageLine;
  readonly blocks: Block[];
  /** The lines that are in no block. */
  readonly prose: PageLine[];
}

/** A row's first line, and the lines down to the next row. */
interface Row {
  readonly line: PageLine;
  below: readonly PageLine[];
}

interface Table {
  /** The lines between the table before and this one. */
  readonly above: readonly PageLine[];
  readonly rows: [Row, ...Row[]];
  /** Its rows' lowest totals, or their zones. */
  readonly keys: Set<unknown>;
}

/**
 * Where a table starts. Takes the lines from `findRows`, and groups the rows into tables by one
 * rule, whatever their format. What lies between those tables is then searched for lists.
 */
export function segment(lines: readonly PageLine[]): Section[] {
  let section: Section = { blocks: [], prose: [] };
  const sections = [section];
  let above: PageLine[] = [];
  const addBlock = (kind: Block["kind"], own: readonly PageLine[]) => {
    section.blocks.push({ kind, lines: own, above });
    above = [];
  };
  const addProse = (line: PageLine) => {
    const block = section.blocks.at(-1);
    if (block && above.length === 0 && blockIdOf(line.text)) block.id = blockIdOf(line.text);
    else {
      above.push(line);
      if (!line.isHeading) section.prose.push(line);
    }
  };

  const tables = tablesIn(lines);
  const tableOf = new Map(tables.flatMap((table) => table.map((line) => [line, table] as const)));
  const stretches = runsOf(
    lines,
    (line, before) =>
      tableOf.get(line) !== tableOf.get(before) || (line.isHeading && !tableOf.has(line)),
  );
  for (const [i, stretch] of stretches.entries()) {
    const [first] = stretch;
    if (first?.kind && tableOf.has(first)) {
      addBlock(first.kind, stretch);
      continue;
    }
    if (first?.isHeading) {
      section = { heading: first, blocks: [], prose: [] };
      sections.push(section);
    }
    const next = stretches[i + 1]?.[0];
    // One line above the first heading is the page's title.
    const isAlone = section.blocks.length === 0 && !next?.kind && !(next && stretch.length === 1);
    for (const [kind, part] of listsIn(stretch, isAlone)) {
      if (kind) addBlock(kind, part);
      else part.forEach(addProse);
    }
  }
  return sections;
}

/** The lines of each table that has rows. */
function tablesIn(lines: readonly PageLine[]): PageLine[][] {
  const start = Math.max(
    0,
    lines.findIndex(({ kind }) => kind),
  );
  const rows = runsOf(lines.slice(start), ({ kind }) => kind).flatMap(([line, ...below]) =>
    line?.kind ? { line, below } : [],
  );
  const tables: Table[] = [];
  for (const [i, row] of rows.entries()) {
    const table = tables.at(-1);
    if (table && !startsTable(table, row.line, rows[i + 1]?.line)) table.rows.push(row);
    else {
      const above = table ? cutTail(table, true) : lines.slice(0, start);
      tables.push({ above, rows: [row], keys: new Set() });
    }
    tables.at(-1)?.keys.add(keyOf(row.line));
  }
  const last = tables.at(-1);
  if (last) cutTail(last, false);
  return tables
    .filter((table) => tables.length === 1 || !isLoneNumber(table))
    .map(({ rows: own }) => own.slice(isTitleRow(own) ? 1 : 0))
    .map((own) => own.flatMap(({ line, below }) => [line, ...below]));
}

function keyOf({ head, totals, kind }: PageLine): unknown {
  return kind === "zones" ? head?.name : totals && lowOf(totals);
}

/** With more lines than this between them, rows that are out of step are of two tables. */
const TALLEST_ROW = 16;

/** Whether `line` is the first row of a new table, rather than a further row of `table`. */
function startsTable(table: Table, line: PageLine, next?: PageLine): boolean {
  const { above, rows, keys } = table;
  const [first] = rows;
  const { below, line: last } = rows.at(-1) ?? first;
  if (line.kind !== last.kind) return true;
  const isMarked = [...below, line].some(({ isHeading, opens }) => isHeading || opens);
  const isRepeat = keys.has(keyOf(line));
  if (line.kind === "zones")
    return isMarked || (isRepeat && !line.head?.totals && below.length > 0);
  const { totals } = line;
  const before = rows.findLast((row) => row.line.totals)?.line.totals;
  if (!totals || !before) return isMarked;

  const low = lowOf(totals);
  const header = above.findLast(({ row }) => row?.cells[1]);
  const tail = tailLength(table, true);
  const isTitled = tail < below.length;
  if (follows(before, totals)) {
    // A long table may be cut in two by a page's end, a remark or a heading.
    const isOther = ({ opens, row, text }: PageLine) =>
      opens && header && row?.cells[1] && !above.some((each) => each.text === text);
    return (isMarked || isTitled) && (low < 2 || isFull(table, before) || below.some(isOther));
  }
  if (isMarked) return true;

  const restarts = low <= lowOf(first.line.totals ?? totals);
  const leads = next?.totals && follows(totals, next.totals);
  const isAfterProse = below.slice(tail).some(({ text }) => isProse(text));
  const isUnlike = below.length > 0 && line.label?.style !== last.label?.style;
  if (low <= highOf(before) && (isAfterProse || isUnlike)) return true;
  if (isTitled) {
    if (below.length > TALLEST_ROW) return true;
    const isApart = below.some(({ afterBlank }) => afterBlank) && !follows(totals, before);
    const startsLow = restarts || low <= 3 || (low === 11 && below.some(isHeader));
    // Under a title of its own, even a table with a gap after its first row is a new one.
    const rises = isApart && next?.totals && lowOf(next.totals) > highOf(totals);
    return leads || rises ? startsLow : isApart && restarts;
  }
  // In a column, numbers that start again may be weights or a second die.
  const isColumn = Boolean(line.row) || line.text.includes("\t");
  const mayRestart = !isColumn || (line.afterBlank && !header);
  return Boolean(leads) && mayRestart && restarts && isRepeat && low !== lowOf(before);
}

/** Its last row has reached the highest face of the die that heads it. */
function isFull({ above }: Table, last: Totals): boolean {
  return above.slice(-2).some((line) => findDice(line)?.dice.formula === `1d${highOf(last)}`);
}

/** Ends the table's last row, and gives the lines that were beneath it and are not its own. */
function cutTail(table: Table, isFollowed: boolean): PageLine[] {
  const last = table.rows.at(-1) ?? table.rows[0];
  const { below } = last;
  const length = tailLength(table, isFollowed);
  last.below = below.slice(0, length);
  return below.slice(length);
}

/** How many rows before the last are looked at, to see how tall a row may be. */
const ROWS_COMPARED = 8;

/** How many of the lines beneath the table's last row are that row's wrapped text or description. */
function tailLength({ rows }: Table, isFollowed: boolean): number {
  const { line: last, below } = rows.at(-1) ?? rows[0];
  const end = below.findIndex((line, i) => {
    const { text, afterBlank, row } = line;
    const before = below[i - 1] ?? last;
    if (line.isHeading || line.opens || blockIdOf(text) || !row !== !last.row) return true;
    if (/^\s/.test(text) || startsLower(text) || (last.label && dangles(before.text))) return false;
    const isLikeOthers = rows
      .slice(-ROWS_COMPARED - 1, -1)
      .some(({ below: other }) => other[i] && (other[i].afterBlank || !afterBlank));
    if (isLikeOthers || before.head?.rest === "") return false;
    return withoutBullet(text) ? last.kind !== "zones" : afterBlank || isProse(text);
  });
  const isParted = below[end]?.afterBlank || below[end]?.isHeading;
  const length = end < 0 ? below.length : end;
  if (!isFollowed || isParted) return length;
  // With no blank line above them, the next table's title and header are known by their looks.
  const lowest = below.at(-1);
  const header = below.length - (lowest && (lowest.row?.cells[1] || isHeader(lowest)) ? 1 : 0);
  const title = below[header - 1]?.text;
  const hasTitle = title && !startsLower(title) && !endsSentence(title);
  return Math.min(length, hasTitle ? header - 1 : header);
}

/** "20 Things in a Pocket" and "3. Encounters" look like rows, but stand alone. */
function isLoneNumber({ above, rows: [{ line }, second] }: Table): boolean {
  const { label } = line;
  if (second || !label || above.slice(-1).some(isHeader)) return false;
  return !(isRange(label) && lowOf(label) <= 2) && !/\s2[.:)] /.test(label.rest);
}

/** The same right above a table, where a row that is merely out of order fills a hole or ends it. */
function isTitleRow(rows: readonly Row[]): boolean {
  const [first, ...others] = rows.flatMap(({ line }) => line.label ?? []);
  const [second, third] = others;
  const last = others.at(-1);
  if (!first || !second || !third || !last || isRange(first) || first.ranges[1]) return false;
  const low = lowOf(first);
  if (low <= lowOf(second) || !follows(second, third)) return false;
  const isRepeated = others.some(({ ranges }) =>
    ranges.some(([from, to]) => from <= low && low <= to),
  );
  return isRepeated || (low > lowOf(last) && !follows(last, first));
}

/** A list's kind and its items, or no kind for the lines between lists. */
type Part = [kind: Block["kind"] | undefined, lines: PageLine[]];

/** Bullets and tabs mark a list anywhere. Bare lines are one only if they are `alone` under their heading. */
function listsIn(lines: readonly PageLine[], isAlone: boolean): Part[] {
  const kinds = new Map<PageLine, Part[0]>();
  let kind: Part[0];
  for (const line of lines) {
    const { text, afterBlank } = line;
    const wraps = kind === "bullets" && (/^\s/.test(text) || (!afterBlank && startsLower(text)));
    if (line.row) kind = undefined;
    else if (wraps || withoutBullet(text)) kind = "bullets";
    else kind = /\S\t/.test(text) ? "tabs" : undefined;
    kinds.set(line, kind);
  }
  const marked = runsOf(lines, (line, before) => kinds.get(line) !== kinds.get(before)).map(
    (run): Part => [run[1] && kinds.get(run[1]), run],
  );
  const bullets = lines.filter((line) => kinds.get(line) === "bullets").length;
  const hasMarked =
    marked.some(([each]) => each) &&
    (3 * bullets >= lines.length || areSentences(lines) || lines.some(({ text }) => isProse(text)));
  if (!isAlone || hasMarked || lines.some(({ row }) => row)) return marked;

  const blanks = lines.filter(({ afterBlank }) => afterBlank).length;
  const isSpaced = lines.length > 2 && 4 * blanks > 3 * lines.length;
  const titles = new Set<PageLine>();
  for (const [i, line] of lines.entries()) {
    const before = lines[i - 1];
    const isAtTop = !before || titles.has(before);
    if (line.isHeading || isListTitle(line, lines[i + 1], isAtTop, isSpaced)) titles.add(line);
  }
  return runsOf(lines, (line, before) => titles.has(line) !== titles.has(before)).map((run) => [
    run.some((line) => titles.has(line)) ? undefined : "lines",
    run,
  ]);
}

/** In a list that `isSpaced`, a blank line says nothing. */
function isListTitle(
  line: PageLine,
  next: PageLine | undefined,
  isAtTop: boolean,
  isSpaced: boolean,
) {
  if (!next) return false;
  const text = line.text.trim();
  const isDescribed = [line, next].some((each) => isRemark(each) && !blockIdOf(each.text));
  if (text.startsWith("Table: ") || (isAtTop && isDescribed)) return true;
  if (!isAtTop && (isSpaced || !line.afterBlank)) return false;
  if (text.endsWith(":") || isPlainHeader(text)) return true;
  const mention = findDice(line);
  // "d8 Trades" and "Trades (1d8)" head a list; "1d8 wolves" is in one.
  const counts = mention && /^\d/.test(mention.dice.written) && startsLower(mention.rest);
  if (mention && (mention.leads ? !counts : /\)$|\dd?$/.test(text) && !findDice(next))) return true;
  return !isSpaced && next.afterBlank && line.afterBlank;
}
