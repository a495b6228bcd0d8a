import { Refusal, refusalIn } from "../../refusal.ts";
import { sameItems } from "../../tables/cached.ts";
import { reporting } from "../host.ts";
import type { Screen } from "../screen.ts";
import { explain } from "../words.ts";
import type { Watch } from "./client.ts";

/** Holds what a view has to wait for, and updates the screen when that arrives. */
export class Loader<Result> {
  /** The latest that arrived. It stays while a newer one is on its way, so that nothing jumps. */
  result?: Result | Refusal;
  isBusy = false;
  /** From 0 to 1, while the worker has the job. */
  progress?: number;
  /** Resolves when the latest work has ended, and the screen shows it. */
  ended = Promise.resolve();
  #inputs?: readonly unknown[];
  #running?: AbortController;

  /**
   * With `pauseMs`, a run of keystrokes starts the work once. The first result does not wait.
   * With `dropsWhenSlow`, the old result goes as soon as the worker has the new job.
   */
  constructor(
    private readonly pauseMs = 0,
    private readonly dropsWhenSlow = false,
  ) {}

  get value(): Result | undefined {
    return this.result instanceof Refusal ? undefined : this.result;
  }

  get problem(): string | undefined {
    return this.result instanceof Refusal ? explain(this.result) : undefined;
  }

  /** Call it from `view`. Whenever one of `inputs` is another, it drops the work and starts anew. */
  load(
    screen: Pick<Screen, "update">,
    inputs: readonly unknown[],
    work: (watch: Watch) => Promise<Result>,
  ): this {
    const before = this.#inputs;
    if (sameItems(before, inputs)) return this;
    this.stop();
    this.#inputs = inputs;
    this.#running = new AbortController();
    this.isBusy = true;
    const { signal } = this.#running;
    const onProgress = (done: number) => {
      if (signal.aborted) return;
      this.progress = done;
      if (this.dropsWhenSlow) this.result = undefined;
      screen.update();
    };
    const run = async () => {
      // Even without a pause, this lets the view that called `load` finish before the work starts.
      await (before && this.pauseMs && new Promise((resolve) => setTimeout(resolve, this.pauseMs)));
      let result: Result | Refusal | undefined;
      try {
        signal.throwIfAborted();
        result = await work({ signal, onProgress });
      } catch (error) {
        if (!signal.aborted) result = refusalIn(error);
      } finally {
        if (!signal.aborted) {
          this.result = result;
          this.isBusy = false;
          screen.update();
        }
      }
    };
    reporting(() => (this.ended = run()));
    return this;
  }

  /** The next `load` starts afresh. */
  stop(): void {
    this.#running?.abort();
    this.#inputs = undefined;
    this.isBusy = false;
    this.progress = undefined;
  }

  /** As `stop`, and the result goes too. */
  clear(): void {
    this.stop();
    this.result = undefined;
  }
}
