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

/** The text with one value set anew. One that cannot be read stays as it is. */
export function withPresetValue(text: string, name: string, value: number): string {
  const preset = typedPreset(text);
  if (!preset) return text;
  const { id, die, number, target, bonus, label } = Object.assign(preset, {
    [name]: Math.trunc(value),
  });
  const parts = [
    id,
    die && `d${die}`,
    number !== undefined && `${takesModifier(id) && number >= 0 ? "+" : ""}${number}`,
    target !== undefined && `dc ${target}`,
    bonus && `${bonus > 0 ? "bonus" : "penalty"} ${Math.abs(bonus)}`,
    label && `# ${label}`,
  ];
  return parts.filter(Boolean).join(" ");
}

const takesModifier = (id: PresetId) => PRESETS[id].takes.number === MODIFIER;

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

/** In order: a die such as "d8", a number (not the 2 of "2d6"), a word or a comma, anything else. */
const TOKEN = /1?[dwt](\d+)|([+-]?\s*\d+)(?!\d|[dwt](?!\p{L}))|(>=|,|\p{L}+\.?)|[^\s,:]+/gu;

/** Leaves out what adds nothing: the game's own dice, and the word "dice". */
function tokensOf({ takes, dice }: Preset, text: string) {
  const plain = (takes.target ? withComparison(text) : text)
    .toLowerCase()
    .replace(/[−–]/g, "-")
    .replace(pattern`${oddsWords().dice}`, " ")
    .replace(dice, " ");
  return Array.from(plain.matchAll(TOKEN), ([typed, die, amount, word = ""]) => ({
    typed,
    die,
    number: amount ? Number(amount.replace(/\s/g, "")) : undefined,
    isSigned: /^[+-]/.test(typed),
    word,
  }));
}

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
    const afterSkill = !takesModifier(id) && "number" in values;
    if (words.bonus.includes(word) || (afterSkill && words.advantage.includes(word))) return 1;
    if (words.penalty.includes(word) || (afterSkill && words.disadvantage.includes(word))) {
      return -1;
    }
    return 0;
  }

  /** It is the count of the next word, or the preset's first number, or a modifier to that. */
  function readNumber(number: number, isSigned: boolean, typed: string) {
    const [next, second, third] = tokens;
    const isFirst = !("number" in values);
    // In "55 +10 bonus 1" the word has a count of its own. In "+2 boons 1 bane" it has not.
    const hasOwnCount = second?.number !== undefined && !second.isSigned && !signOf(third?.word);
    if (next && signOf(next.word) && !hasOwnCount) {
      // In Pathfinder, "+1 bonus" may add 1 or a die.
      const mayBeModifier = takesModifier(id) && (isSigned || (isFirst && number > 0));
      if (mayBeModifier && preset.takes.bonus) {
        throw refusal(id, "presetCountUnclear", { text: `${typed} ${next.word}` });
      }
      if (isSigned || !isFirst) {
        add("bonus", signOf(tokens.shift()?.word) * Math.abs(number), typed);
        return;
      }
    }
    if (isSigned && values.number !== undefined) values.number += number;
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

  for (let token = tokens.shift(); token; token = tokens.shift()) {
    const { typed, die, number, isSigned, word } = token;
    if (die) add("die", Number(die), typed);
    else if (number !== undefined) readNumber(number, isSigned, typed);
    else if (targetWords.includes(word)) add("target", takeNumber(), typed);
    else if (signOf(word)) readCountedWord(word);
    else if (words.advantage.includes(word)) add("bonus", 1, typed);
    else if (words.disadvantage.includes(word)) add("bonus", -1, typed);
    else if (![...words.filler, ","].includes(word)) throw unreadable(typed);
  }
  return values;
}
