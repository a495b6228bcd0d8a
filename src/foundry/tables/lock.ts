import * as v from "valibot";
import { randomId } from "../../tables/design/ids.ts";
import { MODULE_ID } from "../../tables/native/flags.ts";
import { enqueue } from "../../ui/queue.ts";
import { gmJob } from "../queries.ts";

const GO_AHEAD = `${MODULE_ID}.goAhead` as const;

/** After this the GM's queue moves on, in case the user who held it up has gone. */
const LONGEST_HOLD_MS = 30_000;

const waiting = new Map<unknown, () => Promise<unknown>>();

const hold = gmJob("lock", v.string(), async (ticket, asker) => {
  await asker.query(GO_AHEAD, ticket, { timeout: LONGEST_HOLD_MS }).catch(() => undefined);
});

export function registerLock(): void {
  CONFIG.queries[GO_AHEAD] = async (ticket) => {
    await waiting
      .get(ticket)?.()
      .catch(() => undefined);
  };
}

/**
 * Runs `work` while no other user saves, repairs or plays a table. The active GM's queue waits for
 * it, but it runs here, so that Foundry checks each write against this user's own permissions.
 */
export async function withLock<Result>(work: () => Promise<Result>): Promise<Result> {
  let result: Promise<Result> | undefined;
  const run = () => (result ??= enqueue(work));
  const gm = game.users.activeGM;
  if (gm && gm.id !== game.user.id) {
    const ticket = randomId();
    waiting.set(ticket, run);
    // A GM who does not answer is not saving either.
    await hold(ticket).catch(() => undefined);
    waiting.delete(ticket);
  }
  return run();
}
