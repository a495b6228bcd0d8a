import { Refusal } from "../../refusal.ts";
import { onCardRender } from "../chat.ts";
import { onCommand } from "../commands.ts";
import { openCalculator } from "../odds/calculator.ts";
import { withExample } from "../odds/example.ts";
import { hasOwnRoller } from "../readout/world-game.ts";
import { rollTyped } from "./roll.ts";
import { decoratePoolCard } from "./card.ts";

export function registerPools(): void {
  onCommand("pool", (text) => {
    // Our card changes no character sheet, so it would be the worse of two rollers.
    if (hasOwnRoller()) throw new Refusal("systemRollsPools");
    return text ? withExample("Pool.Example", () => rollTyped(text)) : openCalculator();
  });
  onCardRender(decoratePoolCard);
}
