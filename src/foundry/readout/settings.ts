import { MODULE_ID } from "../../tables/native/flags.ts";

declare global {
  interface SettingConfig {
    "zones-and-odds.readoutAudience": string;
    "zones-and-odds.readoutWording": string;
    "zones-and-odds.showReadout": boolean;
  }
}

/** `onChange` is called whenever `readoutStyle` may have a new answer. */
export function registerSettings(onChange: () => void): void {
  const setting = (key: string) => ({
    name: `ZONES_AND_ODDS.Readout.Settings.${key}.Name`,
    hint: `ZONES_AND_ODDS.Readout.Settings.${key}.Hint`,
    config: true,
    onChange,
  });
  const choice = (key: string, ...values: [string, ...string[]]) => ({
    ...setting(key),
    scope: "world" as const,
    type: String,
    choices: Object.fromEntries(
      values.map((value) => [value, `ZONES_AND_ODDS.Readout.Settings.${key}.${value}`]),
    ),
    default: values[0],
  });
  const audience = choice("Audience", "everyone", "roller", "gm", "off");
  game.settings.register(MODULE_ID, "readoutAudience", audience);
  game.settings.register(MODULE_ID, "readoutWording", choice("Wording", "exact", "words"));
  game.settings.register(MODULE_ID, "showReadout", {
    ...setting("Show"),
    scope: "user",
    type: Boolean,
    default: true,
  });
}

/** How this user is shown the odds on a message's card, or `null` if they are not. */
export function readoutStyle(message: ChatMessage): { words: boolean } | null {
  if (!message.isContentVisible || !game.settings.get(MODULE_ID, "showReadout")) return null;
  // Core hides a blind roll only if it is whispered too, but Coriolis hides any from players.
  if (message.blind && !game.user.isGM) return null;
  if (!inAudience(message)) return null;
  return { words: game.settings.get(MODULE_ID, "readoutWording") === "words" };
}

function inAudience(message: ChatMessage): boolean {
  const audience = game.settings.get(MODULE_ID, "readoutAudience");
  if (audience === "roller") return game.user.isGM || message.isAuthor;
  return audience === "everyone" || (audience === "gm" && game.user.isGM);
}
