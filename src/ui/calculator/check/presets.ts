import type { Condition } from "../../../dice/formula.ts";
import { degreeAgainst } from "../../../systems/built-in/pf2e.ts";
import { range } from "../../../tables/range.ts";
import { say } from "../../words.ts";
import type { Band } from "./bands.ts";
import type { AskedCheck } from "./text.ts";

/** What may follow a preset's name, as in "coc 55 bonus 1" or "savage d8 +2 vs 6". */
export interface PresetValues {
  /** The first number: a modifier, a skill or a number of dice. */
  readonly number: number;
  /** Faces of the die. */
  readonly die: number;
  readonly target: number;
  /** Bonus dice less penalty dice. Advantage is one bonus die. */
  readonly bonus: number;
}

/** A game's roll, as a formula and its bands. */
export interface Preset {
  /** What follows the name in an example. */
  readonly example: string;
  /** The game's own dice, which may be typed and add nothing: the "2d6" of "pbta 2d6+1". */
  readonly dice: RegExp;
  /** For each value that it takes: the least, the most, and what it is if left out. */
  readonly takes: Readonly<Partial<Record<keyof PresetValues, readonly [number, number, number?]>>>;
  /** What the game calls its extra dice, better and worse, if it counts them. Otherwise "adv" and "dis". */
  readonly counted?: readonly [string, string];
  readonly roll: (values: PresetValues) => AskedCheck;
}

export const MODIFIER = [-100, 100, 0] as const;
const D20 = /^\s*1?[dwt]20\b/;

const plus = (modifier: number) => (modifier === 0 ? "" : `${modifier < 0 ? "" : "+"}${modifier}`);
const atLeast = (target: number): Condition => ({ comparison: ">=", target });
const atMost = (target: number): Condition => ({ comparison: "<=", target });

/** Throws one more die for each bonus or penalty, and keeps the `kept` highest or lowest. */
function withExtra(kept: number, faces: number, bonus: number): string {
  return `${kept + Math.abs(bonus)}d${faces}${bonus === 0 ? "" : `${bonus > 0 ? "kh" : "kl"}${kept}`}`;
}

/**
 * Neighbouring bands from the lowest up: the first total of each, by its key under
 * `Calculator.Band`. One may turn out empty.
 */
function rising(starts: Readonly<Record<string, number>>): Band[] {
  const lows = [...Object.values(starts), Infinity];
  const lowAt = (at: number) => Math.max(...lows.slice(0, at + 1));
  return Object.keys(starts).map((key, at) => band(key, lowAt(at), lowAt(at + 1) - 1));
}

function band(key: string, low: number, high: number, formula?: string): Band {
  return { name: say(`Calculator.Band.${key}`), low, high, formula };
}

export const PRESETS = {
  pbta: {
    example: "+1",
    dice: /^\s*2[dwt]6\b/,
    takes: { number: MODIFIER, bonus: [-1, 1, 0] },
    roll: ({ number, bonus }) => ({
      formula: withExtra(2, 6, bonus) + plus(number),
      condition: atLeast(7),
      bands: rising({ miss: -Infinity, weakHit: 7, strongHit: 10 }),
    }),
  },
  blades: {
    example: "3",
    dice: /(?<=\d)[dwt]6?\b/g,
    takes: { number: [-20, 20] },
    roll({ number: dice }) {
      const sixes = `${dice}d6cs=6`;
      // With no dice the lower of two counts, and two sixes are no critical.
      const best =
        dice < 1
          ? [band("fullSuccess", 6, 6)]
          : [band("fullSuccess", 1, 1, sixes), band("criticalSuccess", 2, Infinity, sixes)];
      return {
        formula: dice < 1 ? "2d6kl1" : `${dice}d6kh1`,
        condition: atLeast(4),
        bands: [band("badOutcome", 1, 3), band("partialSuccess", 4, 5), ...best],
      };
    },
  },
  savage: {
    example: "d8",
    dice: /!/g,
    takes: { die: [4, 12], number: MODIFIER, target: [1, 100, 4] },
    roll: ({ die, number, target }) => ({
      formula: `{1d${die}x, 1d6x}kh${number === 0 ? "" : 1}${plus(number)}`,
      // The least total is two ones, which fail whatever is added.
      condition: atLeast(Math.max(target, number + 2)),
      bands: rising({
        criticalFailure: number + 1,
        failure: number + 2,
        success: target,
        raise: target + 4,
        raises: target + 8,
      }),
    }),
  },
  coc: {
    example: "55",
    dice: /^\s*1?[dwt](?:100\b|%)|(?<=\d)\s*%/g,
    takes: { number: [1, 500], bonus: [-2, 2, 0] },
    counted: ["bonus", "penalty"],
    roll({ number: skill, bonus }) {
      const fumble = skill < 50 ? 96 : 100;
      const past = (total: number) => Math.min(fumble, Math.floor(total) + 1);
      return {
        // The extra dice are tens that share one units die. Reading a 0 there as 10 makes 00 a 100.
        formula: bonus === 0 ? "1d100" : `${withExtra(1, 10, -bonus)}*10+1d10-10`,
        condition: atMost(past(skill) - 1),
        bands: rising({
          criticalSuccess: 1,
          extremeSuccess: 2,
          hardSuccess: past(skill / 5),
          regularSuccess: past(skill / 2),
          failure: past(skill),
          fumble,
        }),
      };
    },
  },
  pathfinder: {
    example: "+7 dc 18",
    dice: D20,
    takes: { number: MODIFIER, target: [0, 200], bonus: [-1, 1, 0] },
    roll({ number, target, bonus }) {
      const degreeOf = degreeAgainst(target, {});
      const from = (degree: number) =>
        number + 1 + range(1, 20).filter((face) => degreeOf(face, face + number) < degree).length;
      return {
        formula: withExtra(1, 20, bonus) + plus(number),
        condition: atLeast(from(2)),
        bands: rising({
          criticalFailure: number + 1,
          failure: from(1),
          success: from(2),
          criticalSuccess: from(3),
        }),
      };
    },
  },
  dragonbane: {
    example: "12",
    dice: D20,
    takes: { number: [1, 19], bonus: [-10, 10, 0] },
    counted: ["boons", "banes"],
    roll: ({ number: skill, bonus }) => ({
      formula: withExtra(1, 20, -bonus),
      condition: atMost(skill),
      bands: rising({ dragon: 1, success: 2, failure: skill + 1, demon: 20 }),
    }),
  },
} as const satisfies Record<string, Preset>;

export type PresetId = keyof typeof PRESETS;
export const PRESET_IDS = Object.keys(PRESETS) as PresetId[];
