import { isHeader } from "../notation/named-dice.ts";
import { dangles, endsSentence, isPageMark, runsOn, startsLower } from "../notation/wraps.ts";
import { countUntil, runsOf } from "../runs.ts";
import { labelsOf, type PageLine } from "./page-line.ts";

const LOOK_AHEAD = 8;

/**
 * A PDF often sets the number beside the middle of its row, so that the row's first lines are
 * copied before it. This moves each number to its row's first line.
 */
export function numbersFirst(lines: readonly PageLine[]): readonly PageLine[] {
  const raised = [...lines];
  for (const [at, start] of bySymmetry(lines) ?? bySentences(lines)) {
    const line = lines[at];
    const first = lines[start];
    if (start === at || !first || !line?.label) continue;
    raised[start] = { ...first, label: { ...line.label, rest: first.text.trim() } };
    raised[at] = { ...line, text: line.label.rest, label: undefined };
  }
  return raised.filter(({ text }) => text);
}

/** The index of a number's line, and that of its row's first line. */
type Move = readonly [at: number, start: number];

/**
 * A centred number has as many lines above it as below, which fixes every row from the last one
 * upwards. That reading is taken if its rows begin and end more like rows than the plain one's.
 */
function bySymmetry(lines: readonly PageLine[]): Move[] | undefined {
  const numbers = lines.flatMap(({ label }, i) => (label ? i : []));
  const last = numbers.at(-1) ?? 0;
  let end = countUntil(lines, (line, i) => i > last && (line.afterBlank || isPageMark(line.text)));
  const moves: Move[] = [];
  for (const at of numbers.toReversed()) {
    const start = at - (end - 1 - at);
    const above = lines.slice(start, at);
    if (start < 0 || above.some(({ label }) => label) || (above[0] && isHeader(above[0]))) return;
    moves.push([at, start]);
    end = start;
  }
  const words = (at: number) => lines[at]?.label?.rest ?? lines[at]?.text ?? "";
  const opensMidway = moves.some(([at, start]) => start < at && runsOn(words(at - 1)));
  const starts = moves.map(([, start]) => start).reverse();
  if (!opensMidway || starts.map(words).some(startsLower)) return;
  const flaws = (firsts: readonly number[]) =>
    firsts.reduce((sum, at, row) => {
      const before = words(at - 1);
      // A title runs on too, so it is taken for a part of the first row only if it dangles.
      const cutsIn = row > 0 ? runsOn(before) : dangles(before) && !before.endsWith(":");
      return sum + Number(cutsIn) + Number(startsLower(words(at)) || !words(at));
    }, 0);
  return flaws(starts) < flaws(numbers) ? moves : undefined;
}

/** If the text after a number is in mid-sentence, the row starts on the line where that sentence does. */
function bySentences(lines: readonly PageLine[]): Move[] {
  const moves: Move[] = [];
  let opening = -1;
  let unexplained = 0;
  for (const [i, line] of lines.entries()) {
    const { label, text } = line;
    if (label && /^(?!d\d)\p{Ll}/u.test(label.rest || (lines[i + 1]?.text.trim() ?? ""))) {
      const [own = []] = runsOf(lines.slice(i, i + LOOK_AHEAD), (each) => each.label);
      if (opening < 0) unexplained++;
      else if (own.some((each) => endsSentence(each.text))) moves.push([i, opening]);
    }
    if (label || !runsOn(text) || isHeader(line) || /^#|[:)]$/.test(text)) opening = -1;
    else if (!startsLower(text)) opening = i;
  }
  // In a table that is all in lower case, the line above the first row is its title.
  return 2 * unexplained < labelsOf(lines).length ? moves : [];
}
