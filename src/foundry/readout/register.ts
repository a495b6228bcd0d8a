import { onCardRender } from "../chat.ts";
import { followCard, forgetCard, redrawCards } from "./cards.ts";
import { onReadoutSettings, registerSettings } from "./settings.ts";

export function registerReadouts(): void {
  registerSettings();
  onReadoutSettings(redrawCards);
  onCardRender(followCard);
  Hooks.on("deleteChatMessage", forgetCard);
  // A push changes the actor after its card, and so may a wound or a rest before the choice.
  Hooks.on("updateActor", redrawCards);
  const onEffect = ({ parent }: ActiveEffect) => {
    if (parent instanceof Actor) redrawCards(parent);
  };
  Hooks.on("createActiveEffect", onEffect);
  Hooks.on("deleteActiveEffect", onEffect);
}
