import { ownFlags } from "../../tables/native/flags.ts";
import { say } from "../../ui/words.ts";
import { onCardRender } from "../chat.ts";
import { onCommand } from "../commands.ts";
import { addTableHeaderControl, addTableMenuEntry, type TableControl } from "../controls.ts";
import { registerJobs } from "../queries.ts";
import { hasDesign } from "../tables/family.ts";
import { askPlayers, showAsk } from "./ask.ts";
import { rollTable } from "./roller.ts";
import { forgetNames } from "./directory.ts";
import { registerSwitches } from "./host.ts";
import { followPutBack } from "./restock.ts";
import { registerLinks } from "./links.ts";
import { rollTyped, rollWithModifier } from "./typed.ts";
import { postControls, showCard, watchCards } from "./cards.ts";
import { addToHotbar } from "./hotbar.ts";
import { keepPrivate, showNative } from "./native-card.ts";
import { extendTables } from "./table-class.ts";

export function registerPlay(): void {
  extendTables();
  registerJobs();
  registerSwitches();
  registerLinks();
  watchCards();
  onCommand("zone", rollTyped);
  const roll = {
    name: "roll",
    label: () => say("Play.Roll"),
    icon: "fa-solid fa-dice",
    run: rollTable,
  };
  const modifier = {
    name: "modifier",
    label: () => say("Play.RollWithModifier"),
    icon: "fa-solid fa-plus-minus",
    run: rollWithModifier,
  };
  const controls: TableControl = {
    name: "controls",
    label: () => say("Play.Controls"),
    icon: "fa-solid fa-sliders",
    visible: (table) => table !== undefined && game.user.isGM && hasDesign(table),
    run: postControls,
  };
  const ask = {
    name: "ask",
    label: () => say("Ask.Menu"),
    icon: "fa-solid fa-hand-point-right",
    visible: () => game.user.isGM,
    run: askPlayers,
  };
  const hotbar = {
    name: "hotbar",
    label: () => say("Play.Hotbar"),
    icon: "fa-solid fa-code",
    run: addToHotbar,
  };
  for (const control of [roll, modifier, ask, controls, hotbar]) addTableMenuEntry(control);
  for (const control of [roll, controls]) addTableHeaderControl(control);

  onCardRender((message, element) =>
    (ownFlags(message.flags).roll ? showCard : showNative)(message, element),
  );
  onCardRender(showAsk);
  Hooks.on("createRollTable", forgetNames);
  Hooks.on("deleteRollTable", forgetNames);
  Hooks.on("updateRollTable", (table, changes) => {
    if ("name" in changes) forgetNames(table);
  });
  Hooks.on("updateTableResult", followPutBack);
  Hooks.on("preCreateChatMessage", keepPrivate);
}
