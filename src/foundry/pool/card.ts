import { cached } from "../../tables/cached.ts";
import { cardPanel } from "../../ui/pool/card-panel.ts";
import type { ViewerState } from "../../ui/readout/panel.ts";
import { mount } from "../../ui/screen.ts";
import { readoutStyle } from "../readout/settings.ts";
import { poolOf, pushPool } from "./push.ts";

/** The push that this user has asked for. Its card is replaced, which would drop the focus. */
let followed: { readonly message: ChatMessage; readonly pushes: number } | undefined;

const viewerStates = new WeakMap<ChatMessage, ViewerState>();

export function decoratePoolCard(message: ChatMessage, element: HTMLElement): void {
  const card = element.querySelector<HTMLElement>(".zo-pool-card");
  const pool = card && poolOf(message);
  if (!pool) return;
  const viewer = cached(viewerStates, message, () => ({ choices: {} }));
  const panel = cardPanel(viewer, {
    pool: () => pool,
    style: () => readoutStyle(message),
    mayPush: () => message.isAuthor || game.user.isGM,
    push(choice) {
      followed = { message, pushes: pool.pushes + 1 };
      return pushPool(message, pool, choice);
    },
  });
  mount(card, panel);
  if (followed?.message === message && followed.pushes === pool.pushes) takeFocus(card);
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
