import type { Viewer } from "../../systems/viewer.ts";
import { documentOrEntry } from "../uuid.ts";

/** This user, looking at a message or a dialog. `asked` gains the UUID of each actor that is looked up. */
export function viewerOf(message?: ChatMessage, asked?: Set<string | null>): Viewer {
  const actor = (uuid?: string) => {
    const found: unknown = uuid
      ? documentOrEntry(uuid)
      : message && ChatMessage.getSpeakerActor(message.speaker);
    // An actor in a compendium comes back as an index entry, or not at all.
    if (!(found instanceof Actor)) return null;
    asked?.add(found.uuid);
    return found;
  };
  return {
    isGM: game.user.isGM,
    actor,
    observedActor(uuid) {
      const found = actor(uuid);
      return found?.testUserPermission(game.user, "OBSERVER") ? found : null;
    },
    message(id) {
      const other = game.messages.get(id);
      if (!other?.author) return null;
      // From dnd5e 6.0, a card keeps its text in its data.
      const content = other.content + JSON.stringify(other.toObject().system);
      return { content, byViewer: other.isAuthor, byGM: other.author.isGM };
    },
  };
}
