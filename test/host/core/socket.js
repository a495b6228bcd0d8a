import { listen, request } from "./connection.js";
import { strict } from "./strict.js";

const listeners = new Map();

/** A package's messages go by the name `module.<id>`. (T: client/game; API: Game) */
export const socket = strict("game.socket", {
  on: (name, listener) => void listeners.set(name, listener),
  emit: (name, data) => void request("socket", { name, data }),
});

listen("socket", ({ name, data }) => void listeners.get(name)?.(data));
