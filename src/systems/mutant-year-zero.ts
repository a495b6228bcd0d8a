import * as v from "valibot";
import { isKept } from "../year-zero/rolled.ts";
import { count, faceOfD6, oneRoll, parse, textAt } from "./message.ts";
import { d6, type GameSystem } from "./system.ts";

const GAME = "mutant-year-zero";

const thrown = v.object({ class: v.string(), results: v.optional(v.array(v.unknown()), []) });

/** A push rewrites the flags. `rolls` keeps the first throw, so it only vouches for the counts. */
const message = v.object({
  rolls: oneRoll(v.object({ terms: v.array(thrown) })),
  flags: v.object({
    [GAME]: v.looseObject({
      dicePool: v.pipe(
        v.array(v.object({ diceType: v.picklist(["base", "skill", "gear"]), value: faceOfD6 })),
        v.nonEmpty(),
      ),
      skill: v.pipe(v.number(), v.safeInteger()),
      pushCount: count,
      // Armour and Rot have the same flags and a working button.
      rollName: v.pipe(v.string(), v.notValues(["MYZ.ARMOR", "MYZ.ROT"])),
    }),
  }),
});

export const mutantYearZero: GameSystem = {
  game: () => GAME,
  read(data) {
    const found = parse(message, data);
    if (!found) return null;
    const flags = found.flags[GAME];
    const { dicePool, skill, pushCount: pushes } = flags;
    const inPool = (type: string) => dicePool.filter(({ diceType }) => diceType === type).length;
    const inRoll = (name: string) =>
      found.rolls[0].terms.find((term) => term.class === name)?.results.length;
    if (inPool("base") !== inRoll("MYZDieBase") || inPool("gear") !== inRoll("MYZDieGear")) {
      return null;
    }
    if (inPool("skill") !== Math.abs(skill)) return null;

    const dice = dicePool.map(({ diceType, value }) =>
      d6(diceType === "skill" && skill < 0 ? "negative" : diceType, value),
    );
    return {
      // The system sets no limit on pushes.
      roll: { game: GAME, dice, need: 1, pushes, pushable: dice.some((die) => !isKept(GAME, die)) },
      actorUuid: textAt(flags, "actorUuid"),
      sheet: { attribute: textAt(flags, "attributeName") },
    };
  },
};
