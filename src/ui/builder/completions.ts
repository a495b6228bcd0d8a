import { callsIn } from "../../tables/design/calls.ts";
import { nameKey } from "../../tables/design/tags.ts";
import { say } from "../words.ts";
import { callName } from "./procedure.ts";

/** Taking it puts `text` in place of what lies between `from` and `to`. */
export interface Completion {
  readonly label: string;
  readonly hint?: string;
  readonly text: string;
  readonly from: number;
  readonly to: number;
}

export interface Vocabulary {
  tables(): readonly string[];
  /** Of the switches. Missing in a field that takes no tags. */
  readonly values?: readonly string[];
}

const MOST_OFFERED = 10;

/** Not escaped, and not part of Foundry's `[[1d4]]` or `@UUID[…]{…}`. */
const OPEN_BRACE = /(?<![\\\]])\{([^{}\n]*)$/;
const OPEN_BRACKET = /(?<![\\[]|@\w{1,40})\[((?:[^[\]\n]*,)?)\s*([^[\]{},\n]*)$/;
const LONGEST = 400;

/** The tables or tags that fit where the caret is. */
export function completionsAt(text: string, caret: number, known: Vocabulary): Completion[] {
  const before = text.slice(Math.max(0, caret - LONGEST), caret);
  const after = text.slice(caret);
  const inner = OPEN_BRACE.exec(before)?.[1];
  if (inner !== undefined) {
    // The letter stands for the rest of the name, so that a count is read as one already.
    const name = callsIn(`{${inner}x}`)[0]?.name.slice(0, -1) ?? inner;
    const from = caret - name.length;
    const to = caret + (/^[^{}\n,]*\}/.exec(after)?.[0].length ?? 0);
    const counted = name.length < inner.trimStart().length;
    const tables = [...new Set(known.tables())].filter((table) => !/[{}]/.test(table));
    return fitting(tables, name).map((label) => ({
      label,
      text: `${counted ? label : callName(label)}}`,
      from,
      to,
    }));
  }
  const [, earlier, item] = OPEN_BRACKET.exec(before) ?? [];
  if (item === undefined || !known.values) return [];
  const taken = earlier?.split(",").map(nameKey) ?? [];
  const close = /^[^[\n]*\]/.test(after) ? "" : "]";
  const offer = (label: string, hint: string, end: string) => ({
    label,
    hint: say(`Builder.Offer.${hint}`),
    text: label + end,
    from: caret - item.length,
    to: caret,
  });
  const tags = [
    ...known.values.map((value) => offer(value, "Value", close)),
    offer("once", "Once", close),
    offer("stock", "Stock", " "),
    offer("weight", "Weight", " "),
    offer("then", "Then", ": "),
  ];
  // The item is not trimmed: after "stock " comes a number, and Enter must not repeat the word.
  const fits = (tag: string) => tag.startsWith(item.toLowerCase()) && !taken.includes(tag);
  return tags.filter(({ label }) => fits(nameKey(label))).slice(0, MOST_OFFERED);
}

/** Those that begin with what was typed come first. */
function fitting(names: readonly string[], typed: string): string[] {
  const place = (name: string) => nameKey(name).indexOf(nameKey(typed));
  const found = names.filter((name) => place(name) >= 0);
  return found.sort((a, b) => Math.sign(place(a)) - Math.sign(place(b))).slice(0, MOST_OFFERED);
}
