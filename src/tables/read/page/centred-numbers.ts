import { isHeader } from "../notation/named-dice.ts";
import { dangles, endsSentence, isPageMark, runsOn, startsLower } from "../notation/wraps.ts";
import type { PageLine } from "../raw-table.ts";

const LOOK_AHEAD = 8;

/**
 * A PDF often sets the number beside the middle of its row, so that the row's first lines are
 * copied before it. This moves each number to its row's first line.
 */
export function numbersFirst(lines: readonly PageLine[]): readonly PageLine[] {
  return bySymmetry(lines) ?? bySentences(lines);
}

/**
 * A centred number has as many lines above it as below, which fixes every row from the last one
 * upwards. That reading is taken if its rows begin and end more like rows than the plain one's.
 */
function bySymmetry(lines: readonly PageLine[]): readonly PageLine[] | undefined {
  const numbers = lines.flatMap(({ label }, i) => (label ? i : []));
  const last = numbers.at(-1) ?? 0;
  const footer = lines.findIndex(
    (line, i) => i > last && (line.afterBlank || isPageMark(line.text)),
  );
  const starts: number[] = [];
  let end = footer < 0 ? lines.length : footer;
  for (const [row, at] of [...numbers.entries()].reverse()) {
    end = starts[row] = at - (end - 1 - at);
    const first = lines[end];
    if (!first || end <= (numbers[row - 1] ?? -1) || (end < at && isHeader(first)))
      return undefined;
  }
  const words = (at: number) => lines[at]?.label?.rest ?? lines[at]?.text ?? "";
  const flaws = (at: number, row: number) =>
    Number(startsLower(words(at)) || !words(at)) +
    // A line that runs on is followed by its own row, and a title is followed by the first.
    Number(
      row > 0
        ? runsOn(words(at - 1))
        : at > 0 && dangles(words(at - 1)) && !words(at - 1).endsWith(":"),
    );
  const sum = (places: readonly number[]) =>
    places.reduce((all, at, row) => all + flaws(at, row), 0);
  const opensMidway = numbers.some((at, row) => (starts[row] ?? at) < at && runsOn(words(at - 1)));
  if (!opensMidway || sum(starts) >= sum(numbers) || starts.some((at) => startsLower(words(at))))
    return;
  const raised = [...lines];
  for (const [row, at] of numbers.entries()) {
    const start = starts[row] ?? at;
    const line = lines[at];
    const first = lines[start];
    if (start === at || !first || !line?.label) continue;
    raised[start] = { ...first, label: { ...line.label, rest: first.text.trim() } };
    raised[at] = { ...line, text: line.label.rest, label: undefined };
  }
  return raised.filter(({ text }) => text);
}

/** If the text after a number is in mid-sentence, the row starts on the line where that sentence does. */
function bySentences(lines: readonly PageLine[]): readonly PageLine[] {
  const raised = [...lines];
  let opening = -1;
  let sound = 0;
  let unexplained = 0;
  for (const [i, line] of lines.entries()) {
    const { label, text } = line;
    if (label) {
      const first = lines[opening];
      const midway = /^(?!d\d)\p{Ll}/u.test(label.rest || (lines[i + 1]?.text.trim() ?? ""));
      const next = lines.slice(i + 1, i + LOOK_AHEAD).findIndex((each) => each.label);
      const own = lines.slice(i, i + (next < 0 ? LOOK_AHEAD : next + 1));
      if (midway && first && own.some((each) => endsSentence(each.text))) {
        raised[opening] = { ...first, label: { ...label, rest: first.text.trim() } };
        raised[i] = { ...line, text: label.rest, label: undefined };
      }
      if (midway && !first) unexplained++;
      else sound++;
    }
    if (label || !runsOn(text) || isHeader(line) || /^#|[:)]$/.test(text)) opening = -1;
    else if (!startsLower(text)) opening = i;
  }
  // In a table that is all in lower case, the line above the first row is its title.
  return sound > unexplained ? raised.filter(({ text }) => text) : lines;
}
