import { joined, listen, request, v14 } from "./connection.js";
import { Hooks } from "./hooks.js";
import { onlyKnown, strict } from "./strict.js";

const registered = new Map();
const menus = new Map();
const values = joined.settings;
const fields = "name hint scope config type choices range default onChange requiresReload";

function find(namespace, key) {
  const setting = registered.get(`${namespace}.${key}`);
  if (!setting) throw new Error(`"${namespace}.${key}" is not a registered game setting`);
  return setting;
}

const storedAs = ({ id, scope }) => (scope === "user" ? `${joined.userId}:${id}` : id);

/** (T: client/helpers/client-settings) */
export const settings = strict("game.settings", {
  settings: registered,
  register(namespace, key, config) {
    onlyKnown("a setting", config, fields.split(" "));
    const id = `${namespace}.${key}`;
    registered.set(id, { scope: "client", ...config, id, namespace, key });
  },
  registerMenu(namespace, key, config) {
    onlyKnown("a settings menu", config, "name label hint icon type restricted".split(" "));
    menus.set(`${namespace}.${key}`, config);
  },
  get(namespace, key) {
    const setting = find(namespace, key);
    const local = setting.scope === "client" ? JSON.parse(localStorage.getItem(setting.id)) : null;
    return local ?? values[storedAs(setting)] ?? values[setting.id] ?? setting.default;
  },
  async set(namespace, key, value, { document = false } = {}) {
    const setting = find(namespace, key);
    if (setting.scope === "client") {
      localStorage.setItem(setting.id, JSON.stringify(value));
      setting.onChange?.(value);
    } else if (setting.scope === "world" && !game.user.isGM) {
      throw new Error(`User ${game.user.name} lacks permission to update Setting`);
    } else await request("setting", { id: setting.id, stored: storedAs(setting), value });
    const remove = () => request("setting", { stored: storedAs(setting) });
    return document ? strict("a Setting", { delete: remove }) : value;
  },
});

/** Presses a button in the settings, which makes its application with no options. */
export function openSettingsMenu(id) {
  const { type: Menu, restricted } = menus.get(id);
  if (restricted && !game.user.isGM) throw new Error(`Only a GM sees the menu ${id}.`);
  void new Menu().render(true);
}

listen("setting", ({ id, stored, value }) => {
  const hook = stored in values ? "updateSetting" : "createSetting";
  values[stored] = value;
  const setting = registered.get(id);
  if (setting && storedAs(setting) === stored) setting.onChange?.(value);
  // World and user settings are documents. (T: client/documents/setting)
  if (id) Hooks.callAll(hook, strict("a Setting", { key: id }));
});

/** Public, private, blind and self, in each version's words. (T: client/config) */
export const modes = v14
  ? ["public", "gm", "blind", "self", "ic"]
  : ["publicroll", "gmroll", "blindroll", "selfroll"];
export const modeKey = v14 ? "messageMode" : "rollMode";
settings.register("core", modeKey, { default: modes[0] });

// A test's settings for a game system stand for that system having registered them.
for (const id of Object.keys(values)) {
  const [, namespace, key] = /^([^.:]+)\.(.+)$/.exec(id) ?? [];
  if (namespace && namespace !== "core" && namespace !== "zones-and-odds") {
    settings.register(namespace, key, { scope: "world" });
  }
}
