import { at, textAt, wholeAt } from "../message.ts";
import { aboveButtons, rollerSystem } from "../year-zero-roller.ts";

/** These are rolled with base dice too. */
const NOT_TESTS = ["armor", "vehicle-armor", "robot-armor", "death", "bliss"];

export const electricState = rollerSystem({
  game: "electric-state",
  code: "es",
  settings: ["easierHope"],
  dice: { BaseDie: ["base", 6], GearDie: ["gear", 6] },
  readCard(roll, options, _limit, { easierHope }) {
    const type = textAt(options, "type");
    const owner = textAt(options, "owner");
    if (!type || NOT_TESTS.includes(type)) return null;
    return {
      roll: { ...roll, firstOnesFree: easierHope === true },
      // A pushed card's speaker is whoever clicked.
      actorUuid: owner && `Actor.${owner}`,
      fromActor(actor, viewer) {
        const driver = textAt(actor, "system", "passengers", "driverId");
        const payer = driver ? viewer.observedActor(`Actor.${driver}`) : actor;
        return {
          remaining: wholeAt(payer, "system", "hope", "value"),
          depleted: "hopeless",
          neurocaster: neurocasterLeft(actor, options),
        };
      },
    };
  },
  deletesPushedCards: true,
  // A hit's damage button has a `.dice-buttons` of its own, further in.
  places: aboveButtons(".electric-state.chat-card", ".card-content > .dice-buttons"),
});

/** Gear ones lower the attribute of the neurocaster that was used. */
function neurocasterLeft(actor: unknown, options: Record<string, unknown>): number | undefined {
  const attribute = textAt(options, "castAttribute");
  const items = attribute && at(actor, "items", "contents");
  const used: unknown = options.gearId;
  if (!attribute || !Array.isArray(items) || !Array.isArray(used)) return undefined;
  const neurocaster: unknown = items.find(
    (item) => at(item, "type") === "neurocaster" && used.includes(at(item, "id")),
  );
  return wholeAt(neurocaster, "system", attribute, "value");
}
