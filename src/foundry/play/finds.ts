import type { Card } from "../../tables/play/card.ts";
import { findsIn, findsOf, textWithLinks, type Find } from "../../tables/play/finds.ts";

/** Of our `card`, or else of Foundry's own for a table. None for any other message, or one that the user may not read. */
export function findsOn(message: ChatMessage, card?: Card): Find[] {
  if (!message.isContentVisible) return [];
  if (card) return findsOf(card);
  // Foundry keeps what it drew only as HTML, with its inline rolls made. The table's description comes before.
  const [results = ""] = /<[ou]l class="table-results[^]*/.exec(message.content) ?? [];
  return findsIn(textWithLinks(results));
}
