/**
 * Users take turns at writing tables. The keeper's oldest tab sends a ticket over the socket
 * when its turn has come, and the ticket's holder sends it back when it is done. A query would not
 * do, since it goes to a user, and any of their tabs may answer.
 */
import * as v from "valibot";
import { randomId } from "../../tables/design/ids.ts";
import { enqueue } from "../../ui/queue.ts";
import { CHANNEL, gmJob, isWriter } from "../queries.ts";

/** After this the keeper's queue moves on, in case the user who held it up has gone. */
const LONGEST_HOLD_MS = 30_000;

/** By ticket, what to do when it arrives. */
const expected = new Map<unknown, () => unknown>();

/** Who hands out the turns. Without a GM, every browser picks the same one of the players. */
function keeper() {
  const connected = game.users.filter(({ active }) => active);
  return game.users.activeGM ?? connected.sort((a, b) => (a.id < b.id ? -1 : 1))[0];
}

const hold = gmJob(
  "lock",
  v.string(),
  (ticket) =>
    new Promise<void>((release) => {
      expected.set(ticket, release);
      setTimeout(release, LONGEST_HOLD_MS);
      game.socket.emit(CHANNEL, ticket);
    }),
  keeper,
);

export function registerLock(): void {
  Hooks.once("setup", () => {
    game.socket.on(CHANNEL, (ticket: unknown) => {
      expected.get(ticket)?.();
      expected.delete(ticket);
    });
  });
}

/**
 * Runs `work` while nobody else saves, repairs or plays a table. The keeper's queue waits for
 * it, but it runs here, so that Foundry checks each write against this user's own permissions.
 */
export async function withLock<Result>(work: () => Promise<Result>): Promise<Result> {
  let result: Promise<Result> | undefined;
  const run = () => (result ??= enqueue(work));
  if (!(await isWriter(keeper))) {
    const ticket = randomId();
    const handBack = () => game.socket.emit(CHANNEL, ticket);
    expected.set(ticket, () => run().then(handBack, handBack));
    // A keeper who does not answer is not saving either.
    await hold(ticket).catch(() => undefined);
  }
  return run();
}
