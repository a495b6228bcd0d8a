import { refusing } from "../refusal.ts";
import { MODULE_ID } from "../tables/native/flags.ts";
import { storage } from "./storage.ts";

const PREFIX = `${MODULE_ID}.play.`;
export const SWITCHES_KEY = `${MODULE_ID}.switches`;
export const PINS_KEY = `${MODULE_ID}.pins`;

export const playKey = (id: string) => PREFIX + id;

export function stored(key: string): unknown {
  return storage()?.getItem(key);
}

export function store(key: string, text: string): void {
  try {
    localStorage.setItem(key, text);
  } catch (error) {
    refusing("playNotStored")(error);
  }
}

/** For a table that is deleted or replaced. */
export function forgetPlayState(id: string): void {
  storage()?.removeItem(PREFIX + id);
}
