import { callsIn } from "./calls.ts";
import { nameKey } from "./tags.ts";

/** Whether `{name}` calls a table of just that name, as `{2 x Rats}` and `{a{b}` do not. */
export function isCallable(name: string): boolean {
  const [call] = callsIn(`{${name}}`);
  return call?.typed.length === name.length + 2 && nameKey(call.name) === nameKey(name);
}

/** Hands out names that no call can take for one another. */
export function uniqueNames(): (wanted: string) => string {
  const copies = new Map<string, number>();
  return (wanted) => {
    let name = wanted;
    while (copies.has(nameKey(name))) {
      const copy = (copies.get(nameKey(wanted)) ?? 1) + 1;
      copies.set(nameKey(wanted), copy);
      name = `${wanted} (${copy})`;
    }
    copies.set(nameKey(name), 1);
    return name;
  };
}
