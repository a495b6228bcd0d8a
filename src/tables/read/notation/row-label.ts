import type { Line, Totals } from "../raw-table.ts";
import { readDate } from "./dates.ts";
import { isStatBlock } from "./inline.ts";
import { follows, highOf, lowOf, orderliness, plain, scanTotals } from "./totals.ts";
import { startsLower } from "./wraps.ts";

/** A line that starts with totals. It may be a row, or a wrapped line such as "2 days later". */
export interface RowLabel extends Totals {
  readonly rest: string;
  /** What parts the totals from the text: ".", ":", "-" and so on, or " " for a mere space. */
  readonly style: string;
}

const STYLES: readonly (readonly [style: string, separator: RegExp])[] = [
  ["…", /^(?! (?:\.{3}|…)\p{Ll})[ \t]*(?:(?:[.·_] ?){3,}|…+)/u],
  [".", /^\.\)?/],
  [")", /^[)\]]:?/],
  [":", /^(?:[:=|](?!>)| *(?:[:=|](?=\s|$)|=>|->|→))/],
  ["-", /^(?:[ \t]*-+(?=[ \t]|$)|-(?!\d+(?: |$)))/],
  ["\t", /^ *\t/],
  [" ", /^(?: |$)/],
];

/** A label is short, and lines can be very long. */
const LONGEST_LABEL = 400;

export function labelOf(line: Line, firstOnly = false): RowLabel | undefined {
  const label = leadingLabel(line, firstOnly);
  return label && isStatBlock(line.text) ? undefined : label;
}

function leadingLabel({ text: given }: Line, firstOnly = false): RowLabel | undefined {
  // Some web pages copy without a space between their cells: "2-5Grim".
  const text = given
    .trim()
    .replace(/^[([#](?=\d)|^(?:roll|on an?) (?=\d[\d–+-]*:)/i, "")
    .replace(/^(?:\d+[-–])?\d+(?=\p{Lu}\p{Ll})/u, "$& ");
  const [date = ""] = /^\d{1,2}-(?!May)[A-Z][a-z]{2}(?=[ \t])/.exec(text) ?? [];
  const dated = readDate(date);
  if (dated) return { ...dated, rest: text.slice(date.length).trim(), style: " " };
  const shadow = plain(text.slice(0, LONGEST_LABEL));
  const label = scanTotals(shadow, firstOnly);
  if (!label) return undefined;
  const { ranges, end } = label;
  if (text[end] === "、") return { ranges, rest: text.slice(end + 1).trim(), style: "." };
  for (const [style, separator] of STYLES) {
    const found = separator.exec(shadow.slice(end));
    if (found) return { ranges, rest: text.slice(end + found[0].length).trim(), style };
  }
  return undefined;
}

export function commonest<Item>(items: readonly Item[]): Item | undefined {
  const counts = new Map<Item, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** Labels every line, and reads "3 - 2 goblins" in the light of how the other rows are written. */
export function labelAll(lines: readonly Line[]): (RowLabel | undefined)[] {
  const labels = withWordsKept(labelsBesideStats(lines), lines);
  const usual = commonest(labels.flatMap((label) => (label?.rest ? label.style : [])));
  const first = labels.findIndex(Boolean);
  // "1 - 2 goblins", "2 - 3 wolves": as ranges, no row would follow another.
  if (orderliness(labels.flatMap((label) => label ?? [])) === 0) {
    const shorts = lines.map((line) => labelOf(line, true));
    const dashed = shorts.flatMap((label) => (label?.style === "-" ? label : []));
    if (dashed.length > 2 && orderliness(dashed) === 1) return shorts;
  }
  const read = lines.map((line, i): RowLabel | undefined => {
    const long = labels[i];
    const [low = 0, high = 0] = long?.ranges[0] ?? [];
    // "6- Miss" above "7-9 Weak hit".
    if (long && i === first && usual !== "-" && low > 1 && /^\s*\d+[-–−] /.test(line.text)) {
      return { ...long, ranges: [[-Infinity, high]], style: usual ?? " " };
    }
    const next = labels[i + 1];
    // "2 d6" as a header.
    if (i === first && /^\d d\d/i.test(line.text) && long && next && !follows(long, next))
      return undefined;
    if (long && low === high && long.ranges.length === 1) return long;
    const short = labelOf(line, true);
    if (!short || !long) return long;
    if (short.style !== " ") return short.style === usual && long.style !== usual ? short : long;
    // "4 -1 to morale"
    const penalty = low > high || (next && follows(short, next) && !follows(long, next));
    return penalty && /^[-–−]\d/.test(short.rest) ? short : long;
  });
  return withEmptyCells(read, lines);
}

/** A line that looks like a stat block is a row where its number is the one that the rows lack. */
function labelsBesideStats(lines: readonly Line[]): (RowLabel | undefined)[] {
  const labels = lines.map((line) => leadingLabel(line));
  const found = lines.flatMap(({ text }, at) => {
    const label = labels[at];
    return label ? { at, label, stats: isStatBlock(text) } : [];
  });
  for (const [i, { at, label, stats }] of found.entries()) {
    if (!stats) continue;
    const before = found[i - 1];
    const next = found[i + 1];
    const fits = before ? follows(before.label, label) : lowOf(label) <= 2;
    const leads = next ? follows(label, next.label) : before?.stats && before.at === at - 1;
    if (!fits || !leads) labels[at] = undefined;
  }
  return labels;
}

/** In "4 And above you, bats" and "1 a 10 foot pole", the words of a range begin the outcome. */
function withWordsKept(labels: (RowLabel | undefined)[], lines: readonly Line[]) {
  const lastRow = labels.reduce((most, label) => Math.max(most, label ? lowOf(label) : 0), 0);
  const withArticles = labels.some((label) => /^(?:an?|o|the) \p{L}/u.test(label?.rest ?? ""));
  return lines.map((line, i) => {
    const long = labels[i];
    const next = labels[i + 1];
    const isSingle = long?.ranges.length === 1 && lowOf(long) === highOf(long);
    const short = long?.style === " " && !isSingle && labelOf(line, true);
    if (!short || short.style !== " ") return long;
    const overlaps = next && follows(short, next) && !follows(long, next);
    const goesOn = startsLower(long.rest);
    const amongCapitals = !startsLower((next ?? labels[i - 1])?.rest ?? "");
    const opensSentence = /^\p{Lu}\p{Ll}* \p{Ll}/u.test(short.rest);
    // "1 to 3 wolves" above "2 bears" is a true overlap, and so is "1 a 3 lobos". That "a" is an
    // article only where other rows have one, or where the range would fit no rows.
    const end = long.ranges.at(-1)?.[1] ?? 0;
    const fitsNoRows = end <= lowOf(short) || (end > lastRow + 1 && end < Infinity);
    const isArticle = goesOn && /^[ao] /.test(short.rest) && (withArticles || fitsNoRows);
    const isText = overlaps ? opensSentence || isArticle : opensSentence && goesOn && amongCapitals;
    return isText ? short : long;
  });
}

/** In "31–60 — 4d6 (14) — —" the first dash is an empty column like the others, and no separator. */
function withEmptyCells(labels: (RowLabel | undefined)[], lines: readonly Line[]) {
  const withCells = labels.filter((label) => /^[-–—] .|. [-–—]$/.test(label?.rest ?? ""));
  // Where every row has a dash after its totals, that is how the rows are written.
  if (withCells.length === 0 || !labels.some((label) => label?.style === " ")) return labels;
  if (withCells.length < 2 && withCells[0]?.style !== " ") return labels;
  return labels.map((label, i) => {
    const text = lines[i]?.text.trim() ?? "";
    const dash =
      label?.style === "-" && /\s([-–—]\s+)$/.exec(text.slice(0, -label.rest.length))?.[1];
    return label && dash ? { ...label, rest: dash + label.rest, style: " " } : label;
  });
}
