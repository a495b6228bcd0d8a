import { commonest, labelAll, type RowLabel } from "../notation/row-label.ts";
import { follows, highOf, lowOf } from "../notation/totals.ts";
import { dangles, endsSentence, isPageMark, runsOn, startsLower } from "../notation/wraps.ts";
import type { Line } from "../raw-table.ts";

/** A line with text on it. `label` is set only if the line starts a row. */
export interface TextLine extends Line {
  readonly afterBlank: boolean;
  label?: RowLabel | undefined;
}

/** How far ahead a better claim to the same total is looked for. */
const LOOK_AHEAD = 8;
/** Without any other sign of wrapping, only a line this long is taken to have wrapped. */
const FULL_LINE = 32;
const MAYBE = 1;
const LIKELY = 2;
const MID_SENTENCE = 3;
const BARE_NUMBER = 4;
const NEVER = 5;

export function textLines(lines: readonly Line[]): TextLine[] {
  const filled = lines.flatMap((line, i) =>
    line.text.trim() ? { ...line, afterBlank: !lines[i - 1]?.text.trim() } : [],
  );
  const labels = labelAll(filled);
  const indents = filled.map(({ text }) => text.search(/\S/));
  // Indented numbers that start again beneath a row are a part of that row.
  let nested = Infinity;
  return filled.map((line, i) => {
    const label = labels[i];
    const above = labels[i - 1];
    const indent = indents[i] ?? 0;
    if (indent < nested) {
      const restarts =
        label && above && !line.afterBlank && lowOf(label) === 1 && !follows(above, label);
      const deeper = indent > (indents[i - 1] ?? 0) && indent === indents[i + 1];
      nested = restarts && deeper ? indent : Infinity;
    }
    return { ...line, label: indent < nested ? label : undefined };
  });
}

/** Takes the label off each line whose number is only part of a wrapped sentence, or a page's. */
export function keepRows(lines: readonly TextLine[]): void {
  const doubts = doubtsOf(lines);
  const claims = lines.flatMap((line, i) =>
    line.label ? { line, label: line.label, doubt: doubts[i] ?? 0 } : [],
  );
  let before: RowLabel | undefined;
  let earlier: RowLabel | undefined;
  for (const [i, { line, label, doubt }] of claims.entries()) {
    const ahead = claims.slice(i + 1, i + 1 + LOOK_AHEAD);
    const leads = ahead.some((other) => follows(label, other.label));
    const falling = before && earlier && follows(before, earlier);
    const inStep = before && (falling ? follows(label, before) : follows(before, label));
    const rival = ahead.find((other) => lowOf(other.label) === lowOf(label) || other.doubt === 0);
    const outdone = rival && lowOf(rival.label) === lowOf(label) && rival.doubt < doubt;
    const resumes = ahead.some((other) => before && follows(before, other.label));
    // The first row of a table has no row before it to follow.
    const opens = leads && (!before || (lowOf(label) <= 1 && !resumes));
    const fits = opens || (inStep === true && (leads || doubt !== MID_SENTENCE));
    const isRow = doubt === 0 || (doubt < NEVER && !outdone && fits);
    if (isRow && !isStrayHead(line, label, before, ahead[0]?.label)) {
      earlier = before;
      before = label;
    } else line.label = undefined;
  }
}

/** "48 CHAPTER THREE" between rows 6 and 7. */
function isStrayHead(line: Line, label: RowLabel, before?: RowLabel, after?: RowLabel): boolean {
  const apart = !(before && follows(before, label)) && !(after && follows(label, after));
  return apart && lowOf(label) === highOf(label) && isPageMark(line.text);
}

/** For each labelled line, how much it looks like the rest of the line before: 0 is not at all. */
function doubtsOf(lines: readonly TextLine[]): number[] {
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
    if (!before || i === first || afterBlank || styled) return 0;
    const unlike = label.style === " " && usual !== " " && runsOn(before.text);
    const roomy = wrapped || sentences || dangles(before.text) || before.text.length >= FULL_LINE;
    const lower = capitals && startsLower(label.rest) && runsOn(before.text) && roomy;
    if (unlike || lower) return sentences || dangles(before.text) ? MID_SENTENCE : LIKELY;
    const open =
      runsOn(before.text) || (capitals && startsLower(label.rest) && !endsSentence(before.text));
    return (wrapped || sentences) && open ? MAYBE : 0;
  });
}
