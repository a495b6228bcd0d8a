import { at, textAt, wholeAt } from "../message.ts";
import { rollerSystem } from "../year-zero-roller.ts";

/** A pushed card stays while 3D dice roll, and for good if its pusher cannot delete it. */
export const forbiddenLands = rollerSystem({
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
  readCard(roll, options, limit) {
    // Spells, armour, consumables, Pride and Reputation have this limit of pushes, and are no skill
    // rolls. A monster's attack has it too, but is one.
    if ([limit, options.maxPush].includes("0") && options.isMonsterAttack !== true) return null;
    if (options.type === "spell" || options.type === "consumable") return null;
    const attribute = textAt(options, "attribute") ?? "";
    return {
      roll,
      fromActor: (actor) => ({
        remaining: wholeAt(actor, "system", "attribute", attribute, "value"),
        earns: at(actor, "type") === "character" ? undefined : "nothing",
      }),
    };
  },
  places: [["beforebegin", ".fbl-chat-roll .dice-buttons"]],
});
