import * as v from "valibot";
import type { Kind } from "../../year-zero/rules.ts";
import { integer, oneRoll, parse, plainDice, sumOf, textAt, wholeAt } from "../message.ts";
import { d6, type GameSystem } from "../system.ts";

const GAME = "old-west";

/** Under which key the dice showing each face are counted. A 1 that was bought off is blank. */
const COUNTS: readonly (readonly [Kind, face: number, key: string])[] = [
  ["trouble", 6, "troubleSucc"],
  ["trouble", 5, "troubleFive"],
  ["trouble", 4, "troubleFour"],
  ["trouble", 3, "troubleThree"],
  ["trouble", 2, "troubleTwo"],
  ["trouble", 2, "troubleBlank"],
  ["trouble", 1, "trouble"],
  ["base", 6, "normalSucc"],
  ["base", 5, "normalFive"],
  ["base", 4, "normalFour"],
  ["base", 3, "normalThree"],
  ["base", 2, "normalTwo"],
  ["base", 1, "normalOne"],
];

const results = v.looseObject({
  canPush: v.union([v.string(), v.literal(false)]),
  faithpoints: integer,
  totalTrouble: v.union([integer, v.literal("rolledTrouble")]),
});

/** A push rewrites the flags. `rolls` keeps the first throw, and only confirms the dice counts. */
const message = v.object({
  rolls: oneRoll(
    v.object({
      terms: sumOf(v.union([plainDice("totowTroubleDie"), plainDice("totowNormalDie")])),
    }),
  ),
  flags: v.object({
    talesoftheoldwest: v.object({ results: v.tuple([v.unknown(), results]), isType: v.string() }),
  }),
});

export const talesOfTheOldWest: GameSystem = {
  game: () => GAME,
  readRoll(data) {
    const found = parse(message, data);
    if (!found) return null;
    const { isType, results } = found.flags.talesoftheoldwest;
    const table = results[1];
    const [trouble, base, ...others] = found.rolls[0].terms;
    const thrown = { trouble: trouble?.faces.length ?? 0, base: base?.faces.length ?? 0 };
    if (trouble?.class !== "totowTroubleDie" || thrown.trouble === 0 || others.length > 0) {
      return null;
    }

    const counts = COUNTS.map(([kind, face, key]) => ({
      kind,
      face,
      length: wholeAt(table, key) ?? NaN,
    }));
    const counted = (kind: Kind) =>
      counts.reduce((sum, each) => sum + (each.kind === kind ? each.length : 0), 0);
    if (counted("trouble") !== thrown.trouble || counted("base") !== thrown.base) return null;
    if (counts.some(({ length }) => length < 0)) return null;

    const { canPush, faithpoints, totalTrouble } = table;
    const owner = textAt(table, "myActor");
    return {
      roll: {
        game: GAME,
        dice: counts.flatMap(({ kind, face, length }) =>
          Array.from({ length }, () => d6(kind, face)),
        ),
        need: 1,
        pushes: canPush === "pushed" ? 1 : 0,
        // Rolling on a Trouble table ends the chance to push.
        pushable:
          isType === "pc" &&
          canPush === "push" &&
          faithpoints > 0 &&
          totalTrouble !== "rolledTrouble",
      },
      actorUuid: owner && `Actor.${owner}`,
      // The card's own Faith is that of the moment when it was rolled.
      fromActor: (actor) => ({
        faith: wholeAt(actor, "system", "general", "faithpoints", "value"),
      }),
    };
  },
  // Outside the list of buttons, which the system fills as the card is drawn.
  places: [
    ["beforebegin", ".talesoftheoldwest .chat.roll > #buttonlist"],
    ["beforeend", ".talesoftheoldwest .chat.roll"],
  ],
};
