import type { Range } from "../../design/schema.ts";
import type { Totals } from "../raw-table.ts";

/** Where the digits 0 to 9 start: Arabic, Persian, Devanagari, Bengali, Thai and fullwidth. */
const ZEROS = [0x660, 0x6f0, 0x966, 0x9e6, 0xe50, 0xff10];

/** ASCII digits, dashes, spaces and punctuation, letter for letter, so that positions still match. */
export function plain(text: string): string {
  return text.replace(/[^\0-\x7f]/g, (letter) => {
    const code = letter.charCodeAt(0);
    const zero = ZEROS.find((first) => code >= first && code < first + 10);
    if (zero) return String(code - zero);
    if (/[\u2010-\u2015\u2212\u2e3a\ufe58\ufe63\u301c\uff5e\u30fc]/.test(letter)) return "-";
    if (/[\s\u200b\u200e\u200f\u2060]/.test(letter)) return " ";
    if (letter === "、" || letter === "،") return ",";
    return code > 0xff00 && code < 0xff5f ? String.fromCharCode(code - 0xfee0) : letter;
  });
}

/** The end of "1,5 kg". Only the unit tells it from the totals 1 and 5, or from two cells. */
export const DECIMALS = String.raw`,\d{1,3} ?(?:[kcdm]?[gml]|lbs?|oz|€|kilos?|(?:lit|m[eèé]t)(?:re|er|ro)s?)(?![\w'’à-ÿ-])`;
/** Not the start of "2d4", "1st", "1.5", "1 in 6" or "30%", and "1,000" is one number. */
const NUMBER = new RegExp(
  String.raw`[-+]?(?:[1-9],\d{3}|[1-9]\d,000|\d{1,15})(?:[.,]0{1,2}(?=$|[\t;]))?` +
    String.raw`(?![\d%a-zа-яà-ÿ]|\.\d| in \d|${DECIMALS})`,
  "iy",
);
/** Short words count in lower case only: “1 A 10-foot pole” is no Spanish range. */
const THROUGH =
  / {0,3}(?:-(?=-\d)|-{1,2}|~|\.{2,3}|…) {0,3}| (?:[Tt][Oo]|thru|through|bis|BIS|à|al?|hasta|até|till?|tot|do|до) /y;
const OR_WORDS = "or|and|oder|und|ou|et|[oye]|eller|och|или";
const AND = new RegExp(` {0,2}[,/&;] {0,2}(?:(?:or|and) )?| (?:[Oo][Rr]|AND|${OR_WORDS}) `, "y");
const LESS =
  "less|lower|fewer|under|below|down|weniger|niedriger|darunter|inférieur|inferiore?|menor|moins|menos|meno|mindre|lägre|меньше|менее";
const MORE =
  "more|higher|greater|over|above|up|better|mehr|höher|darüber|supérieur|superiore?|mayor|maior|oltre|uppåt|plus|más|mais|più|mer|högre|больше|более";
const OR = ` {0,2}(?:${OR_WORDS}|&|и) `;
const OR_LESS = new RegExp(`${OR}(?:${LESS})(?!\\p{L})|以下|-(?= {0,2}(?::|\\t|$))`, "iuy");
const OR_MORE = new RegExp(
  `${OR}(?:${MORE})(?!\\p{L})| (?:en adelante|in su|in poi|em diante)|以上|\\+(?!\\d)| \\+(?= ?(?::|$))`,
  "iuy",
);
/** Words before a number: which end they leave open, and how far they move the other. */
const BOUNDS: readonly (readonly [RegExp, (total: number) => Range])[] = [
  [
    /(?:<=|=<|≤|up to|at most|bis(?: zu)?|höchstens|jusqu['’]à|au plus|hasta|como máximo|fino a|al massimo|até|no máximo|upp till|högst) ?/iy,
    (total) => [-Infinity, total],
  ],
  [
    /(?:>=|=>|≥|at least|ab|mindestens|[aà] partir de|dès|au moins|desde|al menos|almeno|pelo menos|från|minst) ?/iy,
    (total) => [total, Infinity],
  ],
  [
    /(?:<|less than|under|below|unter|weniger als|moins de|menos de|meno di|mindre än) ?/iy,
    (total) => [-Infinity, total - 1],
  ],
  [
    /(?:>|more than|over|above|über|mehr als|plus de|más de|più di|oltre|mais de|över|mer än) ?/iy,
    (total) => [total + 1, Infinity],
  ],
];
/** "da 1 a 3" and "zwischen 1 und 3": a word before a range, and what then joins its ends. */
const FROM = /(?:from|von|d[eu]|del|desde|dal?|från) /iy;
const BETWEEN = /(?:between|zwischen|entre|[tf]ra|mellan) /iy;

/** Totals found at the start of a text, and where they end. */
export interface ScannedTotals extends Totals {
  readonly end: number;
}

/** `firstOnly` stops after one number: "3 - 2 goblins" may be row 3. Takes `plain` text. */
export function scanTotals(text: string, firstOnly = false): ScannedTotals | undefined {
  // No words before a number are longer than this, and most lines have none.
  if (!/^\D{0,14}\d/.test(text)) return undefined;
  let at = 0;
  const take = (pattern: RegExp) => {
    pattern.lastIndex = at;
    const found = pattern.exec(text)?.[0];
    if (found !== undefined) at = pattern.lastIndex;
    return found;
  };
  /** What follows `joint`, or nothing taken at all. */
  const after = <Found>(joint: RegExp, read: () => Found | undefined) => {
    const start = at;
    const found = take(joint) === undefined ? undefined : read();
    if (found === undefined) at = start;
    return found;
  };
  const digits = () => take(NUMBER);
  const range = (): Range | undefined => {
    if (/\d/.test(text.charAt(at))) return ends(THROUGH);
    const spanning = (joint: RegExp) => () => {
      const found = ends(joint);
      return found && found[0] < found[1] ? found : undefined;
    };
    const worded = after(FROM, spanning(THROUGH)) ?? after(BETWEEN, spanning(AND));
    if (worded) return worded;
    for (const [words, bound] of BOUNDS) {
      const found = after(words, digits);
      if (found) return bound(valueOf(found));
    }
    return ends(THROUGH);
  };
  const ends = (joint: RegExp): Range | undefined => {
    const first = digits();
    if (!first) return undefined;
    const last = firstOnly
      ? undefined
      : after(joint, () => digits() ?? take(/\d{1,3}%/y)?.slice(0, -1));
    if (last) {
      const low = valueOf(first);
      // "91–00" ends on 100, and "9–0" on 10.
      const wraps = low > 0 && /^0+$/.test(last);
      return [low, wraps ? 10 ** Math.max(last.length, String(low).length) : valueOf(last)];
    }
    const total = /^00+$/.test(first) ? 10 ** first.length : valueOf(first);
    if (!firstOnly && take(OR_LESS)) return [-Infinity, total];
    return [total, !firstOnly && take(OR_MORE) ? Infinity : total];
  };

  const ranges: Range[] = [];
  for (let next = range(); next; next = firstOnly ? undefined : after(AND, range)) {
    ranges.push(next);
  }
  return ranges.length > 0 ? { ranges, end: at } : undefined;
}

function valueOf(digits: string): number {
  // Adding zero turns -0 into 0.
  return Number(digits.replace(/[.,]0{1,2}$/, "").replace(",", "")) + 0;
}

/** A cell that holds totals and nothing else. */
export function readTotals(cell: string): Totals | undefined {
  const text = plain(cell)
    .trim()
    .replace(/^(?:'|="|[([#])/, "");
  const label = scanTotals(text);
  return label && /^[.:)\]"]{0,2}$/.test(text.slice(label.end))
    ? { ranges: label.ranges }
    : undefined;
}

export function lowOf({ ranges }: Totals): number {
  return ranges[0]?.[0] ?? 0;
}

export function highOf({ ranges }: Totals): number {
  return ranges[0]?.[1] ?? 0;
}

export function isRange(totals: Totals): boolean {
  return lowOf(totals) < highOf(totals);
}

/** Whether a row could come right after another, on any dice. */
export function follows(before: Totals, after: Totals): boolean {
  const high = highOf(before);
  const low = lowOf(after);
  if (low === high + 1 || low === (before.ranges.at(-1)?.[1] ?? high) + 1) return true;
  // Dice read as digits go from 16 to 21, and from 166 to 211.
  const carries = (unit: number, first: number) =>
    high > unit && high % 10 >= 4 && low === high - (high % unit) + unit + first;
  if (high % 2 === 0 && (carries(10, 1) || (high % 100 === 66 && carries(100, 11)))) return true;
  // A d10 shows its 10 as 0, and a table may start with 00.
  return (high === 9 && low === 0) || (high === 100 && low === 1 && lowOf(before) === 100);
}

/** The share of neighbours that follow one another, upwards or downwards. */
export function orderliness(rows: readonly Totals[]): number {
  const inStep = rows.filter((row, i) => {
    const before = rows[i - 1];
    return before && (follows(before, row) || follows(row, before));
  });
  return inStep.length / Math.max(1, rows.length - 1);
}

/** Whether most rows follow one another, as a table's do. */
export function isOrderly(rows: readonly Totals[]): boolean {
  return orderliness(rows) >= 0.5;
}
