import { textAt } from "./message.ts";
import type { GameSystem } from "./system.ts";
import { readRoller, type Dialect } from "./year-zero-roller.ts";

const dialect: Dialect = {
  game: "forbidden-lands",
  rollClass: "FBLRoll",
  code: "fbl",
  dice: {
    BaseDie: ["base", 6],
    SkillDie: ["skill", 6],
    GearDie: ["gear", 6],
    NegativeDie: ["negative", 6],
    D8ArtifactDie: ["artifact", 8],
    D10ArtifactDie: ["artifact", 10],
    D12ArtifactDie: ["artifact", 12],
  },
};

export const forbiddenLands: GameSystem = {
  game: () => dialect.game,
  read(message) {
    const found = readRoller(message, dialect);
    if (!found) return null;
    const { roll, limit, options } = found;
    // Spells, armour, consumables, Pride and Reputation share this limit with a monster's attack.
    if ([limit, options.maxPush].includes("0") && options.isMonsterAttack !== true) return null;
    if (options.type === "spell" || options.type === "consumable") return null;
    return { roll, sheet: { attribute: textAt(options, "attribute") } };
  },
};
