import { attempt, Refusal } from "../../../refusal.ts";
import { curveOf } from "../../design/curve.ts";
import { withoutBullet } from "../notation/inline.ts";
import { isHeader, spellDice } from "../notation/named-dice.ts";
import { labelOf } from "../notation/row-label.ts";
import { highOf, isRange, lowOf, orderliness, readTotals } from "../notation/totals.ts";
import { excerpt, type Notes } from "../notes.ts";
import type { Line, TableFormat, Totals } from "../raw-table.ts";
import type { GeneratorList, Syntax } from "./generator-script.ts";
import { generatorTables, newList, withoutHtml } from "./generator.ts";
import { readZoneHead } from "./zone-head.ts";

const COMMAND =
  /^(table|endtable|type|roll|default|set|define|use|prompt|header|footer|title|maxreps|formatting|shuffle|deck|flip) ?: ?(.*)$/is;
const NUMBERED = /^(\d+(?: ?- ?\d+)?) ?:(.*)$/s;

/** `Table: Name`, and beneath it `3:an item` with a weight or, in a lookup table, with totals. */
export const inspirationPad: TableFormat = {
  recognises(lines) {
    if (!lines.some(({ text }) => /^\s*table ?:/i.test(text))) return false;
    const code = codeOf(lines);
    const first = code.findIndex(({ command }) => command === "table");
    if (first < 0 || code.slice(0, first).some(({ command }) => !command)) return false;
    if (hasScript(lines, code)) return true;
    // "Table:" is also how people, and our own exports, give any other kind of table a title.
    const items = code.filter(({ command }) => !command);
    const unnumbered = items.filter(({ text }) => !NUMBERED.test(text));
    const isOther = (line: Line) =>
      withoutBullet(line.text) ??
      labelOf(line)?.style.trim() ??
      readZoneHead(line.text, false)?.marked ??
      /[|\t]|[,;]\S/.test(line.text);
    const rows = unnumbered.flatMap((line) => labelOf(line) ?? []);
    if (2 * unnumbered.filter(isOther).length > unnumbered.length || orderliness(rows) >= 0.5)
      return false;
    if (unnumbered.slice(0, 1).some(isHeader) || code.some(({ command }) => command === "roll"))
      return false;
    return partsOf(code).some(({ body }) => body.length > 0 && !rises(body));
  },

  read(lines, notes) {
    const code = codeOf(lines);
    const lists: GeneratorList[] = [];
    const before = code.slice(
      0,
      code.findIndex(({ command }) => command === "table"),
    );
    for (const line of before) leaveOut(line, notes);
    for (const part of partsOf(code))
      readList(part, newList(part.title.value, part.title.number, lists));
    const syntax = { openers: "[{", meanings, unescape };
    return generatorTables(lists, hasScript(lines, code) ? syntax : undefined);
  },
};

interface PadLine extends Line {
  readonly command: string | undefined;
  readonly value: string;
}

interface PadTable {
  readonly title: PadLine;
  readonly commands: PadLine[];
  readonly body: PadLine[];
}

/** The lines without comments, and joined where one ends on "&". */
function codeOf(lines: readonly Line[]): PadLine[] {
  const joined: { number: number; pieces: string[] }[] = [];
  let goesOn = false;
  for (const { number, text: given } of lines) {
    const text: string = given
      .replace(goesOn ? /(?:^|\s)\/\/.*/s : /^\s*[#;].*|(?:^|\s)\/\/.*/s, "")
      .trimEnd();
    const isItem: boolean = goesOn || !COMMAND.test(text.trim());
    if (!goesOn) joined.push({ number, pieces: [] });
    goesOn = isItem && text.endsWith("&");
    joined.at(-1)?.pieces.push(goesOn ? text.slice(0, -1) : text);
  }
  return joined.flatMap(({ number, pieces }) => {
    const text = pieces.join("").trim();
    const [, command, value = ""] = COMMAND.exec(text.replace(/^endtable$/i, "$&:")) ?? [];
    return text ? { number, text, command: command?.toLowerCase(), value: value.trim() } : [];
  });
}

function partsOf(code: readonly PadLine[]): PadTable[] {
  const parts: PadTable[] = [];
  for (const line of code) {
    if (line.command === "table") parts.push({ title: line, commands: [], body: [] });
    else parts.at(-1)?.[line.command ? "commands" : "body"].push(line);
  }
  return parts;
}

/** Without the tool's syntax this is an ordinary list under a title, whose braces and dice are text. */
function hasScript(lines: readonly Line[], code: readonly PadLine[]): boolean {
  const isOwn = ({ command, text }: PadLine) =>
    command ? !["table", "roll", "title"].includes(command) : /\[[@!#|]|\{\d*d\d/.test(text);
  return code.some(isOwn) || lines.some(({ text }) => text.startsWith("//"));
}

function totalsOf({ text }: Line): Totals | undefined {
  return readTotals(NUMBERED.exec(text)?.[1] ?? "");
}

/** Numbers that only rise are totals, even if a row is missing. Two or three may be weights. */
function rises(body: readonly PadLine[]): boolean {
  const lows = body.map((line) => lowOf(totalsOf(line) ?? { ranges: [] }));
  return isLookup(body) || (body.length > 3 && lows.every((low, i) => low > (lows[i - 1] ?? 0)));
}

/** Every row has a number, and they are ranges or cover a die. */
function isLookup(body: readonly PadLine[]): boolean {
  const totals = body.flatMap((line) => totalsOf(line) ?? []).sort((a, b) => lowOf(a) - lowOf(b));
  const first = totals[0];
  const last = totals.at(-1);
  if (!first || !last || totals.length < body.length) return false;
  const isDice =
    lowOf(first) === 1 ||
    (totals.length > 4 && highOf(last) % lowOf(first) === 0) ||
    lowOf(first) === 11;
  return totals.some(isRange) || (isDice && orderliness(totals) === 1);
}

function readList({ commands, body }: PadTable, list: GeneratorList): void {
  const { items, notes } = list;
  const given = (wanted: string) => commands.find(({ command }) => command === wanted);
  const type = given("type")?.value.toLowerCase();
  const roll = given("roll");
  const fallback = given("default");
  for (const line of commands) leaveOut(line, notes);
  if (type === "dictionary") notes.add("dictionaryAsList", { line: list.line });
  const lookup = type ? type === "lookup" : Boolean(roll) || isLookup(body);
  for (const each of body) {
    const line = each.number;
    const [, number, rest = each.text] =
      type === "dictionary" ? [] : (NUMBERED.exec(each.text) ?? []);
    const text = withoutHtml(type === "dictionary" ? rest.replace(/:$/, "") : rest, line, notes);
    if (!lookup) items.push({ line, text, weight: number });
    else if (number) items.push({ line, text, totals: totalsOf(each) });
    else notes.leftOut(each);
  }
  if (!lookup || !roll) return;
  const written = roll.value.replace(/^\{(.*)\}$/, "$1");
  const formula = attempt(() => spellDice(written));
  // Rows beyond the dice are for callers who pick a row or add to the roll.
  list.dice = {
    formula: formula instanceof Refusal ? written : formula,
    written,
    line: roll.number,
    modified: true,
  };
  if (formula instanceof Refusal) return;
  // A total that no row has gives the default, or else nothing.
  const curve = curveOf(formula);
  const taken = new Set(items.flatMap(({ totals }) => curve.totalsIn(totals?.ranges ?? [])));
  const ranges = curve.rangesOf(curve.totals.filter((total) => !taken.has(total)));
  if (ranges.length > 0)
    items.push({
      line: (fallback ?? roll).number,
      text: fallback?.value ?? "",
      totals: { ranges },
    });
}

function leaveOut({ number: line, text, command = "" }: PadLine, notes: Notes): void {
  if (["type", "roll", "default", "endtable"].includes(command)) return;
  notes.add("settingLeftOut", { line, text: excerpt(text) });
}

const DICE = String.raw`\d*d\d+(?:[-+*]\d+)*`;
const CALL = new RegExp(
  String.raw`^\[([@!]) ?(\w+==?)?(?:(\d+) |\{(\d+|${DICE})\} ?)?([^[\]{}>]+?)( with .*| ?>>.*)?\]$`,
  "i",
);

function meanings(script: string): ReturnType<Syntax["meanings"]> {
  const dice = new RegExp(String.raw`^\{!?(${DICE})\}$`, "i").exec(script)?.[1];
  if (dice) return [{ dice: dice.replace(/^d/i, "1d") }];
  const [, kind, variable, number, rolled, list, filters] = CALL.exec(script) ?? [];
  // "==" stores the result and shows nothing.
  if (!list || variable?.endsWith("==")) return [];
  const simplified = Boolean(variable ?? filters);
  return [
    {
      list: list.trim(),
      count: number ?? rolled,
      different: kind === "!",
      simplified,
      certain: true,
    },
  ];
}

function unescape(text: string): string {
  // "\a" is "a" or "an" by the next word, and "\z" is nothing.
  return text.replace(/\\(.)/g, (_, letter: string) =>
    "nt_".includes(letter) ? " " : letter === "z" ? "" : letter === "a" ? "a(n)" : letter,
  );
}
