import { Refusal } from "../../refusal.ts";
import { ownFlags } from "../../tables/stored.ts";
import { onCardRender } from "../chat.ts";
import { onCommand } from "../commands.ts";
import { openCalculator } from "../odds/api.ts";
import { hasOwnRoller } from "../readout/world-game.ts";

export function registerPools(): void {
  onCommand("pool", async (text) => {
    // Our card changes no character sheet, so it would be the worse of two rollers.
    if (hasOwnRoller()) throw new Refusal("systemRollsPools");
    if (!text) return openCalculator();
    return (await import("./roll.ts")).rollTyped(text);
  });
  onCardRender(async (message, element) => {
    if (ownFlags(message.flags).pool === undefined) return;
    const { decoratePoolCard } = await import("./card.ts");
    await decoratePoolCard(message, element);
  });
}
