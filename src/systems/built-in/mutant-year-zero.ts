import * as v from "valibot";
import { isKept } from "../../year-zero/rolled.ts";
import { at, count, faceOfD6, integer, oneRoll, parse, textAt, wholeAt } from "../message.ts";
import { numberIn, skillPool } from "../pool-dialog.ts";
import { d6, type DetailedRoll, type GameSystem } from "../system.ts";

const GAME = "mutant-year-zero";

const thrown = v.object({ class: v.string(), results: v.optional(v.array(v.unknown()), []) });

/** Armour and Rot have the same dialog, the same flags and a working button. */
const rollName = v.pipe(v.string(), v.notValues(["MYZ.ARMOR", "MYZ.ROT"]));

/** A push rewrites the flags. `rolls` keeps the first throw, and only confirms the dice counts. */
const message = v.object({
  rolls: oneRoll(v.object({ terms: v.array(thrown) })),
  flags: v.object({
    [GAME]: v.looseObject({
      dicePool: v.pipe(
        v.array(v.object({ diceType: v.picklist(["base", "skill", "gear"]), value: faceOfD6 })),
        v.nonEmpty(),
      ),
      skill: integer,
      pushCount: count,
      rollName,
    }),
  }),
});

export const mutantYearZero: GameSystem = {
  quantity: "quantity",
  game: () => GAME,
  readRoll(data) {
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
    // The system sets no limit on pushes.
    const pushable = dice.some((die) => !isKept(GAME, die));
    const roll = { game: GAME, dice, need: 1, pushes, pushable } as const;
    const attribute = textAt(flags, "attributeName") ?? "";
    return {
      roll,
      actorUuid: textAt(flags, "actorUuid"),
      fromActor: (actor) => ({
        remaining: wholeAt(actor, "system", "attributes", attribute, "value"),
        earns: earnings(actor),
        ...(ofHouse(actor, attribute) && withOnesFreed(roll)),
      }),
      needsActor: (actor) => ofHouse(actor, attribute),
    };
  },
  dialog: {
    hook: "renderRollDialogV2",
    footer: ".form-footer",
    read(form) {
      const { app } = form;
      const dice = skillPool(
        numberIn(form, "base"),
        numberIn(form, "skill"),
        numberIn(form, "gear"),
      );
      if (!dice || !v.is(rollName, at(app, "rollName"))) return null;
      const pushable = !ofHouse(at(app, "actor"), at(app, "attributeName"));
      return [{ pool: { game: GAME, dice, pushable } }];
    },
  },
  places: [
    ["afterend", ".myz.chat-item .push-bullet-container"],
    ["beforeend", ".myz.chat-item > .border"],
  ],
};

function ofHouse(actor: unknown, attribute: unknown): boolean {
  return at(actor, "type") === "human" && textAt(actor, "system", "houseAttribute") === attribute;
}

function earnings(actor: unknown): DetailedRoll["earns"] {
  const types = [at(actor, "type"), at(actor, "system", "creatureType")];
  if (types.includes("animal")) return "feral";
  return types.includes("mutant") ? undefined : "nothing";
}

/** An Elysium character rerolls the base ones of their House's attribute, just like twos. */
function withOnesFreed({ game, dice: showing }: DetailedRoll): Partial<DetailedRoll> {
  const dice = showing.map((die) => (die.kind === "base" && die.face === 1 ? d6("base", 2) : die));
  // If no die is left to throw, `pushes: 0` hides the chance with a push, which ignores this rule.
  return dice.some((die) => !isKept(game, die)) ? { dice, pushable: true } : { pushes: 0 };
}
