import { POOL_LIMITS } from "../../year-zero/rules.ts";
import { textAt, wholeAt } from "../message.ts";
import { numberIn, stepPool } from "../pool-dialog.ts";
import { aboveButtons, rollerSystem } from "../year-zero-roller.ts";

export const t2k4e = rollerSystem({
  quantity: "qty",
  game: "twilight-2000",
  code: "t2k",
  dice: {
    D6TwilightDie: ["base", 6],
    D8TwilightDie: ["base", 8],
    D10TwilightDie: ["base", 10],
    D12TwilightDie: ["base", 12],
    AmmoDie: ["ammo", 6],
    LocationDie: null,
  },
  readCard(roll, options) {
    // Every roll in such a world has these classes. Only a task check has a name and a limit.
    if (typeof options.name !== "string" || typeof options.maxPush !== "number") return null;
    if (!roll.dice.some(({ kind }) => kind === "base")) return null;
    // The speaker is whichever token was selected, so only the roll can name the roller.
    const actorId = textAt(options, "actorId");
    const tokenKey = textAt(options, "tokenKey");
    if (!actorId) return { roll };
    const token = tokenKey ? `Scene.${tokenKey.replace(".", ".Token.")}.` : "";
    return {
      roll,
      actorUuid: `${token}Actor.${actorId}`,
      fromActor: (actor) => ({
        capacities: {
          damage: wholeAt(actor, "system", "health", "value"),
          stress: wholeAt(actor, "system", "sanity", "value"),
        },
      }),
    };
  },
  dialog: {
    hook: "renderT2KDialog",
    footer: ".dialog-buttons",
    read(form) {
      // The system's other prompts, such as Coolness under fire, have neither formula nor sliders.
      const [formula] = form.values("[name=formula]");
      const sizes = formula
        ? formula.split(" + ").map((term) => Number(/^1d(\d+)$/.exec(term)?.[1]))
        : [numberIn(form, "attribute"), numberIn(form, "skill")].filter((size) => size !== 0);
      const modifier = numberIn(form, "modifier");
      const dice =
        Math.abs(modifier) <= POOL_LIMITS.modifier && stepPool("twilight-2000", sizes, modifier);
      if (!dice) return null;
      const ammo = numberIn(form, "rof") || 0;
      // The system takes a limit of 0 for 1.
      const pushable = numberIn(form, "maxPush") >= 0;
      return [{ pool: { game: "twilight-2000", dice: { ...dice, ammo }, pushable } }];
    },
  },
  deletesPushedCards: true,
  places: aboveButtons(".t2k4e.chat-card", ".dice-buttons"),
});
