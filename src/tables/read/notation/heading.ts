import { excerpt, Notes } from "../notes.ts";
import type { Heading, Line, NamedDice } from "../raw-table.ts";
import { blockIdOf, isStatBlock, withoutBullet } from "./inline.ts";
import {
  findAdvantage,
  findDice,
  isGeneric,
  isHeader,
  ROLL_VERB,
  type DiceMention,
} from "./named-dice.ts";
import { startsLower } from "./wraps.ts";

const LONGEST_NAME = 120;
/** Only so many lines above a table's rows can be its title or introduce it. */
const NEAR = 4;
const DESCRIPTION =
  /^\s*(?:description|beschreibung|descripción|descrizione|descrição|beskrivning) ?: ?(.*)/is;

export function isDescription({ text }: Line): boolean {
  return DESCRIPTION.test(text);
}

export function isSentence(text: string): boolean {
  return (
    !text.startsWith("#") && /[.!:]$/.test(text.trimEnd()) && text.trim().split(" ", 6).length > 4
  );
}

interface HeadingLine {
  readonly line: Line;
  readonly mention: DiceMention | undefined;
}

/** The name and the dice, from the lines above a table's rows. Any other line is noted. */
export function readHeading(lines: readonly Line[], notes: Notes, known?: NamedDice): Heading {
  // A gear list or a stat block has dice too.
  const own = lines.filter(
    (line) =>
      !isDescription(line) &&
      !blockIdOf(line.text) &&
      !withoutBullet(line.text) &&
      !isStatBlock(line.text),
  );
  const advantage = own.slice(-NEAR).map(findAdvantage).findLast(Boolean);
  // Where the header has the dice, a marked title is the name letter for letter.
  const marked = known && lines.length === 1 && /^(?:# |Table: )(.*)$/s.exec(lines[0]?.text ?? "");
  if (marked) return { name: marked[1] ?? "", line: lines[0]?.number, dice: known, advantage };

  const near = own.filter(({ text }, i) => i >= own.length - NEAR || text.startsWith("#"));
  const read = near.map((line) => ({
    line,
    mention: findDice({ ...line, text: line.text.slice(-240) }),
  }));
  const header = read.findLast(
    (each) =>
      isHeader(each.line) &&
      !isSentence(each.line.text) &&
      (each === read.at(-1) || !isCount(each.mention)),
  );
  const label =
    header?.mention?.rest.replace(/^#+(?: |$)/, "") ??
    header?.line.text.trim().replace(/^\S+\s*/, "") ??
    "";
  const title = titleAmong(read, header, !isGeneric(label));
  const dice = known ?? diceAmong(read, header, title);
  const described = lines.find(isDescription);
  const id = lines.map(({ text }) => blockIdOf(text)).find(Boolean);
  for (const line of lines) {
    const used = [title?.line, header?.line, described].includes(line);
    if (!used && !blockIdOf(line.text)) notes.leftOut(line);
  }

  const named = title?.mention;
  if (
    named?.leads &&
    dice &&
    named.dice.formula !== dice.formula &&
    !isSentence(title?.line.text ?? "")
  ) {
    notes.add("titleNamesOtherDice", { line: named.dice.line, dice: excerpt(dice.written) });
  }
  const words =
    named && named.dice.formula === dice?.formula ? named.rest : title?.line.text.trim();
  const name = (words ?? "").replace(/^#+(?: |$)|^(?:title|name|table): |:$/gi, "");
  return {
    name: name || (isGeneric(label) ? (id ?? "") : label),
    line: (title ?? header)?.line.number,
    dice,
    advantage,
    description: DESCRIPTION.exec(described?.text ?? "")?.[1],
  };
}

/** "2d6 copper bits" counts something, where "2d6 Reaction" heads a table. */
export function isCount(mention?: DiceMention): boolean {
  return Boolean(mention?.leads && /^\d/.test(mention.dice.written) && startsLower(mention.rest));
}

/** Prefers a title to a sentence. If the header `names` the table, no line beneath it is its title. */
function titleAmong(read: readonly HeadingLine[], header: HeadingLine | undefined, names: boolean) {
  const above = header && names ? read.slice(0, read.indexOf(header)) : read;
  const titles = above.filter((each) => each !== header && each.line.text.length <= LONGEST_NAME);
  // Beneath a page's prose, a title with dice wins over the title of the page.
  const prose = read.findLastIndex(({ line }) => isSentence(line.text));
  const near = prose < 0 ? [] : read.slice(prose + 1);
  return (
    titles.findLast(({ line }) => line.text.startsWith("#")) ??
    titles.find((each) => near.includes(each) && each.mention?.leads === false) ??
    titles.find(
      (each) => !/[.:]$/.test(each.line.text.trim()) && !(titles[1] && isCount(each.mention)),
    ) ??
    titles.find(({ line }) => !names || !isSentence(line.text))
  );
}

/** From the header, the title, the line just above the rows, or a sentence that says to roll them. */
function diceAmong(read: readonly HeadingLine[], header?: HeadingLine, title?: HeadingLine) {
  const isLabel = (each?: HeadingLine) => each?.mention && !isSentence(each.line.text);
  const label = [header, title, read.at(-1)].find(isLabel);
  if (label?.mention)
    return { ...label.mention.dice, ...(read[1] && isCount(label.mention) && { tentative: true }) };
  const sentence = read.findLast(
    ({ line: { text }, mention }) =>
      mention && (ROLL_VERB.test(text) || /\d\):?$/.test(text.trim().replace(/\.$/, ""))),
  );
  return sentence?.mention && { ...sentence.mention.dice, tentative: true };
}

/** The best name for a table that could not be read. */
export function titleIn(lines: readonly Line[]): string {
  return readHeading(lines.slice(-NEAR), new Notes()).name;
}
