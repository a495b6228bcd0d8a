import { Refusal } from "../refusal.ts";
import { rulesOf, shown } from "../year-zero/games.ts";
import { checkRolledDice, fieldsOf, whole } from "../year-zero/input.ts";
import { pushBar } from "../year-zero/rolled.ts";
import { POOL_LIMITS } from "../year-zero/rules.ts";
import type { GameSystem, Reading, Settings } from "./system.ts";

/** Gives `null` for any message that is not one of its system's skill rolls. */
export type Reader = (messageData: unknown, settings: Settings) => Reading | null | undefined;

/** Another system's reader, whose answers are checked and copied before anything trusts them. */
export function foreignSystem(reader: Reader): GameSystem {
  return {
    read(message, settings) {
      const answer: unknown = reader(message, settings);
      return answer === null || answer === undefined ? null : { roll: checkReading(answer) };
    },
  };
}

function checkReading(answer: unknown): Reading {
  const fields = fieldsOf(answer, "reading");
  const { id: game } = rulesOf(fields.game);
  const dice = checkRolledDice(game, fields.dice);
  if (typeof fields.pushable !== "boolean") {
    throw new Refusal("readerPushable", { value: shown(fields.pushable) });
  }
  return {
    game,
    dice,
    need: whole(fields.need, "need", 1, POOL_LIMITS.need),
    pushes: whole(fields.pushes, "pushes", 0, Number.MAX_SAFE_INTEGER),
    pushable: fields.pushable && pushBar({ game, dice }) !== "panic",
  };
}
