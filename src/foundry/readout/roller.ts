import { withActor } from "../../systems/actors.ts";
import type { Card, Situation } from "../../systems/system.ts";

export function actorOf(message: ChatMessage, { actorUuid }: Card): Actor | null {
  if (!actorUuid) return ChatMessage.getSpeakerActor(message.speaker);
  // An actor in a compendium comes back as an index entry, or not at all.
  const named: unknown = fromUuidSync(actorUuid, { strict: false });
  return named instanceof Actor ? named : null;
}

/** The card's roll with what this user may know of the roller, or `null` to show no odds. */
export function situationOf(card: Card, actor: Actor | null): Situation | null {
  if (!actor) return card.roll;
  return withActor(card, actor, actor.testUserPermission(game.user, "OBSERVER"));
}
