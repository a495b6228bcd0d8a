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

/** In order: a die, a number that counts no dice, a word or a comma, and whatever is left. */
const TOKEN = /1?[dwt](\d+)|([+-]?\s*\d+)(?!\d|[dwt](?!\p{L}))|(>=|,|\p{L}+\.?)|[^\s,:]+/gu;

function tokensOf(text: string) {
  return Array.from(text.matchAll(TOKEN), ([typed, die, amount, word = ""]) => ({
    typed,
    die,
    number: amount ? Number(amount.replace(/\s/g, "")) : undefined,
    isSigned: /^[+-]/.test(typed),
    word,
  }));
}

/** A number may stand before or after its word, as in "55 bonus 1" and "12 2 boons". */
function readValues(id: PresetId, text: string) {
  const unreadable = (text: string) => refusal(id, "presetUnreadable", { text });
  const words = oddsWords();
  const { takes, dice }: Preset = PRESETS[id];
  const lower = (takes.target ? withComparison(text) : text)
    .toLowerCase()
    .replace(/[−–]/g, "-")
    .replace(pattern`${words.dice}`, " ");
  const tokens = tokensOf(lower.replace(dice, " "));
  const nextNumber = () => (tokens[0]?.number === undefined ? undefined : tokens.shift()?.number);
  const values: Partial<Record<keyof PresetValues, number>> = {};
  /** 1 for a word such as "boon", -1 for one such as "bane", and otherwise 0. */
  const signOf = (word = "") => {
    // After a skill, advantages are counted too: a boon is a "fördel" in Swedish.
    const counted = !takesModifier(id) && "number" in values;
    if (words.bonus.includes(word) || (counted && words.advantage.includes(word))) return 1;
    return words.penalty.includes(word) || (counted && words.disadvantage.includes(word)) ? -1 : 0;
  };
  for (let token = tokens.shift(); token; token = tokens.shift()) {
    const { typed, die, number, isSigned, word } = token;
    const set = (name: keyof PresetValues, value?: number) => {
      if (!takes[name] || value === undefined || (name in values && name !== "bonus"))
        throw unreadable(typed);
      values[name] = (values[name] ?? 0) + value;
    };
    const [next, second, third] = tokens;
    if (die) set("die", Number(die));
    else if (number !== undefined) {
      // In "55 +10 bonus 1" the word has a count of its own.
      const hasOwnCount = second?.number !== undefined && !second.isSigned && !signOf(third?.word);
      if (next && signOf(next.word) && (isSigned || "number" in values) && !hasOwnCount) {
        // To a Pathfinder player, "+1 bonus" adds 1.
        if (isSigned && takes.bonus && takesModifier(id))
          throw refusal(id, "presetCountUnclear", { text: `${typed} ${next.word}` });
        set("bonus", signOf(tokens.shift()?.word) * Math.abs(number));
      } else if (isSigned && values.number !== undefined) values.number += number;
      else set("number", number);
    } else if ([...words.target, ...words.against, ">="].includes(word))
      set("target", nextNumber());
    else if (signOf(word)) {
      const count = nextNumber() ?? 1;
      if (count < 0) throw refusal(id, "presetNegativeCount", { text: `${word} ${count}` });
      // The 2 of "boon 2 banes" may belong to either word.
      if (count !== 1 && second && signOf(second.word) && third?.number === undefined)
        throw unreadable(`${word} ${count} ${second.word}`);
      set("bonus", signOf(word) * count);
    } else if (words.advantage.includes(word)) set("bonus", 1);
    else if (words.disadvantage.includes(word)) set("bonus", -1);
    else if (![...words.filler, ","].includes(word)) throw unreadable(typed);
  }
  return values;
}
