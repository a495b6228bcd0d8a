import "./globals.js";
import { joined, startListening } from "./core/connection.js";
import { loadLanguage } from "./core/i18n.js";
import { modeKey, modes, openSettingsMenu } from "./core/settings.js";
import { strict } from "./core/strict.js";
import { crowd } from "./other-packages.js";
import { scriptDice } from "./dice/faces.js";
import { classes, store } from "./documents/collection.js";
import { packs } from "./documents/packs.js";
import { ChatLog } from "./screen/chat-log.js";
import { Compendium, RollTableDirectory } from "./screen/directory.js";
import { renderHotbar, renderSceneControls, select, view } from "./screen/board.js";
import { notified } from "./screen/notifications.js";

const query = new URLSearchParams(location.search);
const folder = "/modules/zones-and-odds/";

/** A module's sheets go into the `modules` layer. (#6842) */
async function loadModule({ id, version, styles, esmodules, flags = {} }) {
  // A package keeps its manifest's `flags`. (T: common/packages/base-package.d.mts)
  game.modules.set(id, strict("a module", { id, version, flags, active: true, api: undefined }));
  const style = document.createElement("style");
  style.textContent = styles
    .map(({ src }) => `@import "${folder}${src}" layer(modules);`)
    .join("\n");
  const styled = new Promise((resolve) => (style.onload = style.onerror = resolve));
  document.head.append(style);
  // Foundry and its hosts may add a query to get past the browser's cache.
  for (const path of esmodules) await import(`${folder}${path}?v=1`);
  await styled;
}

function loadDocuments() {
  const collections = {
    users: "User",
    actors: "Actor",
    combats: "Combat",
    folders: "Folder",
    items: "Item",
    journal: "JournalEntry",
    macros: "Macro",
    messages: "ChatMessage",
    scenes: "Scene",
    tables: "RollTable",
  };
  for (const [name, type] of Object.entries(collections)) game[name] = store(type);
  for (const [place, types] of Object.entries(joined.stores)) {
    const pack = place === "world" ? null : place;
    for (const [type, sources] of Object.entries(types)) {
      for (const source of sources)
        store(type, pack).set(source._id, new classes[type](source, { pack }));
    }
  }
  Object.assign(game, { packs, user: game.users.get(joined.userId) });
}

/** What tests do in the page that Foundry has no call for. */
window.standIn = {
  notifications: notified,
  scriptDice,
  select,
  view,
  openSettingsMenu,
  setMode: (mode) =>
    game.settings.set("core", modeKey, modes[["public", "gm", "blind", "self"].indexOf(mode)]),
  openPack: async (id) => void (await new Compendium({ collection: packs.get(id) }).render(true)),
};

document.body.classList.add(`theme-${query.get("theme")}`, `system-${joined.system}`);
const manifest = query.has("off") ? null : await (await fetch(`${folder}module.json`)).json();
const crowded = !query.has("alone");
if (crowded) await crowd();
if (manifest) await loadModule(manifest);

// Nothing is translated during `init`, and the log is drawn before `ready`. (API: hookEvents)
Hooks.callAll("init");
document.documentElement.lang = query.get("lang") ?? "en";
await loadLanguage(document.documentElement.lang, (wanted) =>
  (manifest?.languages ?? [])
    .filter(({ lang }) => lang === wanted)
    .map(({ path }) => folder + path),
);
Hooks.callAll("i18nInit");
loadDocuments();
Hooks.callAll("setup");
Object.assign(ui, { chat: new ChatLog(), tables: new RollTableDirectory() });
await Promise.all([ui.tables.render(), ui.chat.render()]);
renderHotbar();
renderSceneControls();
startListening();
game.ready = true;
Hooks.callAll("ready");
