import { merge } from "./core/merge.js";

/** The ids of the stand-in's users, by the name that tests call them. */
export const users = {
  gm: "gamemaster000000",
  assistant: "assistant0000000",
  roller: "roller0000000000",
  player: "player0000000000",
};
const roles = { gm: 4, assistant: 3, roller: 1, player: 1 };
const names = { gm: "Gamemaster", assistant: "Assistant", roller: "Roller", player: "Player" };

/** The server's side of the stand-in. It lives in Node, so it outlasts a reload and is shared. */
export class World {
  /** How many writes have been asked for, failed ones included. */
  writes = 0;
  /** The server's clock, which a test may replace. */
  now = Date.now;
  #failing = { from: 0, to: 0 };
  #clients = new Map();
  #state;

  constructor({ version, system, settings, packs, stores }) {
    const User = Object.entries(users).map(([key, _id]) => {
      return { _id, name: names[key], role: roles[key], hotbar: {}, flags: {} };
    });
    this.#state = structuredClone({
      version,
      system,
      settings,
      packs,
      stores: stores ?? { world: { User } },
    });
  }

  /** A copy of the stored data of one document type, in the world or in a compendium. */
  documents(type, pack) {
    return structuredClone(this.#store(type, pack));
  }

  /** A copy of all that is stored, which `openFoundry` takes as its options. */
  saved() {
    const { settings, packs, stores } = this.#state;
    return JSON.parse(JSON.stringify({ settings, packs, stores }));
  }

  /** Makes the nth write from now fail, and `count - 1` more after it. */
  failWrite(nth = 1, count = 1) {
    this.#failing = { from: this.writes + nth, to: this.writes + nth + count };
  }

  /** `client` is `{ userId, send(event) }`. */
  handle(client, { kind, ...request }) {
    if (kind === "join") return this.#join(client);
    if (kind === "query") return this.#query(client, request);
    // It goes to every other client, the sender's other tabs too. (farling42/foundryvtt-socketlib#3)
    if (kind === "socket") return this.#broadcast({ kind, ...request }, client);
    this.writes += 1;
    if (this.writes >= this.#failing.from && this.writes < this.#failing.to) {
      throw new Error("The server could not write to its database.");
    }
    if (kind === "setting") this.#state.settings[request.stored] = request.value;
    if (kind === "pack") this.#setPack(request);
    if (kind === "lock")
      this.#state.packs.find(({ id }) => id === request.pack).locked = request.locked;
    const written = kind === "write" ? this.#write(request) : {};
    return this.#broadcast({ kind, ...request, ...written, userId: client.userId });
  }

  leave(client) {
    this.#clients.delete(client);
    return this.#broadcast({ kind: "active", active: [...this.#clients.values()] });
  }

  async #join(client) {
    this.#clients.delete(client);
    await this.#broadcast({ kind: "active", active: [...this.#clients.values(), client.userId] });
    this.#clients.set(client, client.userId);
    return { ...this.#state, userId: client.userId, active: [...this.#clients.values()] };
  }

  /**
   * No source says which of a user's tabs gets a query, and the module works either way. Here all
   * do, and the first answer counts.
   */
  #query(asker, request) {
    const tabs = [...this.#clients.keys()].filter(({ userId }) => userId === request.to);
    if (tabs.length === 0) throw new Error(`User [${request.to}] is not active`);
    return Promise.race(
      tabs.map((tab) => tab.send({ kind: "query", ...request, userId: asker.userId })),
    );
  }

  async #broadcast(event, except) {
    const clients = [...this.#clients.keys()].filter((client) => client !== except);
    // A page that is closing or reloading cannot listen, and will be sent everything if it rejoins.
    await Promise.allSettled(clients.map((client) => client.send(event)));
  }

  #setPack({ id, pack }) {
    this.#state.packs = this.#state.packs.filter((other) => other.id !== id).concat(pack ?? []);
    delete this.#state.stores[id];
  }

  #store(type, pack) {
    return ((this.#state.stores[pack ?? "world"] ??= {})[type] ??= []);
  }

  /** All of one call or none of it; there is no transaction across calls. (#11898) */
  #write({ action, type, pack, parent, entries }) {
    const owner = parent && this.#store(parent.type, pack).find(({ _id }) => _id === parent.id);
    if (parent && !owner) throw new Error(`${parent.type} "${parent.id}" does not exist!`);
    const store = owner ? owner[parent.field] : this.#store(type, pack);
    const stored = new Map(store.map((source) => [source._id, source]));
    for (const { _id } of entries) {
      if (action === "create" && stored.has(_id))
        throw new Error(`The _id [${_id}] already exists.`);
      if (action !== "create" && !stored.has(_id))
        throw new Error(`${type} "${_id}" does not exist!`);
    }
    for (const entry of entries) {
      // The server keeps this field. (T: common/data/fields, `managedFields`)
      if (action === "create" && type === "RollTable") entry._stats.createdTime = this.now();
      if (action === "create") stored.set(entry._id, entry);
      if (action === "update") merge(stored.get(entry._id), entry);
      if (action === "delete") stored.delete(entry._id);
    }
    store.length = 0;
    for (const source of stored.values()) store.push(source);
    return { sources: action === "update" ? entries.map(({ _id }) => stored.get(_id)) : [] };
  }
}
