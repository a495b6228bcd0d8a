import { readCheck } from "../../../dice/check.ts";
import type { Condition, Formula } from "../../../dice/formula.ts";
import { splitComment, withoutFlavour } from "../../../dice/scanner.ts";
import { Refusal } from "../../../refusal.ts";
import { oddsWords, pattern } from "../odds-words.ts";
import { readBands, type Band } from "./bands.ts";
import { readPreset } from "./preset-text.ts";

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
export function separateWords(words: readonly string[]): RegExp {
  return pattern`(?<=[\s,])${words}`;
}

/** Reads "3d6 >= 11", "1d20+5 adv dc 15 # a label", "2d6: 6-, 7-9, 10+" and "blades 3". */
export function readCheckText(text: string): AskedCheck {
  if (text.length > LONGEST_TEXT) throw new Refusal("oddsTooLong", { limit: LONGEST_TEXT });
  const [asked] = splitComment(text);
  const preset = readPreset(asked);
  if (preset) return preset;
  const colon = withoutFlavour(asked).indexOf(":");
  if (colon < 0) return { ...readRollText(asked, true), bands: [] };
  return {
    ...readRollText(asked.slice(0, colon)),
    bands: readBands(asked.slice(colon + 1)),
  };
}

/**
 * The `>=7` of `2d6r1>=7` is the target if `mayEndInTarget`. Before bands, or in a comparison, it
 * belongs to the reroll.
 */
export function readRollText(text: string, mayEndInTarget = false) {
  const words = oddsWords();
  let rest = text;
  /** Overwrites a word and any comma before it, and leaves every position as it was. */
  const overwrite = ({ 0: word, index }: RegExpExecArray, sign = "") => {
    const before = rest.slice(0, index).replace(/,(?=\s*$)/, " ");
    rest = before + sign.padEnd(word.length) + rest.slice(index + word.length);
  };
  const take = (word: RegExp) => {
    const found = [...withoutFlavour(rest).matchAll(word)];
    for (const each of found) overwrite(each);
    return found.length > 0;
  };
  // These may also come first, or touch their die as in dnd5e's "1d20adv".
  const has = (any: string[]) => take(pattern`(?<=^|[\s,\d])${any}`);
  const advantage = has(words.advantage);
  const disadvantage = has(words.disadvantage);
  if (advantage || disadvantage) take(separateWords(words.filler));
  // "vs DC 15" has two words for the target, so the first is dropped.
  take(pattern`${words.against}(?=\s+${words.target})`);
  // The space before the sign keeps it from touching a modifier.
  const targetWord = pattern`[\s,]${[...words.target, ...words.against]}`.exec(
    withoutFlavour(rest),
  );
  if (targetWord) overwrite(targetWord, " >=");
  const { formula: bare, condition, parsed } = readCheck(rest.trimEnd(), mayEndInTarget);
  const formula = rest.slice(0, rest.indexOf(bare) + bare.length);
  // Whoever types "+5 dc 15" has a die in mind.
  if (targetWord && parsed.terms.length === 0) throw new Refusal("checkWithoutDice");
  if (advantage === disadvantage) return { formula, condition };
  const rollsUnder = condition?.comparison.startsWith("<") === true;
  return { formula: thrownTwice(formula, parsed, advantage !== rollsUnder), condition };
}

/** Throws the roll's d20 twice, or else its first die, and keeps the higher or the lower. */
function thrownTwice(formula: string, { terms }: Formula, higher: boolean): string {
  const dice = terms.filter((term) => term.kind === "dice");
  const die = dice.find(({ faces }) => faces === 20) ?? dice[0];
  if (die?.count !== 1 || die.modifiers.length > 0 || die.lowestFace !== 1) {
    throw new Refusal("advantageNeedsOneDie");
  }
  const start = die.position - 1;
  const isAdded = die.multiplier > 0;
  const twice = `2d${die.faces}${higher === isAdded ? "kh" : "kl"}1`;
  return formula.slice(0, start) + twice + formula.slice(start + die.text.length);
}
