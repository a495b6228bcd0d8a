import * as v from "valibot";
import type { GameSystem } from "./system.ts";
import { readRoller, type Dialect } from "./year-zero-roller.ts";

const dialect: Dialect = {
  game: "blade-runner",
  rollClass: "YearZeroRoll",
  code: "br",
  dice: {
    D6BladeRunnerDie: ["base", 6],
    D8BladeRunnerDie: ["base", 8],
    D10BladeRunnerDie: ["base", 10],
    D12BladeRunnerDie: ["base", 12],
  },
};

const attributeKey = v.nullable(v.picklist(["str", "agi", "int", "emp", "mvr"]));

export const bladeRunner: GameSystem = {
  game: () => dialect.game,
  read(message) {
    const found = readRoller(message, dialect);
    const attribute = found?.options.attributeKey;
    if (!found || !v.is(attributeKey, attribute)) return null;
    // Armour and the test for lost Resolve have neither an attribute nor a push.
    if (attribute === null && found.limit === 0) return null;
    return {
      roll: { ...found.roll, chargedAgain: true },
      sheet: { attribute: attribute ?? undefined },
    };
  },
};
