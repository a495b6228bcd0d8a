import { readCheck } from "../../../dice/check.ts";
import type { Condition, Formula } from "../../../dice/formula.ts";
import { splitComment, withoutFlavour } from "../../../dice/scanner.ts";
import { Refusal } from "../../../refusal.ts";
import { inEnglish, oddsWords, pattern } from "../odds-words.ts";
import { readBands, withSigns, type Band } from "./bands.ts";
import { overwrite, withComparison, withKeepOrDrop } from "./phrases.ts";
import { readPreset, takePreset } from "./preset-text.ts";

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
/** The "!" of "d8!". Not that of "d8!>5", which in Roll20 explodes on a 5 too, nor that of "!=". */
const EXPLODES = /(?<=[dwt][\d%]\w*)!(?![<>=]\s*\d)/gi;
/**
 * The +2 of "dc 15 +2", and of "dc 15 adv + 2", where the word has left several spaces. "dc 10 + 5"
 * and "dc 10+5" are sums.
 */
const MODIFIER_AFTER_TARGET = /\s[<>=]+\s*\d+\s([+−-]\d+|\s+[+−-]\s*\d+)/;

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
  const [roll, bands] = splitBands(asked);
  return { ...readRollText(roll, bands === undefined), bands: readBands(bands ?? "") };
}

/** The text before the colon of its bands, and after it. The colon of "DC: 15" is not that one. */
function splitBands(text: string): [string, string?] {
  const { target, against, measure } = oddsWords();
  const leads = [target, against, ...Object.values(measure)].flat();
  const colon = withoutFlavour(text).search(pattern`:(?<![\s,]${leads}\s*:|#.*)`);
  return colon < 0 ? [text] : [text.slice(0, colon), text.slice(colon + 1)];
}

/** The check as every language reads it. The names of its bands are the user's own, and stay. */
export function checkInEnglish(text: string): string {
  const [roll, bands] = splitBands(text);
  return bands && !takePreset(text) ? `${inEnglish(roll)}:${withSigns(bands)}` : inEnglish(text);
}

/**
 * The `>=7` of `2d6r1>=7` is the target if `mayEndInTarget`. Before bands, or in a comparison, it
 * belongs to the reroll.
 */
export function readRollText(text: string, mayEndInTarget = false) {
  const words = oddsWords();
  let rest = text;
  const take = (any: string[]) => {
    const before = rest;
    // These may also come first, or touch their die as in dnd5e's "1d20adv".
    rest = overwrite(rest, pattern`(?<=^|[\s,\d])${any}`);
    return rest !== before;
  };
  const advantage = take(words.advantage);
  const disadvantage = take(words.disadvantage);
  rest = withComparison(overwrite(rest, EXPLODES, "x"));
  if (advantage || disadvantage) rest = overwrite(rest, separateWords(words.filler));
  rest = withKeepOrDrop(rest);
  const late = rest !== text && MODIFIER_AFTER_TARGET.exec(rest)?.[1];
  if (late) throw new Refusal("modifierAfterTarget", { text: late.trim() });
  const { formula: bare, condition, parsed } = readCheck(rest.trimEnd(), mayEndInTarget);
  const formula = rest.slice(0, rest.indexOf(bare) + bare.length);
  // Whoever types "+5 dc 15" has a die in mind.
  if (rest !== text && parsed.terms.length === 0) throw new Refusal("checkWithoutDice");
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
