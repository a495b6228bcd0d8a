import { joined, listen, request } from "../core/connection.js";
import { strict } from "../core/strict.js";
import { store } from "./collection.js";
import { Document, levels } from "./document.js";

let active = joined.active;

const ASSISTANT = 3;

/** (T: client/documents/user) */
export class User extends Document {
  get active() {
    return active.includes(this.id);
  }
  get isGM() {
    return this.role >= ASSISTANT;
  }
  getUserLevel(user) {
    return user === this ? levels.OWNER : levels.NONE;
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

listen("active", (event) => void (active = event.active));
