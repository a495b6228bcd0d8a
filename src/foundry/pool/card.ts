import { mountControls } from "../../ui/pool/controls.ts";
import type { PushChoice } from "../../ui/pool/rolled-pool.ts";
import { readoutStyle } from "../readout/visibility.ts";
import { mayPush, poolOf, pushPool } from "./push.ts";

/** The message that this user is pushing. Its card is replaced, which would drop the focus. */
let followed: ChatMessage | undefined;

export async function decoratePoolCard(message: ChatMessage, element: HTMLElement): Promise<void> {
  const pool = poolOf(message);
  const card = element.querySelector<HTMLElement>(".zo-pool-card");
  if (!pool || !card) return;
  const push = (choice: PushChoice) => {
    followed = message;
    return pushPool(message, pool, choice);
  };
  if (followed === message && pool.pushes > 0) takeFocus(card);
  await mountControls(card, pool, {
    readout: readoutStyle(message),
    ...(mayPush(message) && { push }),
  });
}

function takeFocus(card: HTMLElement): void {
  // The card is not in the page until the next frame.
  requestAnimationFrame(() => {
    const { activeElement, body } = card.ownerDocument;
    if (activeElement !== body) return;
    card.querySelector<HTMLElement>(".zo-pool-outcome")?.focus({ preventScroll: true });
  });
}
