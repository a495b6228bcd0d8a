import type { GameSystem } from "./system.ts";
import { readRoller, rollerLineage, type Dialect } from "./year-zero-roller.ts";

const dialect: Dialect = {
  game: "vaesen",
  rollClass: "YearZeroRoll",
  code: "vae",
  dice: { SkillDie: ["base", 6] },
};

export const vaesen: GameSystem = {
  game: () => dialect.game,
  // The Push in the sheet's title bar leaves the old card in the log.
  lineage: rollerLineage,
  read(message) {
    const found = readRoller(message, dialect);
    return found && { roll: found.roll };
  },
};
