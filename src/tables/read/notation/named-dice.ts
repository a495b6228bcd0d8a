import { spellFormula } from "../../../dice/spelling.ts";
import { attempt, Refusal } from "../../../refusal.ts";
import type { Range } from "../../design/schema.ts";
import { curveOf } from "../../design/curve.ts";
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
const MODIFIED = / ?(?:\+|±|plus )/iy;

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

/** Dice named in a title or a header, and the words around them. */
export interface DiceMention {
  readonly dice: NamedDice;
  readonly rest: string;
  /** Nothing but a word such as "Roll" comes before them. */
  readonly leads: boolean;
}

export function findDice({ number: line, text: given }: Line): DiceMention | undefined {
  const text = given.trim();
  if (text.length > LONGEST_HEADING) return undefined;
  const shadow = plain(text);
  // A formula of any shape may stand alone, such as "Roll 10-1d6 + modifier".
  const alone = shadow.replace(ROLL, "").replace(/ \+ modifier$/, "");
  if (ROLL.test(shadow) || /^(?:[\d({]|[a-z]+\().*d/i.test(alone)) {
    const formula = attempt(() => spellDice(alone));
    if (typeof formula === "string") {
      const modified = shadow.endsWith("modifier");
      return { dice: { formula, written: alone, line, modified }, rest: "", leads: true };
    }
  }
  // "T1" and "K9" are names more often than dice.
  const mentions = [...shadow.matchAll(DICE)].filter(
    ([dice]) => !/^[wtkдк](?!(?:[3468]|10|12|20|66|100|%)(?!\d))/i.test(dice),
  );
  // In "1d4 goblins (d6)" the table's dice are those in brackets.
  const found = mentions.find(({ index }) => shadow[index - 1] === "(") ?? mentions[0];
  if (!found) return undefined;
  const written = found[0];
  const end = found.index + found[0].length;
  const formula = attempt(() => spellDice(written));
  MODIFIED.lastIndex = end;
  const modified = MODIFIED.test(shadow);
  // "d6/d12" offers a choice.
  const tentative = /^ ?(?:\/|or) ?\d*[dwt]\d/i.test(shadow.slice(end));
  const before = text.slice(0, found.index).replace(/\b(?:roll|throw)(?: an?)? ?:? ?$/i, "");
  const after = modified
    ? text.slice(end).replace(/^ ?(?:[+±]|plus) ?[^\s)]*/i, "")
    : text.slice(end);
  // "Ways to take the best" keeps its words, since they do not change the dice.
  const applied = findAdvantage({ number: line, text })?.keep;
  const words = applied ? `${before} ${after}`.replace(WITH_ADVANTAGE, "") : `${before} ${after}`;
  return {
    // Dice that we cannot compute are refused later, and only if they turn out to be the table's.
    dice: {
      formula: formula instanceof Refusal ? written : formula,
      written,
      line,
      modified,
      tentative,
    },
    rest: tidyName(words.replace(/[([]{1,2} *[)\]]{1,2}/, "")),
    leads: !/[\p{L}\d]/u.test(before),
  };
}

function tidyName(text: string): string {
  return text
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
  return (
    others.length < 3 &&
    (role === "roll" ||
      (role === "index" &&
        others.some((word) => !["from", "to", undefined].includes(roleOf(word)))))
  );
}

export function isHeader(line: Line): boolean {
  return findDice(line)?.leads ?? isPlainHeader(line.text);
}

/** Words that would not do as a table's name. */
export function isGeneric(name: string): boolean {
  return name.split(" ", 4).every((word) => !word || roleOf(word) !== undefined);
}

/** "Roll", as a sentence says it in the languages that we read. */
export const ROLL_VERB =
  /(?<!\p{L})(?:(?:re-?)?roll|throw|w(?:ü|i|ue)rf|lanc|lanç|lanz|jet|tir[ae]|rol[ae]|slå|rull|rzu|брос|кин)/iu;
const WITH_ADVANTAGE = new RegExp(
  String.raw`(?:with|at|mit|avec|con|com|med) (?:(?<low>disadvantage|nachteil|désavantage|desventaja|svantaggio|desvantagem|nackdel)` +
    String.raw`|advantage|vorteil|avantage|ventaja|vantaggio|vantagem|fördel)` +
    String.raw`|(?:and )?(?:keep|take)(?: the)? (?:(?<lower>low|wors)|high|be[st])\p{L}+`,
  "iu",
);

/** Advantage changes the dice only if it comes right after them or after "roll", with no condition. */
export function findAdvantage({ number: line, text }: Line): Advantage | undefined {
  const found = WITH_ADVANTAGE.exec(text);
  if (!found) return undefined;
  const before = text.slice(Math.max(0, found.index - 20), found.index);
  const after = text.slice(found.index + found[0].length);
  const follows = /(?:[dwt](?:\d+|%)|\(|^)[ ,;:()]*$/i.test(before) || ROLL_VERB.test(before);
  const always =
    follows &&
    /^[ .:)]*$|^[.:)]|^ (?:on|and) /.test(after) &&
    !/\b(?:if|when|unless|may)\b/i.test(text);
  const keep = (found.groups?.low ?? found.groups?.lower) ? "kl" : "kh";
  return { line, written: found[0], ...(always && { keep }) };
}

export function limitsOf(formula: string): Range {
  const { totals } = curveOf(formula);
  return [totals[0] ?? 0, totals.at(-1) ?? 0];
}
