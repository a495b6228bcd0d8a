import type { DialogForm } from "../dialog.ts";
import { at, textAt, wholeAt } from "../message.ts";
import { numberIn, skillPool } from "../pool-dialog.ts";
import { rollerSystem } from "../year-zero-roller.ts";

/** A pushed card stays while 3D dice roll, and for good if its pusher cannot delete it. */
export const forbiddenLands = rollerSystem({
  quantity: "quantity",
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
  // The name of the dialog's own class depends on the system's bundler.
  dialog: {
    hook: "renderFormApplication",
    footer: ".roll-dialog .form-actions",
    read(form) {
      const options = at(form.app, "options");
      // The system gives this limit, as text, to spells and other rolls that are no skill rolls.
      if (at(options, "maxPush") === "0") return null;
      const skill = numberIn(form, "skill") + numberIn(form, "modifier");
      const dice = skillPool(numberIn(form, "base"), skill, gearThrown(form));
      const artifact = artifactDice(form);
      if (!dice || !artifact) return null;
      const pushable =
        at(options, "actorType") !== "monster" || at(options, "unlimitedPush") === true;
      return [{ pool: { game: "forbidden-lands", dice: { ...dice, artifact }, pushable } }];
    },
  },
  places: [["beforebegin", ".fbl-chat-roll .dice-buttons"]],
});

/** Once any box is ticked, the roll's own item and each ticked one count in full. */
function gearThrown(form: DialogForm): number {
  const names = form.values(".option", "name");
  // Boxes of one name are submitted as a list, which the system does not expect.
  if (new Set(names).size < names.length) return NaN;
  const typed = numberIn(form, "gear");
  const ticked = form.values(".option:checked", "name");
  if (ticked.length === 0) return typed;
  let items = Number(at(form.app, "gear", "value") ?? 0);
  for (const name of ticked) {
    // A box is named like "true_Rope_1".
    const [isGear, , bonus] = name.split("_");
    if (isGear === "true") items += Number(bonus);
  }
  return Math.max(typed, items);
}

/** The sizes in a text such as "d8+2d10". */
function artifactDice(form: DialogForm): number[] | null {
  const [text] = form.values("[name=artifact]");
  if (text === undefined) return null;
  const sizes: number[] = [];
  for (const term of text.split(/[+, ]/)) {
    if (term === "" || term === "0") continue;
    const [, number, faces] = /^(\d{0,3})d(8|10|12)$/i.exec(term) ?? [];
    if (!faces) return null;
    sizes.push(...Array<number>(Number(number) || 1).fill(Number(faces)));
  }
  return sizes;
}
