import { strict } from "./strict.js";

let handlers = [];
let lastId = 0;

/** A handler is never awaited, and what it throws is only logged. (API: hookEvents) */
function run(handler, args) {
  if (handler.once) Hooks.off(handler.hook, handler.id);
  try {
    return handler.fn(...args);
  } catch (error) {
    console.error(error);
  }
}

const named = (hook) => handlers.filter((handler) => handler.hook === hook);

/** (T: client/helpers/hooks) */
export const Hooks = strict("Hooks", {
  on(hook, fn, { once = false } = {}) {
    handlers.push({ hook, fn, once, id: ++lastId });
    return lastId;
  },
  once: (hook, fn) => Hooks.on(hook, fn, { once: true }),
  off(hook, which) {
    handlers = handlers.filter((it) => it.hook !== hook || (it.id !== which && it.fn !== which));
  },
  call: (hook, ...args) => named(hook).every((handler) => run(handler, args) !== false),
  callAll(hook, ...args) {
    for (const handler of named(hook)) run(handler, args);
    return true;
  },
});
