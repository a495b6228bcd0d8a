import type { GameSystem } from "./system.ts";
import { readRoller, type Dialect } from "./year-zero-roller.ts";

const dialect: Dialect = {
  game: "vaesen",
  rollClass: "YearZeroRoll",
  code: "vae",
  dice: { SkillDie: ["base", 6] },
};

export const vaesen: GameSystem = {
  game: () => dialect.game,
  read(message) {
    const found = readRoller(message, dialect);
    return found && { roll: found.roll };
  },
};
