import { textAt, wholeAt } from "../message.ts";
import { aboveButtons, rollerSystem } from "../year-zero-roller.ts";

export const t2k4e = rollerSystem({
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
  deletesPushedCards: true,
  places: aboveButtons(".t2k4e.chat-card", ".dice-buttons"),
});
