import { cardPanel, firstChoices } from "../../ui/pool/card-panel.ts";
import type { Choices } from "../../ui/readout/roll.ts";
import { mount } from "../../ui/screen.ts";
import { readoutStyle } from "../odds/settings.ts";
import { poolOf, pushPool } from "./push.ts";

/** The push that this user has asked for. Foundry replaces its card, which would drop the focus. */
let awaited: { readonly message: ChatMessage; readonly pushes: number } | undefined;

/**
 * What a message's next card starts with. Each card that is on the screen keeps choices of its own,
 * so that Push does what that card shows.
 */
const lastChoices = new WeakMap<ChatMessage, Choices>();

export function decoratePoolCard(message: ChatMessage, element: HTMLElement): void {
  const card = element.querySelector<HTMLElement>(".zo-pool-card");
  const pool = card && poolOf(message);
  if (!pool) return;
  const mayPush = message.isAuthor || game.user.isGM;
  const viewer = { choices: firstChoices(pool, mayPush, lastChoices.get(message)) };
  const panel = cardPanel(viewer, {
    pool: () => pool,
    style: () => readoutStyle(message),
    mayPush: () => mayPush,
    push(choice) {
      awaited = { message, pushes: pool.pushes + 1 };
      return pushPool(message, pool, choice);
    },
  });
  mount(card, { ...panel, afterUpdate: () => lastChoices.set(message, viewer.choices) });
  if (awaited?.message === message && awaited.pushes === pool.pushes) takeFocus(card);
}

function takeFocus(card: HTMLElement): void {
  // The card is not in the page until the next frame.
  requestAnimationFrame(() => {
    awaited = undefined;
    const { activeElement, body } = card.ownerDocument;
    if (activeElement !== body) return;
    card.querySelector<HTMLElement>(".zo-pool-outcome")?.focus({ preventScroll: true });
  });
}
