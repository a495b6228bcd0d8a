import * as v from "valibot";
import { MODULE_ID } from "../../tables/native/flags.ts";

const ECHO = `${MODULE_ID}.echo`;

export function echo(user: User, request: object): Promise<unknown> {
  return user.query(ECHO, request, { timeout: 10_000 });
}

/**
 * Every client answers with what it was sent, and one that is sent a user's id asks that user.
 * Only the GM's client loads the check itself, so this is part of the module's script.
 */
export function registerEcho(): void {
  CONFIG.queries[ECHO] = async (request) => {
    const next = v.is(v.object({ ask: v.string() }), request) && game.users.get(request.ask);
    return next ? await echo(next, { asker: game.user.id }) : request;
  };
}
