import { spellFormula } from "../../../dice/spelling.ts";
import { attempt, Refusal } from "../../../refusal.ts";
import type { Advantage, Line, NamedDice } from "../raw-table.ts";
import { plain } from "./totals.ts";
import { roleOf } from "./vocabulary.ts";

/** The faces of the dice that people own. */
export const USUAL_FACES = [4, 6, 8, 10, 12, 20, 100];

/** The letter for a die: W in German, T in Swedish, K in Polish, Д or К in Russian. */
const DIE = String.raw`(?:\d{1,4} ?)?[dwtkдк](?:\d{1,6}|%%?|(?<=\dd)f)(?:[kd][hl]?\d{0,3}|x|!)?`;
const DICE = new RegExp(
  String.raw`(?<![\p{sc=Latn}\p{sc=Cyrl}\d])${DIE}(?: ?[-+*×] ?(?:${DIE}|\d{1,6}))*` +
    String.raw`(?![\p{sc=Latn}\p{sc=Cyrl}\d]| times)`,
  "giu",
);
const LONGEST_HEADING = 250;
const ROLL = /^(?:roll|dice|formula)(?: ?:)? /i;

/** Throws the formula's own refusal. */
export function spellDice(written: string): string {
  return spellFormula(
    plain(written)
      .replace(/(?<!\p{L})[wtдк](?=[\d%])|(?<!\p{L}|d\d+)k(?=[\d%])/giu, "d")
      .replace("%%", "%")
      .replaceAll("×", "*")
      .replace(/(\d) (?=d)/gi, "$1"),
  );
}

/** As `spellDice`, but with no formula in place of a refusal. */
export function formulaOf(written: string): string | undefined {
  const formula = attempt(() => spellDice(written));
  return formula instanceof Refusal ? undefined : formula;
}

/** Its number is only for messages, and may be left out where none is given. */
export type LineOrCell = Pick<Line, "text"> & Partial<Line>;

/** Dice named in a title or a header, and the words around them. */
export interface DiceMention {
  readonly dice: NamedDice;
  readonly rest: string;
  /** Nothing but a word such as "Roll" comes before them. */
  readonly leads: boolean;
}

export function findDice({ number: line = 0, text: given }: LineOrCell): DiceMention | undefined {
  const text = given.trim();
  if (text.length > LONGEST_HEADING) return undefined;
  const shadow = plain(text);
  // A formula of any shape may stand alone, such as "Roll 10-1d6 + modifier".
  const alone = shadow.replace(ROLL, "").replace(/ \+ modifier$/, "");
  const mayBeFormula = ROLL.test(shadow) || /^(?:[\d({]|[a-z]+\().*d/i.test(alone);
  const whole = mayBeFormula && formulaOf(alone);
  if (whole) {
    const modified = shadow.endsWith("modifier");
    return { dice: { formula: whole, written: alone, line, modified }, rest: "", leads: true };
  }
  // "T1" and "K9" are names more often than dice.
  const mentions = [...shadow.matchAll(DICE)].filter(
    ([dice]) => !/^[wtkдк](?!(?:[3468]|10|12|20|66|100|%)(?!\d))/i.test(dice),
  );
  // In "1d4 goblins (d6)" the table's dice are those in brackets.
  const found = mentions.find(({ index }) => shadow[index - 1] === "(") ?? mentions[0];
  if (!found) return undefined;
  const { 0: written, index } = found;
  // Dice that we cannot compute are refused later, and only if they turn out to be the table's.
  const formula = formulaOf(written) ?? written;
  const end = index + written.length;
  const modified = /^ ?(?:\+|±|plus )/i.test(shadow.slice(end));
  // "d6/d12" offers a choice.
  const tentative = /^ ?(?:\/|or) ?\d*[dwt]\d/i.test(shadow.slice(end));
  const before = text.slice(0, index).replace(/\b(?:roll|throw)(?: an?)? ?:? ?$/i, "");
  const after = text.slice(end);
  const words = `${before} ${modified ? after.replace(/^ ?(?:[+±]|plus) ?[^\s)]*/i, "") : after}`;
  // "Ways to take the best" keeps its words, since they do not change the dice.
  const applied = findAdvantage({ text })?.keep;
  return {
    dice: { formula, written, line, modified, tentative },
    rest: tidyName(applied ? words.replace(WITH_ADVANTAGE, "") : words),
    leads: !/[\p{L}\d]/u.test(before),
  };
}

/** Whether the text is dice and nothing else, as "d20" and "Roll 2d6" are. */
export function namesDice(text: string): boolean {
  return findDice({ text })?.rest === "";
}

function tidyName(text: string): string {
  return text
    .replace(/[([]{1,2} *[)\]]{1,2}/, "")
    .replace(/\(\W*\)/, "")
    .replace(/\s+/g, " ")
    .replace(/^[ :.,;|–—-]+|[ :,;|–—-]+$/g, "")
    .replace(/^\(([^()]*)\)$/, "$1");
}

/** "Roll Result", and the like: a header that names no dice. */
export function isPlainHeader(text: string): boolean {
  const [first = "", ...others] = text.trim().split(/[\s|]+/, 5);
  const role = roleOf(first);
  if (others.length === 0) return role === "outcome" || role === "roll";
  // "# Result" is a header, and "# Pets" a Markdown title.
  const isTitle = (word: string) => !["from", "to", undefined].includes(roleOf(word));
  return others.length < 3 && (role === "roll" || (role === "index" && others.some(isTitle)));
}

export function isHeader(line: LineOrCell): boolean {
  return findDice(line)?.leads ?? isPlainHeader(line.text);
}

/** Words that would not do as a table's name. */
export function isGeneric(name: string): boolean {
  return name.split(" ", 4).every((word) => !word || roleOf(word));
}

/** "Roll", as a sentence says it in the languages that we read. */
export const ROLL_VERB =
  /(?<!\p{L})(?:(?:re-?)?roll|throw|w(?:ü|i|ue)rf|lanc|lanç|lanz|jet|tir[ae]|rol[ae]|slå|rull|rzu|брос|кин)/iu;
const WITH_ADVANTAGE = new RegExp(
  String.raw`(?:with|at|mit|avec|con|com|med) (?:(disadvantage|nachteil|désavantage|desventaja|svantaggio|desvantagem|nackdel)` +
    String.raw`|advantage|vorteil|avantage|ventaja|vantaggio|vantagem|fördel)` +
    String.raw`|(?:and )?(?:keep|take)(?: the)? (?:(low|wors)|high|be[st])\p{L}+`,
  "iu",
);

/** Advantage changes the dice only if it comes right after them or after "roll", with no condition. */
export function findAdvantage({ number: line = 0, text }: LineOrCell): Advantage | undefined {
  const found = WITH_ADVANTAGE.exec(text);
  if (!found) return undefined;
  const { 0: written, 1: disadvantage, 2: lowest, index } = found;
  const before = text.slice(0, index).slice(-20);
  const after = text.slice(index + written.length);
  const follows = /(?:[dwt](?:\d+|%)|\(|^)[ ,;:()]*$/i.test(before) || ROLL_VERB.test(before);
  const always =
    follows &&
    /^[ .:)]*$|^[.:)]|^ (?:on|and) /.test(after) &&
    !/\b(?:if|when|unless|may)\b/i.test(text);
  const keep = (disadvantage ?? lowest) ? "kl" : "kh";
  return { line, written, ...(always && { keep }) };
}
