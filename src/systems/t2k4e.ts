import type { GameSystem } from "./system.ts";
import { readRoller, type Dialect } from "./year-zero-roller.ts";

const dialect: Dialect = {
  game: "twilight-2000",
  rollClass: "YearZeroRoll",
  code: "t2k",
  dice: {
    D6TwilightDie: ["base", 6],
    D8TwilightDie: ["base", 8],
    D10TwilightDie: ["base", 10],
    D12TwilightDie: ["base", 12],
    AmmoDie: ["ammo", 6],
    LocationDie: null,
  },
};

export const t2k4e: GameSystem = {
  game: () => dialect.game,
  places: [
    ["beforebegin", ".t2k4e.chat-card .dice-buttons"],
    ["beforeend", ".t2k4e.chat-card .card-content"],
  ],
  read(message) {
    const found = readRoller(message, dialect);
    if (!found) return null;
    const { roll, options } = found;
    // Every roll in such a world has these classes. Only a task check has a name and a limit.
    if (typeof options.name !== "string" || typeof options.maxPush !== "number") return null;
    return roll.dice.some(({ kind }) => kind === "base") ? { roll } : null;
  },
};
