import { splitComment } from "../../../dice/scanner.ts";
import { attempt, quote, Refusal } from "../../../refusal.ts";
import { say } from "../../words.ts";
import { oddsWords, pattern } from "../odds-words.ts";
import { withComparison } from "./phrases.ts";
import {
  MODIFIER,
  PRESET_IDS,
  PRESETS,
  type Preset,
  type PresetId,
  type PresetValues,
} from "./presets.ts";
import type { AskedCheck } from "./text.ts";

/** The preset whose name the text begins with, and what follows the name. */
export function takePreset(text: string) {
  for (const id of PRESET_IDS) {
    const rest = text.replace(pattern`^\s*${oddsWords().preset[id]}`, "");
    if (rest !== text) return { id, rest };
  }
  return undefined;
}

/** Reads "blades 3", or gives nothing if the text begins with no preset's name. */
export function readPreset(text: string): AskedCheck | undefined {
  const named = takePreset(text);
  if (!named) return undefined;
  const { id, rest } = named;
  const { takes, roll }: Preset = PRESETS[id];
  const values = readValues(id, rest);
  for (const [name, [min, max, usual]] of Object.entries(takes)) {
    const value = (values[name as keyof PresetValues] ??= usual);
    if (value === undefined) throw refusal(id, "presetIncomplete");
    if (value < min || value > max) throw refusal(id, "presetOutOfRange", { value, min, max });
  }
  // A preset reads only the values that it takes, and those are all there now.
  return { ...roll(values as PresetValues), game: say(`Calculator.Preset.${id}`) };
}

/** What a preset's text says, in range or not. Gives nothing for a text that cannot be read. */
export function typedPreset(text: string) {
  const [asked, label] = splitComment(text);
  const named = takePreset(asked);
  if (!named) return undefined;
  const values = attempt(() => readValues(named.id, named.rest));
  return values instanceof Refusal ? undefined : { id: named.id, label, ...values };
}

/** The text with one value set anew, or left out if `typed` is empty. One that cannot be read stays. */
export function withPresetValue(text: string, name: string, typed: string): string {
  const preset = typedPreset(text);
  if (!preset) return text;
  const { id, die, number, target, bonus, label } = Object.assign(preset, {
    [name]: typed ? Math.trunc(Number(typed)) : undefined,
  });
  const { takes, counted }: Preset = PRESETS[id];
  const parts = [
    id,
    die && `d${die}`,
    number !== undefined && `${takes.number === MODIFIER && number >= 0 ? "+" : ""}${number}`,
    target !== undefined && `dc ${target}`,
    bonus && extraDiceText(bonus, counted),
    label && `# ${label}`,
  ];
  return parts.filter(Boolean).join(" ");
}

function extraDiceText(bonus: number, counted: Preset["counted"]): string {
  const word = (counted ?? ["adv", "dis"])[bonus > 0 ? 0 : 1];
  const count = Math.abs(bonus);
  // "adv" takes no count. A number past its field's range is repeated, so that it is refused.
  return counted ? `${word} ${count}` : `${word} `.repeat(Math.min(count, 99)).trim();
}

function refusal(id: PresetId, code: string, data = {}): Refusal {
  return new Refusal(code, {
    game: quote(`Calculator.Preset.${id}`),
    example: presetExample(id),
    ...data,
  });
}

export function presetExample(id: PresetId): string {
  return `${id} ${PRESETS[id].example}`;
}

/** Leaves out what adds nothing: the game's own dice, and the word "dice" unless a number counts them. */
function tokensOf({ takes, dice }: Preset, text: string) {
  const diceWord = oddsWords().dice;
  const plain = (takes.target ? withComparison(text) : text)
    .toLowerCase()
    .replace(/[−–]/g, "-")
    .replace(dice, " ")
    .replace(pattern`(?<!\d\s*)${diceWord}`, " ");
  // In order: a die such as "d8", a number (not the 2 of "2d6") that "dice" may follow, a word or a
  // comma, and anything else.
  const token = pattern`1?[dwt](\d+)|([+-]?\s*\d+)(?!\d|[dwt](?!\p{L}))(\s*${diceWord})?|(>=|,|\p{L}+\.?)|[^\s,:]+`;
  return Array.from(plain.matchAll(token), ([typed, die, amount, countsDice, word = ""]) => ({
    typed: typed.trim(),
    die,
    number: amount ? Number(amount.replace(/\s/g, "")) : undefined,
    isSigned: /^[+-]/.test(typed),
    countsDice,
    word,
  }));
}

type Token = ReturnType<typeof tokensOf>[number];

/** Reads what follows a preset's name. A count may come before or after its word: "2 boons", "bonus 1". */
function readValues(id: PresetId, text: string) {
  const preset: Preset = PRESETS[id];
  const words = oddsWords();
  const targetWords = [...words.target, ...words.against, ">="];
  const tokens = tokensOf(preset, text);
  const values: Partial<Record<keyof PresetValues, number>> = {};

  const unreadable = (text: string) => refusal(id, "presetUnreadable", { text });
  const takeNumber = () => (tokens[0]?.number === undefined ? undefined : tokens.shift()?.number);

  /** Only bonus and penalty dice may be given more than once. */
  function add(name: keyof PresetValues, value: number | undefined, typed: string) {
    const isRepeated = name in values && name !== "bonus";
    if (!preset.takes[name] || value === undefined || isRepeated) throw unreadable(typed);
    values[name] = (values[name] ?? 0) + value;
  }

  /** For a word that can have a count: 1 for "boon" and the like, -1 for "bane". Otherwise 0. */
  function signOf(word = "") {
    // After a skill, advantages are counted too: a boon is a "fördel" in Swedish.
    const afterSkill = preset.counted && "number" in values;
    if (words.bonus.includes(word) || (afterSkill && words.advantage.includes(word))) return 1;
    if (words.penalty.includes(word) || (afterSkill && words.disadvantage.includes(word))) {
      return -1;
    }
    return 0;
  }

  /** It is the count of the next word, or the preset's first number, or a modifier to that. */
  function readNumber(number: number, { typed, isSigned, countsDice }: Token) {
    const [next, second, third] = tokens;
    // In "55 +10 bonus 1" the word has a count of its own. In "+2 boons 1 bane" it has not.
    const hasOwnCount = second?.number !== undefined && !second.isSigned && !signOf(third?.word);
    if (signOf(next?.word) && !hasOwnCount && (isSigned || "number" in values)) {
      add("bonus", signOf(tokens.shift()?.word) * Math.abs(number), typed);
    } else if (isSigned && "target" in values) {
      throw new Refusal("modifierAfterTarget", { text: typed });
    } else if ((countsDice && id !== "blades") || (preset.takes.die && !isSigned)) {
      // Only in Blades is the number one of dice, and the 6 of "savage d8 6" may be a target.
      throw unreadable(typed);
    } else if (isSigned && values.number !== undefined) values.number += number;
    else add("number", number, typed);
  }

  /** "boon" or "boon 2". */
  function readCountedWord(word: string) {
    const count = takeNumber() ?? 1;
    if (count < 0) throw refusal(id, "presetNegativeCount", { text: `${word} ${count}` });
    // The 2 of "boon 2 banes" may belong to either word.
    const [next, second] = tokens;
    if (count !== 1 && next && signOf(next.word) && second?.number === undefined) {
      throw unreadable(`${word} ${count} ${next.word}`);
    }
    add("bonus", signOf(word) * count, word);
  }

  // In Pathfinder, "bonus 1" may add 1 or a die.
  const unclear = preset.takes.bonus && !preset.counted && tokens.find(({ word }) => signOf(word));
  if (unclear) throw refusal(id, "presetCountUnclear", { text: unclear.word });

  for (let token = tokens.shift(); token; token = tokens.shift()) {
    const { typed, die, number, word } = token;
    if (die) add("die", Number(die), typed);
    else if (number !== undefined) readNumber(number, token);
    else if (targetWords.includes(word)) add("target", takeNumber(), typed);
    else if (signOf(word)) readCountedWord(word);
    else if (words.advantage.includes(word)) add("bonus", 1, typed);
    else if (words.disadvantage.includes(word)) add("bonus", -1, typed);
    else if (![...words.filler, ","].includes(word)) throw unreadable(typed);
  }
  return values;
}
