import { readCheck } from "../../../dice/check.ts";
import type { Condition, DiceTerm } from "../../../dice/formula.ts";
import { parseFormula } from "../../../dice/parse.ts";
import { splitComment, withoutFlavour } from "../../../dice/scanner.ts";
import { Refusal } from "../../../refusal.ts";
import { inWords, say } from "../../words.ts";
import { readBands, type Band } from "./bands.ts";
import { anyOf, oddsWords } from "../odds-words.ts";
import { presetName, readPresetValues, takePreset } from "./preset-text.ts";
import { PRESETS } from "./presets.ts";

/** One roll as a player asks about it. Nothing has been counted yet. */
export interface AskedCheck {
  /** With any leading spaces, so that a refusal's position fits the text as typed. */
  readonly formula: string;
  readonly condition: Condition | null;
  readonly bands: readonly Band[];
  /** The game of a preset. */
  readonly game?: string;
}

const LONGEST_TEXT = 600;

/** Our words stand apart from the formula, or the `dc` of `4dc` would be one. */
export function separateWords(words: readonly string[], after = "[\\s,]"): RegExp {
  return new RegExp(`(?<=${after})${anyOf(words)}`, "giu");
}

/** Reads "3d6 >= 11", "1d20+5 adv dc 15 # a label", "2d6: 6-, 7-9, 10+" and "blades 3". */
export function readCheckText(text: string): AskedCheck {
  if (text.length > LONGEST_TEXT) throw new Refusal("oddsTooLong", { limit: LONGEST_TEXT });
  const [asked] = splitComment(text);
  const preset = takePreset(asked);
  if (preset) {
    const { formula, success, bands } = PRESETS[preset.id].roll(
      readPresetValues(preset.id, preset.rest),
    );
    const named = bands.map((band) => ({
      ...band,
      name: say(`Calculator.Band.${band.name ?? ""}`),
    }));
    return { formula, condition: success, bands: named, game: inWords(presetName(preset.id)) };
  }
  const colon = withoutFlavour(asked).indexOf(":");
  if (colon < 0) return { ...readRollText(asked, true), bands: [] };
  return {
    ...readRollText(asked.slice(0, colon), false),
    bands: readBands(asked.slice(colon + 1)),
  };
}

/**
 * The `>=7` of `2d6r1>=7` is the target if `mayEndInTarget`. Before bands, or in a comparison, it
 * belongs to the reroll.
 */
export function readRollText(
  text: string,
  mayEndInTarget: boolean,
): Pick<AskedCheck, "formula" | "condition"> {
  const words = oddsWords();
  let rest = text;
  /** Blanks each match out, which leaves every position as it was. */
  const take = (pattern: RegExp) =>
    Array.from(withoutFlavour(rest).matchAll(pattern), ({ 0: found, index }) => {
      const from = rest.slice(0, index).replace(/,(?=\s*$)/, " ");
      rest = from + " ".repeat(found.length) + rest.slice(index + found.length);
      return found;
    });
  // These may also come first, or touch their die as in dnd5e's "1d20adv".
  const has = (any: string[]) => take(separateWords(any, "^|[\\s,\\d]")).length > 0;
  const advantage = has(words.advantage);
  const disadvantage = has(words.disadvantage);
  if (advantage || disadvantage) take(separateWords(words.filler));
  // "vs DC 15" has two words for the target, so the first is dropped.
  take(new RegExp(`${anyOf(words.against)}(?=\\s+${anyOf(words.target)})`, "giu"));
  const targetWord = separateWords([...words.target, ...words.against]).exec(withoutFlavour(rest));
  if (targetWord) {
    const { 0: word, index } = targetWord;
    const before = rest.slice(0, index - 1).replace(/,(?=\s*$)/, " ");
    // The space keeps the sign from touching a modifier.
    rest = `${before} ${">=".padEnd(word.length)}${rest.slice(index + word.length)}`;
  }
  const check = readCheck(rest.trimEnd(), mayEndInTarget);
  const { condition } = check;
  const formula = rest.slice(0, rest.indexOf(check.formula) + check.formula.length);
  // Whoever types "+5 dc 15" has a die in mind.
  if (targetWord && check.parsed.terms.length === 0) throw new Refusal("checkWithoutDice");
  if (advantage === disadvantage) return { formula, condition };
  const rollsUnder = condition?.comparison.startsWith("<") === true;
  return { formula: thrownTwice(formula, advantage !== rollsUnder), condition };
}

/** Throws the roll's d20 twice, or else its first die, and keeps the higher or the lower. */
function thrownTwice(formula: string, higher: boolean): string {
  const dice = parseFormula(formula).terms.filter((term): term is DiceTerm => term.kind === "dice");
  const die = dice.find(({ faces }) => faces === 20) ?? dice[0];
  if (die?.count !== 1 || die.modifiers.length > 0 || die.lowestFace !== 1) {
    throw new Refusal("advantageNeedsOneDie");
  }
  const start = die.position - 1;
  const twice = `2d${die.faces}${higher === die.multiplier > 0 ? "kh" : "kl"}1`;
  return formula.slice(0, start) + twice + formula.slice(start + die.text.length);
}
