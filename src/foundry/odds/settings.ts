import { MODULE_ID } from "../../tables/native/flags.ts";
import { GAME_IDS, isGameId } from "../../year-zero/games.ts";
import type { GameId } from "../../year-zero/rules.ts";
import { worldGame } from "../readout/world-game.ts";

declare global {
  interface SettingConfig {
    "zones-and-odds.game": string;
    "zones-and-odds.readoutAudience": string;
    "zones-and-odds.readoutWording": string;
    "zones-and-odds.showReadout": boolean;
    "zones-and-odds.plainRolls": boolean;
  }
}

/** `onChange` is called whenever `readoutStyle` may have a new answer. */
export function registerSettings(onChange: () => void): void {
  const setting = (key: string) => ({
    name: `ZONES_AND_ODDS.Settings.${key}.Name`,
    hint: `ZONES_AND_ODDS.Settings.${key}.Hint`,
    scope: "world" as const,
    config: true,
    onChange,
  });
  const choice = (key: string, ...values: [string, ...string[]]) => ({
    ...setting(key),
    type: String,
    choices: Object.fromEntries(
      values.map((value) => [value, `ZONES_AND_ODDS.Settings.${key}.${value}`]),
    ),
    default: values[0],
  });
  const gameChoice = choice("Game", "none");
  for (const id of GAME_IDS) gameChoice.choices[id] = `ZONES_AND_ODDS.Game.${id}`;
  game.settings.register(MODULE_ID, "game", gameChoice);
  const audience = choice("Audience", "everyone", "roller", "gm", "off");
  game.settings.register(MODULE_ID, "readoutAudience", audience);
  game.settings.register(MODULE_ID, "readoutWording", choice("Wording", "exact", "words"));
  game.settings.register(MODULE_ID, "showReadout", {
    ...setting("Show"),
    scope: "user",
    type: Boolean,
    default: true,
  });
  game.settings.register(MODULE_ID, "plainRolls", {
    ...setting("PlainRolls"),
    type: Boolean,
    default: false,
  });
}

/** The game of a pool that names none: the system's own, or else the one in the settings. */
export function defaultGame(): GameId | null {
  const chosen = game.settings.get(MODULE_ID, "game");
  return worldGame() ?? (isGameId(chosen) ? chosen : null);
}

/** How this user is shown the odds on a message's card or else in their own dialog, if they are. */
export function readoutStyle(message?: ChatMessage): { words: boolean } | null {
  const { isGM } = game.user;
  const { isContentVisible = true, blind = false, isAuthor = true } = message ?? {};
  if (!isContentVisible || !game.settings.get(MODULE_ID, "showReadout")) return null;
  // Core hides a blind roll only if it is whispered too, but Coriolis hides any from players.
  if (blind && !isGM) return null;
  const isAmong: Record<string, boolean> = { everyone: true, roller: isGM || isAuthor, gm: isGM };
  if (!isAmong[game.settings.get(MODULE_ID, "readoutAudience")]) return null;
  return { words: game.settings.get(MODULE_ID, "readoutWording") === "words" };
}
