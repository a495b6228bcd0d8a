import { spellFormula } from "../../../dice/spelling.ts";
import { attempt, Refusal } from "../../../refusal.ts";
import { isCallable } from "../../design/call-names.ts";
import { escapeParts, readParts } from "../../design/calls.ts";
import { hasTags, nameKey, readTags } from "../../design/tags.ts";
import { excerpt, type Notes } from "../notes.ts";
import type { NamedDice, Totals } from "../raw-table.ts";

/** One list of a generator: a file of lists whose items name other lists. */
export interface GeneratorList {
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

export interface ListReference {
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
  readonly meanings: (script: string) => readonly (ListReference | { readonly dice: string })[];
  /** Takes the tool's escapes out of text outside the brackets. */
  readonly unescape?: (text: string) => string;
}

export function callableName(name: string): string {
  const safe = name.replaceAll("{", "(").replaceAll("}", ")");
  return !name || isCallable(safe) ? safe : `(${safe})`;
}

/** Gives an item in our own syntax. */
export function translator(
  lists: readonly GeneratorList[],
  { openers, meanings, unescape = (text) => text }: Syntax,
  nameOf: (list: GeneratorList) => string,
) {
  const filled = lists.filter(({ items }) => items.length > 0);
  const exact = new Map(filled.map((list) => [list.name, list]));
  const loose = new Map(filled.map((list) => [nameKey(list.name), list]));
  const find = (name: string) => exact.get(name) ?? loose.get(nameKey(name));
  const meaningOf = (script: string) =>
    meanings(script).find((each) =>
      "dice" in each ? asText(each.dice) === each.dice : (find(each.list) ?? each.certain),
    );
  const circles = closingCircles(filled, (list) =>
    list.items.flatMap(({ text }) =>
      splitScript(text, openers).flatMap((piece, i) => {
        const meaning = i % 2 === 1 && meaningOf(piece);
        return (meaning && "list" in meaning && find(meaning.list)) || [];
      }),
    ),
  );
  return ({ line, text }: GeneratorItem, list: GeneratorList): string => {
    const noted = (code: string, script: string, result: string) => {
      list.notes.add(code, { line, text: excerpt(script) });
      return result;
    };
    const pieces = splitScript(text, openers).map((piece, i) => (i % 2 ? piece : unescape(piece)));
    const translated = pieces.map((piece, i) => {
      if (i % 2 === 0) return asText(piece);
      const meaning = meaningOf(piece);
      if (!meaning) {
        const isTags = hasTags(readTags(`. ${piece}`).tags);
        return isTags ? piece : noted("scriptLeftAsText", piece, escapeParts(piece));
      }
      if ("dice" in meaning)
        return diceBetween(pieces[i - 1], meaning.dice, pieces.slice(i + 1, i + 3).join(""));
      const called = find(meaning.list);
      if (called && circles.get(list)?.has(called)) {
        return noted("circleLeftAsText", piece, escapeParts(piece));
      }
      const { count = "1", different, simplified } = meaning;
      const times = count === "1" ? "" : `${count} ${different ? "different" : "x"} `;
      const call = `{${times}${called ? nameOf(called) : callableName(meaning.list)}}`;
      if (!called) return noted("calledTableElsewhere", piece, call);
      return simplified ? noted("referenceSimplified", piece, call) : call;
    });
    return translated.join("");
  };
}

/** Escapes calls, and dice that we cannot roll: outside its brackets, the tool treats both as text. */
function asText(text: string): string {
  const parts = readParts(escapeParts(text, { calls: true, dice: false }));
  const fails = (formula: string) => attempt(() => spellFormula(formula)) instanceof Refusal;
  return parts
    .map((part) => (part.kind === "dice" && fails(part.formula) ? "\\" : "") + part.typed)
    .join("");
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

/** For each list, those that it must not call if there is to be no circle. It may call itself. */
function closingCircles<List>(lists: readonly List[], called: (list: List) => List[]) {
  const closing = new Map<List, Set<List>>();
  const onPath = new Set<List>();
  // A chain of thousands of lists would overflow the stack.
  const path: { list: List; next: List[] }[] = [];
  const enter = (list: List) => {
    closing.set(list, new Set());
    onPath.add(list);
    path.push({ list, next: called(list).reverse() });
  };
  for (const first of lists) {
    if (!closing.has(first)) enter(first);
    for (let top; (top = path.at(-1));) {
      const next = top.next.pop();
      if (!next) {
        onPath.delete(top.list);
        path.pop();
      } else if (!closing.has(next)) enter(next);
      else if (next !== top.list && onPath.has(next)) closing.get(top.list)?.add(next);
    }
  }
  return closing;
}
