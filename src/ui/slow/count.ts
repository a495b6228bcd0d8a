import { attempt, Refusal } from "../../refusal.ts";
import { dataKey } from "../../tables/same-data.ts";
import { inWorker, type Watch } from "./client.ts";
import { jobOf, type Input, type JobName, type Output } from "./jobs.ts";

/** Typing a target, or a log full of one roll, asks for the same count many times. */
const MOST_CACHED = 8;
const cache = new Map<string, unknown>();

/** The one way to do work that may be slow: here if it is quick, and otherwise in the worker. */
export async function count<Name extends JobName>(
  name: Name,
  input: Input<Name>,
  watch: Watch = {},
): Promise<Output<Name>> {
  watch.signal?.throwIfAborted();
  const task = { name, input };
  const job = jobOf(task);
  // Such a job takes whole tables, which are too large to make a key of.
  if (!job.isQuick) return unlessRefused(await inWorker(task, watch)) as Output<Name>;

  const key = dataKey(task);
  let output = cache.get(key);
  output ??= job.isQuick(input) ? attempt(() => job.run(input)) : await inWorker(task, watch);
  cache.delete(key);
  cache.set(key, output);
  for (const old of [...cache.keys()].slice(0, -MOST_CACHED)) cache.delete(old);
  return unlessRefused(output) as Output<Name>;
}

function unlessRefused(output: unknown): unknown {
  if (output instanceof Refusal) throw output;
  return output;
}
