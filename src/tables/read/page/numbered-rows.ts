import { curveOf } from "../../design/curve.ts";
import { attempt } from "../../../refusal.ts";
import { findDice, isHeader } from "../notation/named-dice.ts";
import { commonest, labelAll, type RowLabel } from "../notation/row-label.ts";
import { follows, highOf, isRange, lowOf, orderliness } from "../notation/totals.ts";
import {
  dangles,
  endsSentence,
  isPageMark,
  isProse,
  runsOn,
  startsLower,
} from "../notation/wraps.ts";
import type { Line, PageLine } from "../raw-table.ts";
import { cutAtNextRow } from "../text/side-by-side.ts";
import { numbersFirst } from "./centred-numbers.ts";

/** How many numbered lines ahead are searched for a likelier row with the same total. */
const LOOK_AHEAD = 8;
/** Without any other sign of wrapping, only a line this long is taken to have wrapped. */
const FULL_LINE = 32;
// How much a line that starts with a number looks like something other than a row.
const AMONG_PROSE = 1;
const MAYBE = 2;
const LIKELY = 3;
const MID_SENTENCE = 4;
const BARE_NUMBER = 5;
const NEVER = 6;

/** Marks the lines of plain text whose number starts a row, if there are such. */
export function withNumberedRows(lines: readonly PageLine[]): PageLine[] | undefined {
  const labelled = withLabels(lines);
  if (!isNumbered(labelled)) return undefined;
  return numbersFirst(withoutFalseLabels(labelled)).map((line) =>
    line.label ? { ...line, kind: "numbered", totals: line.label } : line,
  );
}

function withLabels(lines: readonly PageLine[]): PageLine[] {
  const labels = labelAll(lines);
  const indents = lines.map(({ text }) => text.search(/\S/));
  // Indented numbers that start again beneath a row are a part of that row.
  let nested = Infinity;
  return lines.map((line, i) => {
    const label = labels[i];
    const above = labels[i - 1];
    const indent = indents[i] ?? 0;
    if (indent < nested) {
      const restarts =
        label && above && !line.afterBlank && lowOf(label) === 1 && !follows(above, label);
      const deeper = indent > (indents[i - 1] ?? 0) && indent === indents[i + 1];
      nested = restarts && deeper ? indent : Infinity;
    }
    return { ...line, label: indent < nested && !line.isHeading ? label : undefined };
  });
}

/** Words, and then a number that no colon, dash or tab parts from the rest. */
const WORDED = /^\s*\p{L}\D{0,14}\d+(?:\.? [^\s:=|–—-]|:\d)/u;

/** In a list such as "2 goblins", "A troll", "10 gold", the numbers are not totals. */
function isNumbered(lines: readonly PageLine[]): boolean {
  const labels = lines.flatMap(({ label }) => label ?? []);
  const [opening] = labels;
  if (!opening) return false;
  const first = lines.findIndex(({ label }) => label);
  const header = lines.slice(0, first).findLast(isHeader);
  if (header && labels.length > 1 && coversDice(labels, header)) return true;
  // "Ab 3 Uhr" and "Up to 5 wolves" open sentences, unless they count on from one another.
  const worded = lines.filter(({ label, text }) => label && WORDED.test(text)).length;
  if (2 * worded > labels.length && orderliness(labels) <= 0.5) return false;
  const marked = opening.style !== " " || (isRange(opening) && lines.at(-1)?.label === opening);
  if (marked && cutAtNextRow(opening, opening)) return true;
  const inStep = labels.filter((label, i) =>
    labels.slice(Math.max(0, i - 3), i).some((before) => follows(before, label)),
  ).length;
  if (labels.every(({ rest }) => !rest)) return inStep > 0 && lines.length >= 2 * labels.length;
  // Paragraphs beneath the last row say nothing about the rows.
  const last = lines.findLastIndex(({ label }) => label);
  const end = lines.findIndex(
    ({ afterBlank }, i) => i > last && afterBlank && !lines[last]?.afterBlank,
  );
  const share = labels.length / ((end < 0 ? lines.length : end) - first);
  // Rows with a mark after their number may have more lines between them.
  const nearlyAll = share >= (labels.some(({ style }) => style === " ") ? 0.75 : 0.5);
  const counts = labels.filter(({ style, rest }) => style === " " && startsLower(rest)).length;
  if (2 * counts > labels.length) {
    const startsLow = labels.some((label) => lowOf(label) <= 1);
    const inOrder = 2 * inStep >= labels.length - 1 || orderliness(labels) >= 0.5;
    return (
      labels.length > 1 && inOrder && (nearlyAll || Boolean(header) || (startsLow && inStep > 1))
    );
  }
  if (labels.length === 1) return nearlyAll && (Boolean(header) || lines.length === 1);
  return (
    nearlyAll ||
    (inStep > 0 && ((inStep > 1 && labels.some(isRange)) || 2 * inStep >= labels.length - 1))
  );
}

/** Exploding dice skip totals, so their rows do not count on from one another. */
function coversDice(labels: readonly RowLabel[], header: Line): boolean {
  const formula = findDice(header)?.dice.formula ?? "";
  const covers = attempt(() => {
    const curve = curveOf(formula);
    return curve.totalsIn(labels.flatMap(({ ranges }) => ranges)).join() === curve.totals.join();
  });
  return covers === true;
}

/** Takes the label off each line whose number is only part of a wrapped sentence, or a page's. */
function withoutFalseLabels(lines: readonly PageLine[]): PageLine[] {
  const rows = new Set<PageLine>();
  const doubts = doubtsOf(lines);
  const numbered = lines.flatMap((line, i) =>
    line.label ? { line, label: line.label, doubt: doubts[i] ?? 0 } : [],
  );
  let before: RowLabel | undefined;
  let earlier: RowLabel | undefined;
  for (const [i, { line, label, doubt }] of numbered.entries()) {
    const ahead = numbered.slice(i + 1, i + 1 + LOOK_AHEAD);
    const leads = ahead.some((other) => follows(label, other.label));
    const falling = before && earlier && follows(before, earlier);
    const inStep = before && (falling ? follows(label, before) : follows(before, label));
    const rival = ahead.find((other) => lowOf(other.label) === lowOf(label) || other.doubt === 0);
    const outdone = rival && lowOf(rival.label) === lowOf(label) && rival.doubt < doubt;
    const resumes = ahead.some((other) => before && follows(before, other.label));
    // The first row of a table has no row before it to follow.
    const opens = leads && (!before || doubt === AMONG_PROSE || (lowOf(label) <= 1 && !resumes));
    const fits = opens || (inStep === true && (leads || doubt !== MID_SENTENCE));
    const isRow = doubt === 0 || (doubt < NEVER && !outdone && fits);
    if (isRow && !isStrayHead(line, label, before, ahead[0]?.label)) {
      earlier = before;
      before = label;
      rows.add(line);
    }
  }
  return lines.map((line) => (rows.has(line) ? line : { ...line, label: undefined }));
}

/** "48 CHAPTER THREE" between rows 6 and 7. */
function isStrayHead(line: Line, label: RowLabel, before?: RowLabel, after?: RowLabel): boolean {
  const apart = !(before && follows(before, label)) && !(after && follows(label, after));
  return apart && lowOf(label) === highOf(label) && isPageMark(line.text);
}

/** For each labelled line, how much it looks like the rest of the line before: 0 is not at all. */
function doubtsOf(lines: readonly PageLine[]): number[] {
  const labels = lines.flatMap(({ label }) => label ?? []);
  const most = (passes: (label: RowLabel) => boolean) =>
    2 * labels.filter(passes).length > labels.length;
  const usual = commonest(labels.map(({ style }) => style));
  const capitals = most(({ rest }) => !startsLower(rest));
  const alone = most(({ rest }) => !rest);
  const first = lines.findIndex(({ label }) => label);
  const wrapped = lines.some(
    ({ label, text, afterBlank }, i) => i > first && !label && !afterBlank && startsLower(text),
  );
  const sentences = 3 * lines.filter(({ text }) => endsSentence(text)).length >= labels.length;
  return lines.map(({ label, afterBlank }, i) => {
    const before = lines[i - 1];
    if (!label) return 0;
    if (!label.rest) return alone && before?.label?.rest !== "" ? 0 : BARE_NUMBER;
    // Where each number has a line to itself, "2 ogres" beneath one is its outcome.
    if (alone) return NEVER;
    // No sentence has the rows' own "7)" in its middle, though one may end on "7."
    const styled =
      label.style === usual && usual !== " " && !(usual === "." && before && dangles(before.text));
    if (!before || i === first || styled) return 0;
    const isBare = label.style === " " && usual !== " ";
    const isCount = capitals && startsLower(label.rest);
    const opensParagraph = afterBlank || (isProse(before) && !before.label);
    if (opensParagraph) return isBare || (isCount && !before.label) ? AMONG_PROSE : 0;
    const unlike = isBare && runsOn(before.text);
    const roomy = wrapped || sentences || dangles(before.text) || before.text.length >= FULL_LINE;
    const lower = isCount && runsOn(before.text) && roomy;
    if (unlike || lower) return sentences || dangles(before.text) ? MID_SENTENCE : LIKELY;
    const open = runsOn(before.text) || (isCount && !endsSentence(before.text));
    return (wrapped || sentences) && open ? MAYBE : 0;
  });
}
