import type { GameSystem } from "./system.ts";
import { readRoller, type Dialect } from "./year-zero-roller.ts";

const dialect: Dialect = {
  game: "great-dark",
  rollClass: "YearZeroRoll",
  code: "cgd",
  dice: { BaseDie: ["base", 6], GearDie: ["gear", 6] },
};

export const coriolisTgd: GameSystem = {
  game: () => dialect.game,
  read(message) {
    const found = readRoller(message, dialect);
    // Armour and protection from Blight are rolled with gear dice alone.
    if (!found?.roll.dice.some(({ kind }) => kind === "base")) return null;
    if (found.options.blightLevel) return null;
    return { roll: { ...found.roll, chargedAgain: true }, sheet: {} };
  },
};
