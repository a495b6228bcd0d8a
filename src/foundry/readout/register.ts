import { onCardRender } from "../chat.ts";
import { registerSettings } from "./settings.ts";
import { worldSystem } from "./world-game.ts";

/** Loaded only in a world whose system has a reader. */
let cards: typeof import("./cards.ts") | undefined;
const load = async () => (cards = await import("./cards.ts"));

export function registerReadouts(): void {
  registerSettings();
  // Ahead of the chat log, so that its cards do not grow after they have been laid out.
  if (worldSystem()) void load();
  onCardRender(async (message, html) => {
    if (worldSystem()) (cards ?? (await load())).followCard(message, html);
  });
}
