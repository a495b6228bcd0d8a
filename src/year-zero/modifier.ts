import { rulesOf } from "./games.ts";
import type { Die, GameId, Kind, ModifierRule } from "./rules.ts";

interface Modified {
  readonly dice: readonly Die[];
  /** A desperation roll needs both of its dice. */
  readonly need?: number;
  readonly stressRemoved?: number;
}

/** The pool after a modifier such as +1 or -2, by the game's own rule. */
export function modified(game: GameId, dice: readonly Die[], by: number): Modified {
  return by === 0 ? { dice } : RULES[rulesOf(game).modifier](dice, by);
}

const RULES: Readonly<Record<ModifierRule, (dice: readonly Die[], by: number) => Modified>> = {
  /** One base die is always left. */
  base: (dice, by) => ({ dice: withCount(dice, "base", Math.max(1, count(dice, "base") + by)) }),

  baseOrDesperation(dice, by) {
    const base = count(dice, "base") + by;
    return { dice: withCount(dice, "base", base > 0 ? base : 2), ...(base <= 0 && { need: 2 }) };
  },

  /** Base dice go first, then any stress dice. */
  untilNoDice(dice, by) {
    const base = count(dice, "base") + by;
    const stress = count(dice, "stress");
    if (base >= 0) return { dice: withCount(dice, "base", base) };
    const stressRemoved = Math.min(stress, -base);
    return {
      dice: withCount(withCount(dice, "base", 0), "stress", stress - stressRemoved),
      stressRemoved,
    };
  },

  /** Skill dice below zero are negative dice. */
  skill(dice, by) {
    const skill = count(dice, "skill") - count(dice, "negative") + by;
    return { dice: withCount(withCount(dice, "skill", skill), "negative", -skill) };
  },

  /** The smaller die steps up and the larger down. A second die comes and goes as a d6. */
  steps: (dice, by) =>
    withBaseSizes(dice, (sizes) => {
      for (let step = 0; step < Math.abs(by); step++) {
        if (by > 0) sizes.push(sizes.length < 2 ? 6 : Math.min(12, (sizes.shift() ?? 6) + 2));
        else {
          const lower = (sizes.pop() ?? 6) - 2;
          if (lower >= 6 || sizes.length === 0) sizes.push(Math.max(6, lower));
        }
        sizes.sort((a, b) => a - b);
      }
    }),

  /** Adds a copy of the smaller die, or takes that die away. Several advantages count as one. */
  advantage: (dice, by) =>
    withBaseSizes(dice, (sizes) => {
      if (by > 0 && sizes.length < 3) sizes.unshift(sizes[0] ?? 6);
      if (by < 0 && sizes.length > 1) sizes.shift();
    }),
};

function count(dice: readonly Die[], kind: Kind): number {
  return dice.filter((die) => die.kind === kind).length;
}

function withCount(dice: readonly Die[], kind: Kind, wanted: number): Die[] {
  const others = dice.filter((die) => die.kind !== kind);
  return [...others, ...Array<Die>(Math.max(0, wanted)).fill({ kind, faces: 6 })];
}

/** `change` gets the sizes of the base dice, smallest first. */
function withBaseSizes(dice: readonly Die[], change: (sizes: number[]) => void): Modified {
  const sizes = dice
    .flatMap(({ kind, faces }) => (kind === "base" ? [faces] : []))
    .sort((a, b) => a - b);
  change(sizes);
  const base = sizes.map((faces): Die => ({ kind: "base", faces }));
  return { dice: [...base, ...withCount(dice, "base", 0)] };
}
