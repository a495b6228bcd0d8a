import { MODULE_ID } from "../../tables/stored.ts";
import { onCardRender } from "../chat.ts";

declare global {
  interface SettingConfig {
    "zones-and-odds.plainRolls": boolean;
  }
}

export function registerQuietLine(): void {
  game.settings.register(MODULE_ID, "plainRolls", {
    name: "ZONES_AND_ODDS.Odds.PlainRolls.Name",
    hint: "ZONES_AND_ODDS.Odds.PlainRolls.Hint",
    scope: "world",
    config: true,
    type: Boolean,
    default: false,
  });
  onCardRender(async (message, card) => {
    if (!message.isRoll || !game.settings.get(MODULE_ID, "plainRolls")) return;
    (await import("./quiet-line.ts")).addQuietLine(message, card);
  });
}
