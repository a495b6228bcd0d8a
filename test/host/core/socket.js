import { listen, request } from "./connection.js";
import { strict } from "./strict.js";

const listeners = [];

/** A package's messages go by the name `module.<id>`. (T: client/game; API: Game) */
export const socket = strict("game.socket", {
  on: (name, listener) => void listeners.push({ name, listener }),
  emit: (name, data) => void request("socket", { name, data }),
});

listen("socket", ({ name, data }) => {
  for (const each of listeners) if (each.name === name) each.listener(data);
});
