import * as v from "valibot";
import { Refusal, refusing } from "../refusal.ts";
import { cached } from "../tables/cached.ts";
import { randomId } from "../tables/design/ids.ts";
import { MODULE_ID } from "../tables/native/flags.ts";
import { enqueue } from "../ui/queue.ts";
import { PATIENCE_MS, tabMessageSchema, Tabs } from "./tabs.ts";

export const CHANNEL = `module.${MODULE_ID}`;
const QUERY = `${MODULE_ID}.job` as const;

/** `asker` is who the job says it is from: v13 does not tell. */
const jobSchema = v.object({
  id: v.string(),
  name: v.string(),
  asker: v.string(),
  data: v.unknown(),
});

/** A thrown error would arrive as its English message alone. */
const replySchema = v.union([
  v.object({ refused: v.string(), data: v.record(v.string(), v.unknown()) }),
  v.object({ failed: v.string() }),
  v.object({ done: v.literal(true), result: v.optional(v.unknown()) }),
]);
type Reply = v.InferOutput<typeof replySchema>;

const workers = new Map<string, (data: unknown, asker: User.Stored) => Promise<unknown>>();

/** By job, since a query may reach each of the GM's tabs, which all hand it on to the same one. */
const replies = new Map<string, Promise<Reply>>();

async function perform(request: unknown): Promise<Reply> {
  if (!v.is(jobSchema, request)) return { refused: "badRequest", data: {} };
  const { id, name, asker, data } = request;
  const work = workers.get(name);
  const user = game.users.get(asker);
  if (!work || !user) return { refused: "badRequest", data: {} };
  setTimeout(() => replies.delete(id), PATIENCE_MS);
  return cached(replies, id, () =>
    enqueue(() => work(data, user)).then((result): Reply => ({ done: true, result }), replyTo),
  );
}

function replyTo(error: unknown): Reply {
  if (error instanceof Refusal) return { refused: error.code, data: error.data };
  return { failed: error instanceof Error ? error.message : String(error) };
}

const tabs = new Tabs((message) => {
  game.socket.emit(CHANNEL, { ...message, user: game.user.id });
}, perform);

export function registerJobs(): void {
  const greeted = new Promise((resolve) =>
    Hooks.once("setup", () => {
      const schema = v.object({ ...tabMessageSchema.entries, user: v.literal(game.user.id) });
      game.socket.on(CHANNEL, (message: unknown) => {
        if (v.is(schema, message)) void tabs.receive(message);
      });
      resolve(tabs.greet());
    }),
  );
  // A tab that has not yet heard of an older one would run the same job a second time.
  CONFIG.queries[QUERY] = (request) => greeted.then(() => tabs.run(request as object));
}

const activeGm = (): User | null | undefined => game.users.activeGM;

/** Whether this is the one tab that runs the jobs. */
export async function isWriter(runner = activeGm): Promise<boolean> {
  return runner()?.id === game.user.id && tabs.isOldest();
}

/**
 * Foundry has no conditional write, so two clients that read, step and write lose a step. Jobs
 * therefore all run in one tab of the active GM, one at a time; one must never wait for another.
 * With no GM connected a job runs here, so `work` must check that this user may write. Data and
 * results travel as JSON. `runner` picks another user than the active GM.
 */
export function gmJob<Data, Result>(
  name: string,
  schema: v.GenericSchema<Data>,
  work: (data: Data, asker: User.Stored) => Promise<Result>,
  runner = activeGm,
): (data: Data) => Promise<Result> {
  workers.set(name, (data, asker) => {
    if (!v.is(schema, data)) throw new Refusal("badRequest");
    return work(data, asker);
  });
  return async (data) => {
    const job = { id: randomId(), name, asker: game.user.id, data };
    const gm = runner();
    const reply = await (!gm || gm.id === game.user.id
      ? tabs.run(job)
      : gm.query(QUERY, job, { timeout: PATIENCE_MS }).catch(refusing("gmDidNotAnswer")));
    if (!v.is(replySchema, reply)) throw new Refusal("badRequest");
    if ("refused" in reply) throw new Refusal(reply.refused, reply.data);
    if ("failed" in reply) throw new Error(reply.failed);
    return reply.result as Result;
  };
}
