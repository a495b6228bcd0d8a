import { MODULE_ID } from "../../tables/native/flags.ts";

export const ECHO = `${MODULE_ID}.echo`;

/**
 * Every client answers with what it was sent. Only the GM's client loads the check itself, so this
 * is part of the module's script.
 */
export function registerEcho(): void {
  CONFIG.queries[ECHO] = (request) => Promise.resolve(request);
}
