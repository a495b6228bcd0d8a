import { cached } from "../../tables/cached.ts";

/** The key of the world's switches. A table's key is its UUID. */
export const SWITCHES = "switches";

interface Watcher {
  readonly element: WeakRef<HTMLElement>;
  keys: ReadonlySet<string>;
  listener: () => void;
}

// Held weakly, since nothing tells us when a log, a pop-out or a notification drops a card.
const watchers = new WeakMap<HTMLElement, Watcher>();
const byKey = new Map<string, Set<WeakRef<HTMLElement>>>();
const always = new Set<() => void>();
const due = new Set<string>();

/** Calls `listener` when one of `keys` changes, while the element lives. It replaces an earlier one. */
export function watch(element: HTMLElement, keys: readonly string[], listener: () => void): void {
  const reference = watchers.get(element)?.element ?? new WeakRef(element);
  watchers.set(element, { element: reference, keys: new Set(keys), listener });
  for (const key of keys) cached(byKey, key, () => new Set()).add(reference);
}

/** Calls `listener` at every change. Returns a function that stops it. */
export function onChanges(listener: () => void): () => void {
  always.add(listener);
  return () => always.delete(listener);
}

/** Without a key, anything may have changed. Changes that come together are told once. */
export function changed(key?: string): void {
  if (due.size === 0) queueMicrotask(tell);
  for (const each of key === undefined ? [SWITCHES, ...byKey.keys()] : [key]) due.add(each);
}

function tell(): void {
  const listeners = new Set(always);
  for (const key of due) {
    for (const reference of byKey.get(key) ?? []) {
      const element = reference.deref();
      const watcher = element && watchers.get(element);
      if (watcher?.keys.has(key)) listeners.add(watcher.listener);
      else byKey.get(key)?.delete(reference);
    }
  }
  due.clear();
  for (const listener of listeners) listener();
}
