import { hasState } from "../../tables/play/has-state.ts";
import { ownFlags } from "../../tables/stored.ts";
import { reporting } from "../../ui/host.ts";
import { say } from "../../ui/words.ts";
import { onCardRender } from "../chat.ts";
import { onCommand } from "../commands.ts";
import { addTableHeaderControl, addTableMenuEntry, type TableControl } from "../controls.ts";
import { hasDesign } from "../tables/family.ts";
import { rollTable } from "./api.ts";
import { designIn, drawnFrom, keepSecret } from "./drawn-from.ts";
import { stateJob } from "./job.ts";
import { registerLinks } from "./links.ts";

/** Only the ways in are loaded at start-up; the roller and its card come with the first roll. */
export function registerPlay(): void {
  stateJob.register();
  registerLinks();
  onCommand("zone", async (text) => (await import("./typed.ts")).rollTyped(text));
  const plain = {
    name: "roll",
    label: () => say("Play.Roll"),
    icon: "fa-solid fa-dice",
    run: rollTable,
  };
  addTableMenuEntry(plain);
  addTableHeaderControl(plain);
  addTableMenuEntry({
    name: "modifier",
    label: () => say("Play.RollWithModifier"),
    icon: "fa-solid fa-plus-minus",
    run: async (table) => (await import("./typed.ts")).rollWithModifier(table),
  });
  const controls: TableControl = {
    name: "controls",
    label: () => say("Play.Controls"),
    icon: "fa-solid fa-sliders",
    visible(table) {
      const design = table && game.user.isGM && designIn(table);
      return design ? hasState(design) : false;
    },
    run: async (table) => (await import("./cards.ts")).postControls(table),
  };
  addTableMenuEntry(controls);
  addTableHeaderControl(controls);
  addTableMenuEntry({
    name: "hotbar",
    label: () => say("Play.Hotbar"),
    icon: "fa-solid fa-code",
    run: async (table) => (await import("./hotbar.ts")).addToHotbar(table),
  });

  onCardRender(async (message, element) => {
    const { roll, draw } = ownFlags(message.flags);
    if (roll) await (await import("./cards.ts")).addControls(message, element);
    else if (draw) await (await import("./native-draw.ts")).showZone(message, element);
  });
  Hooks.on("preCreateChatMessage", keepSecret);
  Hooks.on("createChatMessage", (message, _options, userId) => {
    if (userId !== game.user.id || !drawnFrom(message).some(hasDesign)) return;
    reporting(async () => (await import("./native-draw.ts")).recordZone(message));
  });
}
