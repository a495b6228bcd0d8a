import { onCardRender } from "../chat.ts";
import { onReadoutSettings, registerSettings } from "./settings.ts";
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
  onReadoutSettings(() => cards?.redrawCards());
  Hooks.on("deleteChatMessage", (message) => cards?.forgetCard(message));
  // A push changes the actor after its card, and so may a wound or a rest before the choice.
  Hooks.on("updateActor", (actor) => cards?.redrawCards(actor));
  const onEffect = ({ parent }: ActiveEffect) => {
    if (parent instanceof Actor) cards?.redrawCards(parent);
  };
  Hooks.on("createActiveEffect", onEffect);
  Hooks.on("deleteActiveEffect", onEffect);
}
