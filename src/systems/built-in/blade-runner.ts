import * as v from "valibot";
import type { PlannedRoll } from "../dialog.ts";
import { at, wholeAt } from "../message.ts";
import { stepPool } from "../pool-dialog.ts";
import type { DetailedRoll } from "../system.ts";
import { aboveButtons, rollerSystem } from "../year-zero-roller.ts";

const attributeKey = v.nullable(v.picklist(["str", "agi", "int", "emp", "mvr"]));
const knownNature = v.picklist(["human", "replicant", "n8", "n9"]);

/** Only the button pressed changes the dice. A ticked modifier just disables the others. */
const BUTTONS = { "#roll": 0, "#advantage": 1, "#disadvantage": -1 };

export const bladeRunner = rollerSystem({
  quantity: "qty",
  game: "blade-runner",
  code: "br",
  dice: {
    D6BladeRunnerDie: ["base", 6],
    D8BladeRunnerDie: ["base", 8],
    D10BladeRunnerDie: ["base", 10],
    D12BladeRunnerDie: ["base", 12],
  },
  readCard(roll, { attributeKey: attribute }, limit) {
    // Armour and the test for lost Resolve have neither an attribute nor a push.
    if (!v.is(attributeKey, attribute) || (attribute === null && limit === 0)) return null;
    return { roll: { ...roll, chargedAgain: true }, fromActor: (it) => drained(it, attribute) };
  },
  dialog: {
    hook: "renderBRRollHandler",
    footer: ".sheet-footer",
    read(form) {
      const { app } = form;
      const pushable =
        Number(at(app, "maxPush")) > 0 || at(app, "options", "unlimitedPush") === true;
      const rolls: PlannedRoll[] = [];
      for (const [button, modifier] of Object.entries(BUTTONS)) {
        const dice = stepPool("blade-runner", at(app, "dice"), modifier);
        if (!dice) return null;
        if (form.values(`${button}:enabled`).length === 0) continue;
        rolls.push({ button, pool: { game: "blade-runner", dice, pushable } });
      }
      return rolls;
    },
  },
  deletesPushedCards: true,
  places: aboveButtons(".yzur.chat-card", ".roll-controls"),
  dark: true,
});

function drained(actor: unknown, attribute: string | null): Partial<DetailedRoll> {
  const nature = at(actor, "system", "nature");
  if (attribute === null || attribute === "mvr" || !v.is(knownNature, nature)) return {};
  const physical = attribute === "str" || attribute === "agi";
  const drains = nature === "human" && physical ? "health" : "resolve";
  return { drains, remaining: wholeAt(actor, "system", drains, "value") };
}
