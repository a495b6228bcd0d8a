import { mountControls, redrawReadouts, type Memory } from "../../ui/pool/controls.ts";
import type { PushChoice } from "../../ui/pool/rolled-pool.ts";
import { onReadoutSettings } from "../readout/settings.ts";
import { readoutStyle } from "../readout/visibility.ts";
import { mayPush, poolOf, pushPool } from "./push.ts";

/** The push that this user has asked for. Its card is replaced, which would drop the focus. */
let followed: { readonly message: ChatMessage; readonly pushes: number } | undefined;

const memories = new WeakMap<ChatMessage, Memory>();

onReadoutSettings(() => {
  redrawReadouts(document);
});

export async function decoratePoolCard(message: ChatMessage, element: HTMLElement): Promise<void> {
  const pool = poolOf(message);
  const card = element.querySelector<HTMLElement>(".zo-pool-card");
  if (!pool || !card) return;
  const push = (choice: PushChoice) => {
    followed = { message, pushes: pool.pushes + 1 };
    return pushPool(message, pool, choice);
  };
  if (followed?.message === message && followed.pushes === pool.pushes) takeFocus(card);
  const memory = memories.get(message) ?? {};
  memories.set(message, memory);
  await mountControls(card, pool, {
    memory,
    style: () => readoutStyle(message),
    ...(mayPush(message) && { push }),
  });
  if (message === game.messages.contents.at(-1)) keepInView(card);
}

/** The log scrolls to a new card before its controls arrive, which would leave them out of sight. */
function keepInView(card: HTMLElement): void {
  requestAnimationFrame(() => {
    const { top, height } = card.getBoundingClientRect();
    // Whoever has scrolled up to read is left there.
    if (height === 0 || top > window.innerHeight) return;
    // The v13 types lack the log's methods.
    void (ui.chat as unknown as { scrollBottom(): Promise<void> }).scrollBottom();
  });
}

function takeFocus(card: HTMLElement): void {
  // The card is not in the page until the next frame.
  requestAnimationFrame(() => {
    followed = undefined;
    const { activeElement, body } = card.ownerDocument;
    if (activeElement !== body) return;
    card.querySelector<HTMLElement>(".zo-pool-outcome")?.focus({ preventScroll: true });
  });
}
