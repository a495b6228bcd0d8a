import { joined, listen, request } from "../core/connection.js";
import { Hooks } from "../core/hooks.js";
import { strict, unmodelled } from "../core/strict.js";
import { store } from "./collection.js";
import { Document, levels } from "./document.js";

let active = joined.active;

export const roles = { NONE: 0, PLAYER: 1, TRUSTED: 2, ASSISTANT: 3, GAMEMASTER: 4 };

/** The least role with each permission, by default. (T: common/constants, `USER_PERMISSIONS`) */
const permissions = { JOURNAL_CREATE: 2, MACRO_SCRIPT: 1, QUERY_USER: 1, SETTINGS_MODIFY: 3 };

/** (T: client/documents/user) */
export class User extends Document {
  adopt(source) {
    super.adopt(source);
    const get = () => store("Actor").get(source.character) ?? null;
    Object.defineProperty(this, "character", { get, set() {}, enumerable: false });
  }
  get active() {
    return active.includes(this.id);
  }
  get isGM() {
    return this.role >= roles.ASSISTANT;
  }
  get isSelf() {
    return this.id === joined.userId;
  }
  get isActiveGM() {
    return this === users.activeGM;
  }
  getUserLevel(user) {
    return user === this ? levels.OWNER : levels.NONE;
  }
  can(permission) {
    return this.role >= (permissions[permission] ?? unmodelled(`the permission ${permission}`));
  }

  /** Without a slot, the first free one of the fifty. */
  assignHotbarMacro(macro, slot) {
    slot ||= Array.from({ length: 50 }, (_, index) => index + 1).find((free) => !this.hotbar[free]);
    if (!slot) throw new Error("No available Hotbar slot exists");
    return this.update({ hotbar: { [slot]: macro.id } });
  }

  /** What the handler throws comes back as a plain Error with its message. */
  async query(name, data, { timeout } = {}) {
    if (!(name in CONFIG.queries)) throw new Error(`User query '${name}' is not registered`);
    return request("query", { to: this.id, name, data, timeout });
  }
}

/** (T: client/documents/collections/users) */
export const users = Object.defineProperty(store("User"), "activeGM", {
  get: () =>
    users.filter((user) => user.active && user.isGM).sort((a, b) => b.role - a.role)[0] ?? null,
});

listen("query", ({ name, data, timeout }) =>
  CONFIG.queries[name](data, strict("a query's options", { timeout })),
);

listen("active", (event) => {
  const changed = users.filter((user) => user.active !== event.active.includes(user.id));
  active = event.active;
  for (const user of changed) Hooks.callAll("userConnected", user, user.active);
});
