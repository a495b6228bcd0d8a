import { quote, Refusal } from "../../../refusal.ts";
import { say } from "../../words.ts";
import { oddsWords, pattern } from "../odds-words.ts";
import { PRESET_IDS, PRESETS, type Preset, type PresetId, type PresetValues } from "./presets.ts";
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
  return { ...PRESETS[id].roll(readValues(id, rest)), game: say(`Calculator.Preset.${id}`) };
}

export function presetExample(id: PresetId): string {
  return `${oddsWords().preset[id][0] ?? id} ${PRESETS[id].example}`;
}

/** In order: a die, a number that counts no dice, a word, and whatever is left. */
const TOKEN = /1?[dwt](\d+)|([+-]?\s*\d+)(?!\d|[dwt](?!\p{L}))|(>=|\p{L}+\.?)|[^\s,:]+/gu;

function tokensOf(text: string) {
  return Array.from(text.matchAll(TOKEN), ([typed, die, amount, word = ""]) => ({
    typed,
    die,
    number: amount ? Number(amount.replace(/\s/g, "")) : undefined,
    word,
  }));
}

/** A number may stand before or after its word, as in "55 bonus 1" and "12 2 boons". */
function readValues(id: PresetId, text: string): PresetValues {
  const refuse = (code: string, data = {}) =>
    new Refusal(code, {
      game: quote(`Calculator.Preset.${id}`),
      example: presetExample(id),
      ...data,
    });
  const unreadable = (text: string) => refuse("presetUnreadable", { text });
  const words = oddsWords();
  const { takes, dice }: Preset = PRESETS[id];
  const lower = text.toLowerCase().replace(/[−–]/g, "-");
  const tokens = tokensOf(dice ? lower.replace(dice, " ") : lower);
  const nextNumber = () => (tokens[0]?.number === undefined ? undefined : tokens.shift()?.number);
  const values: Partial<Record<keyof PresetValues, number>> = {};
  for (let token; (token = tokens.shift());) {
    const { typed, die, number, word } = token;
    const set = (name: keyof PresetValues, value?: number) => {
      if (!takes[name] || value === undefined || (name in values && name !== "bonus"))
        throw unreadable(typed);
      values[name] = (values[name] ?? 0) + value;
    };
    if (die) set("die", Number(die));
    else if (number !== undefined) {
      if (values.number === undefined) set("number", number);
      else if (/^[+-]/.test(typed)) values.number += number;
      else set("bonus", signOf(tokens.shift()?.word) * number || undefined);
    } else if ([...words.target, ...words.against, ">="].includes(word))
      set("target", nextNumber());
    else if (words.advantage.includes(word)) set("bonus", 1);
    else if (words.disadvantage.includes(word)) set("bonus", -1);
    else if (signOf(word)) {
      const count = nextNumber() ?? 1;
      const [next, afterNext] = tokens;
      // The 2 of "boon 2 banes" may belong to either word.
      if (count !== 1 && next && signOf(next.word) && afterNext?.number === undefined)
        throw unreadable(`${word} ${count} ${next.word}`);
      set("bonus", signOf(word) * count);
    } else if (!words.filler.includes(word)) throw unreadable(typed);
  }
  const value = (name: keyof PresetValues) => {
    const [min, max, usual] = takes[name] ?? [0, 0, 0];
    const given = values[name] ?? usual;
    if (given === undefined) throw refuse("presetIncomplete");
    if (given < min || given > max) throw refuse("presetOutOfRange", { value: given, min, max });
    return given;
  };
  return {
    number: value("number"),
    die: value("die"),
    target: value("target"),
    bonus: value("bonus"),
  };
}

/** 1 for a word such as "boon", -1 for one such as "bane", and otherwise 0. */
function signOf(word = ""): number {
  return Number(oddsWords().bonus.includes(word)) - Number(oddsWords().penalty.includes(word));
}
