import * as v from "valibot";
import { comparisonChance } from "../../dice/check.ts";
import { distribution } from "../../dice/distribution.ts";
import { at, count, oneRoll, parse, textAt } from "../message.ts";
import type { GameSystem } from "../system.ts";

const ATTRIBUTES = ["str", "con", "agl", "int", "wil", "cha"];
/** Far more boons or banes than any roll has. */
const MOST_DICE = 20;

/** Boons and banes have cancelled out already. Each that is left is one more die. */
const d20 = v.pipe(
  v.object({
    number: v.pipe(count, v.minValue(1), v.maxValue(MOST_DICE)),
    faces: v.literal(20),
    modifiers: v.array(v.picklist(["kl", "kh"])),
  }),
  v.check(({ number, modifiers }) => modifiers.length === (number > 1 ? 1 : 0)),
);

const message = v.object({
  type: v.picklist(["attributeTest", "skillTest", "weaponTest", "spellTest"]),
  system: v.looseObject({
    actorUuid: v.pipe(v.string(), v.nonEmpty()),
    // A magic trick has the type of a test, and no roll.
    autoSuccess: v.literal(false),
    canPush: v.boolean(),
    target: count,
    extraDragons: v.optional(count, 0),
  }),
  rolls: oneRoll(v.object({ terms: v.strictTuple([d20]) })),
});

export const dragonbane: GameSystem = {
  quantity: "quantity",
  readCheck(data) {
    const found = parse(message, data);
    if (!found) return null;
    const { actorUuid, canPush, target, extraDragons } = found.system;
    const [{ number, modifiers }] = found.rolls[0].terms;
    const totals = distribution(`${number}d20${modifiers.join("")}`);
    // Neither a dragon nor a demon overrides the comparison.
    const success = comparisonChance(totals, "<=", target);
    const succeed = { name: "succeed", chance: success };
    const extremes = [
      { name: "dragon", chance: comparisonChance(totals, "<=", 1 + extraDragons) },
      { name: "demon", chance: comparisonChance(totals, ">=", 20) },
    ];
    return {
      totals,
      odds: {
        success,
        succeeding: { comparison: "<=", target },
        results: canPush ? [succeed, ...extremes] : [succeed],
        more: canPush ? [] : extremes,
        pushable: canPush,
        price: "condition",
      },
      actorUuid,
      // The card never prints the target, which is a skill level on the actor's sheet.
      showsTarget: (viewer) => viewer.observedActor(actorUuid) !== null,
      fromActor(actor) {
        const taken = (key: string) => at(actor, "system", "conditions", key, "value") === true;
        return ATTRIBUTES.every(taken) ? { warning: "noCondition" } : {};
      },
    };
  },
  // A push cannot be told from another try at the same test, and either ends the offer. But a GM's
  // secret roll for a character must not tell its player which skill was tested.
  cardKeys(data) {
    const found = parse(message, data);
    if (!found) return null;
    const tested = textAt(found.system, "skillUuid") ?? textAt(found.system, "attribute");
    const test = JSON.stringify([found.system.actorUuid, found.type, tested]);
    const byAuthor = `${test} ${textAt(data, "author") ?? ""}`;
    const secret = at(data, "whisper", "0") !== undefined;
    return { own: [test, byAuthor], replaces: [secret ? byAuthor : test] };
  },
  places: [["beforeend", ".skill-roll"]],
};
