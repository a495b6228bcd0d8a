import { findsOf, type Find } from "../../tables/play/finds.ts";
import { cardIn } from "./record.ts";

/** Of our card or Foundry's own for a table. None for any other message, or one that the user may not read. */
export function findsOn(message: ChatMessage): Find[] {
  const card = message.isContentVisible && cardIn(message);
  return card ? findsOf(card) : [];
}
