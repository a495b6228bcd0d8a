import { withoutBullet } from "../notation/inline.ts";
import { isHeader } from "../notation/named-dice.ts";
import { labelOf } from "../notation/row-label.ts";
import { rarityOf } from "../notation/vocabulary.ts";
import { excerpt, type Notes } from "../notes.ts";
import type { Line, TableFormat } from "../raw-table.ts";
import type { GeneratorList, Meaning } from "./generator-script.ts";
import { generatorTables, newList, withoutHtml } from "./generator.ts";

const NAME = /^[\p{L}_$][\p{L}\d_$]*$/u;
const PROPERTY = /^([\p{L}_$][\p{L}\d_$]*) *= *(.*)$/u;
/** `shout(word) =>`, with its body after the arrow or indented beneath it. */
const FUNCTION = /^(?:async )?[\p{L}\d_$]+\(.*\) *=>/u;
/** The name in `[size]`, `[size.selectOne]` or `[s = size]`. */
const REFERENCE = /(?<=\[(?:\w{1,40} ?= ?)?)[\p{L}\d_$]{1,80}(?=[\].,])/gu;
/** A weight, or script that works one out. */
const ODDS = /(?<!\\)\^ ?(?:(\d*\.?\d+(?:\/\d+)?)|\[.*\])$/;

/** A list's name at the margin, and its items indented beneath it: `barley^4`. */
export const perchance: TableFormat = {
  recognises(lines) {
    const code = codeOf(lines);
    const items = code.filter(({ depth }) => depth > 0);
    const opens = ({ text, depth }: IndentedLine, i: number) =>
      depth > 0 ||
      PROPERTY.test(text) ||
      FUNCTION.test(text) ||
      (NAME.test(text) && (code[i + 1]?.depth ?? 0) > 0);
    if (items.length === 0 || code[0]?.depth !== 0 || !code.every(opens)) return false;
    if (hasScript(code)) return true;
    // Rows, bullets, cells and zones may be indented beneath a title too.
    const isRow = (line: Line) =>
      withoutBullet(line.text) ?? labelOf(line) ?? /\t|\|/.exec(line.text);
    const isName = (line: Line) => !isHeader(line) && rarityOf(line.text) < 0;
    return (
      2 * items.filter(isRow).length < items.length &&
      code.every((line) => line.depth > 0 || isName(line))
    );
  },

  read(lines, notes) {
    const code = codeOf(lines);
    const scripted = hasScript(code);
    const lists: GeneratorList[] = [];
    /** The lists that the line is inside, the outermost first. */
    const open: { depth: number; list: GeneratorList }[] = [];
    let functionDepth = Infinity;
    for (const [i, { number: line, text, depth, comment }] of code.entries()) {
      if (depth > functionDepth) continue;
      functionDepth = scripted && FUNCTION.test(text) ? depth : Infinity;
      if (depth === functionDepth) {
        notes.add("functionLeftOut", { line, text: excerpt(text) });
        continue;
      }
      while ((open.at(-1)?.depth ?? -1) >= depth) open.pop();
      const parent = open.at(-1)?.list;
      const [, property, value = ""] = PROPERTY.exec(text) ?? [];
      const odds = ODDS.exec(text);
      const item = text.slice(0, odds?.index).trim();
      const name = (parent ? `${excerpt(parent.name)}.` : "") + (property ?? item);
      const weight = odds?.[1]?.replace(/^\./, "0.");
      if (property && parent) parent.notes.add("settingLeftOut", { line, text: excerpt(text) });
      else if (property) {
        const list = newList(name, line, lists);
        list.items.push({ line, text: withoutHtml(value, line, list.notes) });
      } else if (parent) {
        if (odds && !weight) parent.notes.add("settingLeftOut", { line, text: excerpt(odds[0]) });
        // In an ordinary indented list, what follows two slashes is a part of the item.
        const words = withoutHtml(scripted ? item : item + comment, line, parent.notes);
        parent.items.push({ line, text: words, weight });
      }
      // An item with only properties beneath it is no list.
      let below = i + 1;
      const isBelow = () => !property && (code[below]?.depth ?? 0) > depth;
      while (parent && isBelow() && PROPERTY.test(code[below]?.text ?? "")) below++;
      if (isBelow()) {
        parent?.notes.add("subListApart", { line, name: excerpt(name) });
        open.push({ depth, list: newList(name, line, lists) });
      }
    }
    const escapes = { s: " ", n: " ", t: " " };
    return generatorTables(
      fromOutput(lists, notes),
      scripted && { openers: "[{", meanings, escapes },
    );
  },
};

/** A function is a mark of Perchance, and its body may look like zones or cells. */
export const perchanceWithFunction: TableFormat = {
  ...perchance,
  recognises: (lines) =>
    lines.some(({ text }) => FUNCTION.test(text)) && perchance.recognises(lines),
};

/** The lists, with the output first, and without the settings of the generator's web page. */
function fromOutput(lists: readonly GeneratorList[], notes: Notes) {
  const named = new Map(lists.map((list) => [list.name, list]));
  const output = named.get("$output") ?? named.get("output");
  // An output that is only `[animal]` says which list to start from.
  const start = named.get(/^\[(.*)\]$/.exec(valueOf(output) ?? "")?.[1] ?? "") ?? output;
  // Where there is no output, the page may show a line such as `tale = A [beast]`.
  const isTable = (list: GeneratorList) =>
    valueOf(list) === undefined
      ? !output || list.name !== "description"
      : !output && valueOf(list)?.match(REFERENCE);
  const kept = new Set([start ?? [], lists.filter(isTable)].flat());
  // The loop also visits what it adds, since one such line may refer to another.
  for (const { items } of kept) {
    for (const name of items.flatMap(({ text }) => text.match(REFERENCE) ?? [])) {
      const list = named.get(name);
      if (list) kept.add(list);
    }
  }
  for (const list of lists) {
    if (!kept.has(list)) notes.add("settingLeftOut", { line: list.line, text: excerpt(list.name) });
  }
  return [...kept];
}

/** The value of a list that is written as `name = value`. */
function valueOf(list?: GeneratorList) {
  return list?.items.find(({ line }) => line === list.line)?.text;
}

interface IndentedLine extends Line {
  readonly depth: number;
  readonly comment: string;
}

function codeOf(lines: readonly Line[]): IndentedLine[] {
  return lines.flatMap(({ number, text: given }) => {
    const [comment = ""] = /(?:^|\s)\/\/.*/s.exec(given) ?? [];
    const text = given.slice(0, given.length - comment.length).trim();
    const depth = given.replaceAll("\t", "  ").search(/\S/);
    return text ? { number, text, depth, comment } : [];
  });
}

/** Without Perchance's syntax this is an ordinary indented list, whose braces and dice are text. */
function hasScript(code: readonly IndentedLine[]): boolean {
  const names = new Set(
    code.flatMap(({ text, depth }) => (depth > 0 ? [] : text.split(/[ =]/, 1))),
  );
  return code.some(
    ({ text, depth }) =>
      ODDS.test(text) ||
      /\{(?:import:|\d+-\d+\}|[^{}|]*\|)/.test(text) ||
      (FUNCTION.test(text) && (depth === 0 || text.endsWith("=>"))) ||
      text.match(REFERENCE)?.some((name) => names.has(name)),
  );
}

function meanings(script: string): Meaning[] {
  const [, low, high] = /^\{(\d{1,6})-(\d{1,6})\}$/.exec(script)?.map(Number) ?? [];
  if (low !== undefined && high !== undefined && low < high) {
    const shift = low > 0 ? `+${low - 1}` : "-1";
    return [{ dice: `1d${high - low + 1}${low === 1 ? "" : shift}` }];
  }
  const [, path, method, count] =
    /^\[([\p{L}\d_$.]+?)(?:\.select(?:One|(Many|Unique)\((\d+)\)))?\]$/u.exec(script) ?? [];
  if (!path) return [];
  const restyled = path.replace(/(?:\.selectOne)?\.(?:title|upper|lower|sentence)Case$/, "");
  const call = { count, different: method === "Unique" };
  return [
    { list: path, ...call },
    { list: restyled, ...call, simplified: true },
  ];
}
