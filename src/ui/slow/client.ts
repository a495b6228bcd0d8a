import { attempt, Refusal } from "../../refusal.ts";
import { newQueue } from "../queue.ts";
import { jobOf, type Reply, type Task } from "./jobs.ts";
import script from "./worker.ts?worker&url";

export interface Watch {
  /** Stops the count, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  /** From 0 to 1. */
  readonly onProgress?: (done: number) => void;
}

let worker: Worker | undefined;
const inTurn = newQueue();

/** A job that is no longer wanted often ends sooner than a new worker would start. */
const GRACE_MS = 150;

/**
 * Resolves to the job's output or its refusal. Tasks take turns in one worker, so that a page full
 * of them cannot take every processor.
 */
export async function inWorker(task: Task, watch: Watch): Promise<unknown> {
  // The caller then knows that the answer will not come at once.
  watch.onProgress?.(0);
  const reply = await inTurn(() => (watch.signal?.aborted ? null : ask(task, watch)));
  watch.signal?.throwIfAborted();
  // Where workers are forbidden, a late answer is better than none.
  if (!reply) return attempt(() => jobOf(task).run(task.input));
  if ("refusal" in reply) return new Refusal(reply.refusal.code, reply.refusal.data);
  if ("error" in reply) throw reply.error;
  return reply.output;
}

let starter: string | undefined;

/** A browser starts no worker from an address on another origin, but a worker may import one. */
function startWorker(): Worker {
  const code = `import ${JSON.stringify(new URL(script, import.meta.url))};`;
  starter ??= URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  return new Worker(starter, { type: "module" });
}

type Answer = Exclude<Reply, { progress: number }>;

/** Resolves to `null` if the worker was stopped, or could not start. */
function ask(task: Task, { signal, onProgress }: Watch): Promise<Answer | null> {
  return new Promise((resolve) => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const end = (answer: Answer | null) => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", stopSoon);
      resolve(answer);
    };
    const stop = () => {
      worker?.terminate();
      worker = undefined;
      end(null);
    };
    const stopSoon = () => (timer = setTimeout(stop, GRACE_MS));
    try {
      worker ??= startWorker();
    } catch {
      stop();
      return;
    }
    worker.onerror = stop;
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ("progress" in data) onProgress?.(data.progress);
      else end(data);
    };
    worker.postMessage(task);
    // Last, since a task that could not be sent must not stop the one after it.
    signal?.addEventListener("abort", stopSoon);
  });
}
