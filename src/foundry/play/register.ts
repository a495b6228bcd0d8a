import { ownFlags } from "../../tables/stored.ts";
import { reporting } from "../../ui/host.ts";
import { say } from "../../ui/words.ts";
import { onCardRender } from "../chat.ts";
import { onCommand } from "../commands.ts";
import { addTableMenuEntry } from "../controls.ts";
import { addToHotbar, rollTable } from "./api.ts";
import { stateJob } from "./job.ts";
import { registerLinks } from "./links.ts";

/** Only the ways in are loaded at start-up; the roller and its card come with the first roll. */
export function registerPlay(): void {
  stateJob.register();
  registerLinks();
  onCommand("zone", async (text) => (await import("./typed.ts")).rollTyped(text));
  addTableMenuEntry({
    name: "roll",
    label: () => say("Play.Roll"),
    icon: "fa-solid fa-dice",
    run: rollTable,
  });
  addTableMenuEntry({
    name: "modifier",
    label: () => say("Play.RollWithModifier"),
    icon: "fa-solid fa-plus-minus",
    run: async (table) => (await import("./typed.ts")).rollWithModifier(table),
  });
  addTableMenuEntry({
    name: "hotbar",
    label: () => say("Play.Hotbar"),
    icon: "fa-solid fa-code",
    run: addToHotbar,
  });

  onCardRender(async (message, element) => {
    const { roll, draw } = ownFlags(message.flags);
    if (roll) await (await import("./cards.ts")).addControls(message, element);
    else if (draw) await (await import("./native-draw.ts")).showZone(draw, element);
  });
  Hooks.on("createChatMessage", (message, _options, userId) => {
    const { core } = message.flags as { core?: { RollTable?: unknown } };
    const id = core?.RollTable;
    if (userId !== game.user.id || typeof id !== "string") return;
    reporting(async () => (await import("./native-draw.ts")).recordZone(message, id));
  });
}
