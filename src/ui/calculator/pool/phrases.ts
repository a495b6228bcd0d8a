import { quote, Refusal } from "../../../refusal.ts";
import { STEP_LETTERS, type GameId } from "../../../year-zero/rules.ts";
import { anyOf, meaningsOf, oddsWords, wordPattern } from "../odds-words.ts";

/** A word with its amount, such as "4b" or "need 2", or an amount alone: "6", "2d8", "+1". */
export interface Phrase {
  readonly word?: string;
  readonly amount?: string;
  /** Of a number alone. `loose` is a plus that may be no modifier, as in the two kinds of "4+2". */
  readonly sign?: "+" | "-" | "loose";
}

/** In order: dice, a number that touches its word, a number, a word, and whatever is left. */
const TOKEN = /(\d*d\d+)|(\d+)(\p{L}+)?|(>=|\p{L}+)(\d+(?![\p{L}\d]))?|[^\s:]+/gu;
const fillerPattern = () => wordPattern([...oddsWords().always, ...oddsWords().filler]);
const needSuccessesPattern = () =>
  new RegExp(
    `(${anyOf(oddsWords().option.need)}\\s*\\d+)\\s*${anyOf(oddsWords().successes)}`,
    "gu",
  );
const barePushPattern = () =>
  new RegExp(`(?<!\\b1\\s*)${anyOf(oddsWords().push)}(?![\\s:]*\\d+(?![\\p{L}\\d]))`, "gu");
const armourLetterPattern = () =>
  new RegExp(`(${anyOf(oddsWords().option.armour)})[\\s:]+([a-d])(?![\\p{L}\\d])`, "gu");
/**
 * "a" and "b" may also be ammo and base, unless they stand by another letter or after a modifier.
 * A plus after other dice, as in "d10 +2 a", joins ammo to them.
 */
const LETTER =
  /(?<![\p{L}\d])(?:[cd]|(?<=(?:\b[a-d]|(?:-|^[\s,]*\+)\d+)\s+)[ab]|[ab](?=\s+[a-d]\b))(?![\p{L}\d])/gu;
/** It parts "4b/2s" and "d10/d8", but "6/2" may be a division. */
const SLASH = /(?<!\d\s*)\/|\/(?!\s*\d)/g;
/** "mod 2", "+1d" and "-1 skill" all say how many dice more or fewer. */
const namedModifierPattern = () =>
  new RegExp(`${anyOf(oddsWords().modifier)}[\\s:]*([+-]?)\\s*(\\d+)`, "gu");
const modifierUnitPattern = () => {
  const skill = oddsWords().kind.skill.filter((word) => word.length > 2);
  return new RegExp(String.raw`(?<=[+-]\d+)[dw](?![\p{L}\d])|(?<=-\s*\d+)\s*${anyOf(skill)}`, "gu");
};

export const isDie = (phrase?: Phrase) => phrase?.amount?.includes("d") === true;
export const isCount = (phrase?: Phrase) => phrase !== undefined && !phrase.word && !isDie(phrase);

export function phrasesOf(text: string, stepDice: boolean): Phrase[] {
  const bare = text.replace(/[.?!]+\s*$|(?<=\p{L}\s*)=/gu, " ").replace(SLASH, ",");
  const plain = (stepDice ? withoutLetters(bare) : bare)
    .replace(namedModifierPattern(), (_, sign: string, by: string) => `, ${sign || "+"}${by},`)
    .replace(modifierUnitPattern(), ",")
    .replace(wordPattern(oddsWords().advantage), ", +1,")
    .replace(wordPattern(oddsWords().disadvantage), ", -1,")
    .replace(fillerPattern(), " ")
    .replace(needSuccessesPattern(), "$1")
    .replace(barePushPattern(), " ");
  return [...plain.matchAll(/([+-]?)([^,;+-]*)/g)].flatMap(({ 1: sign, 2: part = "", index }) => {
    const tight = /^\d/.test(part) && /(^|[\s,;])$/.test(plain.slice(0, index));
    const phrases = paired(part, sign === "-" || (sign === "+" && tight)).map((one) =>
      stepDice ? asLetter(one) : one,
    );
    const [first, ...rest] = phrases;
    if (sign === "-" && !isCount(first)) return unreadable(sign + part.trim());
    if (!sign || !isCount(first)) return phrases;
    return [{ ...first, sign: sign === "-" ? sign : tight ? "+" : "loose" }, ...rest];
  });
}

function dieOf(letter: string): string {
  return `d${STEP_LETTERS[letter.toUpperCase() as keyof typeof STEP_LETTERS]}`;
}

function withoutLetters(text: string): string {
  return text
    .replace(armourLetterPattern(), (_, word: string, letter: string) => `${word} ${dieOf(letter)}`)
    .replace(LETTER, (letter) => `,${dieOf(letter)},`);
}

/** An "a" or a "b" that no number belongs to is a die after all. */
function asLetter(phrase: Phrase): Phrase {
  const { word = "", amount } = phrase;
  return /^[ab]$/.test(word) && !amount ? { amount: dieOf(word) } : phrase;
}

/** Pairs from the right, which suits "4 base 2 skill", "base 4 skill 2" and "6 need 2" alike. */
function paired(text: string, signed: boolean): Phrase[] {
  const loose = [...text.matchAll(TOKEN)].map(([token, dice, count, unit, word, value]): Phrase =>
    (dice ?? count ?? word)
      ? { word: unit ?? word, amount: dice ?? count ?? value }
      : unreadable(token),
  );
  const phrases: Phrase[] = [];
  for (let last = loose.pop(); last; last = loose.pop()) {
    const pair = pairOf(loose.at(-1), last, isCount(loose.at(-2)));
    if (pair) loose.pop();
    const [next] = phrases;
    // "2 d8" is "2d8", as in a formula, but "+2 d8" is a modifier and a die.
    const counts = isCount(last) && !(signed && loose.length === 0) && !isOption(next);
    if (!pair && counts && next?.amount?.startsWith("d")) {
      phrases[0] = { ...next, amount: `${last.amount ?? ""}${next.amount}` };
    } else phrases.unshift(pair ?? last);
  }
  return phrases;
}

export function isOption(phrase?: Phrase): boolean {
  return meaningsOf(oddsWords().option, phrase?.word).length > 0;
}

function pairOf(first: Phrase | undefined, second: Phrase, followsCount: boolean): Phrase | null {
  const [worded, counted] = second.word ? [second, first] : [first, second];
  if (!worded?.word || worded.amount || !counted || counted.word) return null;
  const { word } = worded;
  // Any kind may be given as "2d6", but only base and artifact dice come in other sizes.
  const kinds = /\dd6$/.test(counted.amount ?? "")
    ? Object.values(oddsWords().kind).flat()
    : [...oddsWords().kind.base, ...oddsWords().kind.artifact];
  const sized = word.length > 2 && kinds.includes(word);
  // In "d10 ammo 3" and "4 base d8", the die is not the word's amount.
  const takesDie =
    worded === first ? oddsWords().option.armour.includes(word) || (sized && !followsCount) : sized;
  return isDie(counted) && !takesDie ? null : { word, amount: counted.amount };
}

export function unreadable(text: string): never {
  throw new Refusal("poolTextUnreadable", { text });
}

export const typedAs = ({ amount, word }: Phrase) => [amount, word].filter(Boolean).join(" ");

export function notInGame(game: GameId, phrase: Phrase): Refusal {
  return new Refusal("poolTextNotInGame", { game: quote(`Game.${game}`), text: typedAs(phrase) });
}

export function amountOf(phrase: Phrase): string {
  if (phrase.amount) return phrase.amount;
  throw new Refusal("poolTextWithoutNumber", { text: typedAs(phrase) });
}
