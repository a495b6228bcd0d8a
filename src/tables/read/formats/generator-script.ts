import { spellFormula } from "../../../dice/spelling.ts";
import { attempt, Refusal } from "../../../refusal.ts";
import { cached } from "../../cached.ts";
import { isCallable } from "../../design/call-names.ts";
import { escapeParts, readParts } from "../../design/calls.ts";
import { hasTags, nameKey, readTags } from "../../design/tags.ts";
import { withDiceAsText } from "../notation/inline.ts";
import { excerpt, type Notes } from "../notes.ts";
import type { NamedDice, Totals } from "../raw-table.ts";

/** One list of a generator: a file of lists whose items name other lists. */
export interface GeneratorList {
  /** As the items refer to it. */
  readonly name: string;
  readonly line: number;
  readonly items: GeneratorItem[];
  readonly notes: Notes;
  dice?: NamedDice | undefined;
}

export interface GeneratorItem {
  readonly line: number;
  /** In the tool's syntax. */
  readonly text: string;
  readonly weight?: string | undefined;
  /** In place of a weight, on every item of the list. */
  readonly totals?: Totals | undefined;
  readonly stock?: number | undefined;
}

/** What a stretch of script does: it rolls dice, or draws from a list. */
export type Meaning = { readonly dice: string } | ListReference;

interface ListReference {
  readonly list: string;
  readonly count?: string | undefined;
  readonly different?: boolean;
  /** The tool does more with the result, such as changing its case or remembering it. */
  readonly simplified?: boolean;
  /** It can be nothing but a reference, so a list that the file lacks is looked for in the world. */
  readonly certain?: boolean;
}

export interface Syntax {
  /** The brackets that hold the tool's script: "[" or "[{". */
  readonly openers: string;
  /** What a stretch in brackets may mean, the likeliest first. With none it is left as text. */
  readonly meanings: (script: string) => readonly Meaning[];
  /** If the tool has backslash escapes: what each letter stands for, where that is not itself. */
  readonly escapes?: Readonly<Record<string, string>>;
}

/** A list, with the name of the table that it becomes. */
type TitledList = GeneratorList & { readonly title: string };

export function callableName(name: string): string {
  const safe = name.replaceAll("{", "(").replaceAll("}", ")");
  return !name || isCallable(safe) ? safe : `(${safe})`;
}

/** Gives an item in our own syntax. */
export function translator(lists: readonly TitledList[], { openers, meanings, escapes }: Syntax) {
  const filled = lists.filter(({ items }) => items.length > 0);
  const exact = new Map(filled.map((list) => [list.name, list]));
  const loose = new Map(filled.map((list) => [nameKey(list.name), list]));
  const find = (name: string) => exact.get(name) ?? loose.get(nameKey(name));
  const meaningOf = (script: string) =>
    meanings(script).find((each) =>
      "dice" in each
        ? asText(each.dice, () => true) === each.dice
        : (find(each.list) ?? each.certain),
    );
  // The pieces at odd places are script.
  const ranks = callRanks(filled, (list) =>
    list.items.flatMap(({ text }) =>
      splitScript(text, openers).flatMap((piece, i) => {
        const meaning = i % 2 === 1 && meaningOf(piece);
        return (meaning && "list" in meaning && find(meaning.list)) || [];
      }),
    ),
  );
  const unescape = (text: string) =>
    escapes ? text.replace(/\\(.)/g, (_, letter: string) => escapes[letter] ?? letter) : text;

  return ({ line, text }: GeneratorItem, list: TitledList): string => {
    const pieces = splitScript(text, openers).map((piece, i) => (i % 2 ? piece : unescape(piece)));
    const translated = pieces.map((piece, i) => {
      if (i % 2 === 0) return asText(piece, (opens) => opens && i === 0);
      const noted = (code: string, result = escapeParts(piece)) => {
        list.notes.add(code, { line, text: excerpt(piece) });
        return result;
      };
      const meaning = meaningOf(piece);
      if (!meaning) return hasTags(readTags(`. ${piece}`).tags) ? piece : noted("scriptLeftAsText");
      if ("dice" in meaning) {
        return diceBetween(pieces[i - 1], meaning.dice, pieces.slice(i + 1, i + 3).join(""));
      }
      const called = find(meaning.list);
      const { count = "1", different, simplified } = meaning;
      const times = count === "1" ? "" : `${count} ${different ? "different" : "x"} `;
      const call = `{${times}${called?.title ?? callableName(meaning.list)}}`;
      if (!called) return noted("calledTableElsewhere", call);
      if ((ranks.get(called) ?? 0) > (ranks.get(list) ?? 0)) return noted("circleLeftAsText");
      return simplified ? noted("referenceSimplified", call) : call;
    });
    return translated.join("");
  };
}

/**
 * Escapes calls and dice: outside its brackets, the tool treats both as text. The dice that `keeps`
 * picks are left, if we can roll them.
 */
function asText(text: string, keeps: (opens: boolean) => boolean): string {
  const fails = (formula: string) => attempt(() => spellFormula(formula)) instanceof Refusal;
  return withDiceAsText(
    escapeParts(text, { calls: true, dice: false }),
    (opens, formula) => keeps(opens) && !fails(formula),
  );
}

/** Where bare dice would stay text, as in "(1d6)" or "1d6th", they are written as an inline roll. */
function diceBetween(before = "", dice: string, after: string): string {
  const parts = readParts(before.slice(-2) + dice + after.slice(0, 8).replace(/[[{]/, ""));
  return parts.some(({ kind, typed }) => kind === "dice" && typed === dice) ? dice : `[[${dice}]]`;
}

/** Text and outermost brackets by turns, beginning with text. `[when]…[end]` counts as one. */
function splitScript(text: string, openers: string): string[] {
  const spans: [start: number, end: number][] = [];
  const open: number[] = [];
  for (const { 0: token, index } of text.matchAll(/\\.|\[(?:when(?: not)?|end)\]|[[\]{}]/gi)) {
    const opener = /^(?:\]|\[end\])$/i.test(token) ? "[" : token === "}" ? "{" : undefined;
    const start = open.at(-1);
    if (!opener) {
      if (openers.includes(token.charAt(0))) open.push(index);
    } else if (start !== undefined && text[start] === opener) {
      open.pop();
      while ((spans.at(-1)?.[0] ?? -1) > start) spans.pop();
      spans.push([start, index + token.length]);
    }
  }
  const cuts = [0, ...spans.flat()];
  return cuts.map((start, i) => text.slice(start, cuts[i + 1]));
}

/**
 * Ranks each list above those that it calls, as far as that can be: a call of a higher rank closes
 * a circle. The walk has a stack of its own, since a chain may be thousands of lists long.
 */
function callRanks<List>(lists: readonly List[], calledBy: (list: List) => List[]) {
  const ranks = new Map<List, number>();
  const entered = new Set<List>();
  const stack = lists.toReversed();
  for (let list; (list = stack.at(-1));) {
    if (entered.has(list)) {
      cached(ranks, list, () => ranks.size);
      stack.pop();
    } else {
      entered.add(list);
      for (const called of calledBy(list).reverse()) if (!entered.has(called)) stack.push(called);
    }
  }
  return ranks;
}
