/** The key of the world's switches. A table's key is its UUID. */
export const SWITCHES = "switches";

const ANYTHING = "anything";

// Held weakly, since nothing tells us when a log, a pop-out or a notification drops a card.
const elements = new Set<WeakRef<HTMLElement>>();
const watchers = new WeakMap<HTMLElement, { keys: readonly string[]; listener: () => void }>();
const always = new Set<() => void>();
const due = new Set<string>();

/** Calls `listener` when one of `keys` changes, while the element lives. It replaces an earlier one. */
export function watch(element: HTMLElement, keys: readonly string[], listener: () => void): void {
  if (!watchers.has(element)) elements.add(new WeakRef(element));
  watchers.set(element, { keys: [ANYTHING, ...keys], listener });
}

/** Calls `listener` at every change. Returns a function that stops it. */
export function onChanges(listener: () => void): () => void {
  always.add(listener);
  return () => always.delete(listener);
}

/** Changes that come together are told once. */
export function changed(key = ANYTHING): void {
  if (due.size === 0) queueMicrotask(tell);
  due.add(key);
}

function tell(): void {
  const listeners = [...always];
  for (const reference of elements) {
    const element = reference.deref();
    const watcher = element && watchers.get(element);
    if (!watcher) elements.delete(reference);
    else if (watcher.keys.some((key) => due.has(key))) listeners.push(watcher.listener);
  }
  due.clear();
  for (const listener of listeners) listener();
}
