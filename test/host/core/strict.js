/** Names that promises, JSON and the browser driver look for on any object. */
const probed = new Set(["then", "toJSON", "name", "nodeType"]);

/** Logged as well as thrown, so that a `catch` in the module cannot hide it from the test. */
export function unmodelled(what) {
  const error = new Error(`The Foundry stand-in does not model ${what}.`);
  console.error(error);
  throw error;
}

/** Reading a member that `members` lacks throws. One that a version lacks is set to `undefined`. */
export function strict(name, members) {
  return new Proxy(members, {
    get(target, key, receiver) {
      if (typeof key === "symbol" || key in target || probed.has(key)) {
        return Reflect.get(target, key, receiver);
      }
      return unmodelled(`${name}.${key}`);
    },
  });
}

/** The same for a base class, its subclasses and their instances. */
export function strictClass(Class) {
  Object.setPrototypeOf(Class.prototype, strict(`${Class.name}.prototype`, {}));
  Object.setPrototypeOf(Class, strict(Class.name, Object.create(Function.prototype)));
}

export function onlyKnown(what, given, known) {
  for (const [key, value] of Object.entries(given)) {
    if (value !== undefined && !known.includes(key)) unmodelled(`"${key}" in ${what}`);
  }
}
