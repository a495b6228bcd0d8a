import { quote, Refusal, type Quote } from "../../../refusal.ts";
import { anyOf, oddsWords } from "../odds-words.ts";
import { PRESET_IDS, PRESETS, type Preset, type PresetId, type PresetValues } from "./presets.ts";

/** The preset whose name the text begins with, and what follows the name. */
export function takePreset(text: string): { id: PresetId; rest: string } | undefined {
  for (const id of PRESET_IDS) {
    const name = new RegExp(`^\\s*${anyOf(oddsWords().preset[id])}`, "iu").exec(text);
    if (name) return { id, rest: text.slice(name[0].length) };
  }
  return undefined;
}

export function presetName(id: PresetId): Quote {
  return quote(`Calculator.Preset.${id}`);
}

export function presetExample(id: PresetId): string {
  return `${oddsWords().preset[id][0] ?? id} ${PRESETS[id].example}`;
}

/** In order: a die, a number that counts no dice, a word, and whatever is left. */
const TOKEN = /1?[dwt](\d+)|([+-]?\s*\d+)(?!\d|[dwt](?!\p{L}))|(>=|\p{L}+\.?)|[^\s,:]+/gu;

/** A number may stand before or after its word, as in "55 bonus 1" and "12 2 boons". */
export function readPresetValues(id: PresetId, text: string): PresetValues {
  const refuse = (code: string, data = {}) =>
    new Refusal(code, { game: presetName(id), example: presetExample(id), ...data });
  const words = oddsWords();
  const unreadable = (text: string) => refuse("presetUnreadable", { text });
  const { takes, dice }: Preset = PRESETS[id];
  const lower = text.toLowerCase().replace(/[−–]/g, "-");
  const tokens = [...(dice ? lower.replace(dice, " ") : lower).matchAll(TOKEN)];
  const values: Partial<Record<keyof PresetValues, number>> = {};
  const numberOf = (token?: RegExpExecArray) =>
    token?.[2] ? Number(token[2].replace(/\s/g, "")) : undefined;
  for (let token; (token = tokens.shift());) {
    const [typed, die] = token;
    const set = (name: keyof PresetValues, value?: number) => {
      if (!takes[name] || value === undefined || (name in values && name !== "bonus"))
        throw unreadable(typed);
      values[name] = (values[name] ?? 0) + value;
    };
    const next = () => (tokens[0]?.[2] ? numberOf(tokens.shift()) : undefined);
    const number = numberOf(token);
    const word = token[3] ?? "";
    if (die) set("die", Number(die));
    else if (number === undefined) {
      if ([...words.target, ...words.against, ">="].includes(word)) set("target", next());
      else if (words.advantage.includes(word)) set("bonus", 1);
      else if (words.disadvantage.includes(word)) set("bonus", -1);
      else if (signOf(word)) {
        const count = next() ?? 1;
        // The 2 of "boon 2 banes" may belong to either word.
        if (count !== 1 && signOf(tokens[0]?.[3]) && !tokens[1]?.[2])
          throw unreadable(`${word} ${count} ${tokens[0]?.[3] ?? ""}`);
        set("bonus", signOf(word) * count);
      } else if (!words.filler.includes(word)) throw unreadable(typed);
    } else if (!("number" in values)) set("number", number);
    else if (/^[+-]/.test(typed)) values.number = (values.number ?? 0) + number;
    else set("bonus", signOf(tokens.shift()?.[3]) * number || undefined);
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

function signOf(word = ""): number {
  return Number(oddsWords().bonus.includes(word)) - Number(oddsWords().penalty.includes(word));
}
