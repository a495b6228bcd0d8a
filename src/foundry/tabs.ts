import * as v from "valibot";
import { randomId } from "../tables/design/ids.ts";

/** With `answers` it is an answer. Otherwise `to`, or else every tab, answers it. */
export const tabMessageSchema = v.object({
  from: v.string(),
  to: v.optional(v.string()),
  id: v.optional(v.string()),
  answers: v.optional(v.string()),
  /** A job or its result. A question without one only asks whether the tab is still open. */
  data: v.optional(v.unknown()),
});
type TabMessage = v.InferOutput<typeof tabMessageSchema>;

const GREETING_MS = 1_000;
const PING_MS = 3_000;
export const PATIENCE_MS = 30_000;

/**
 * One user's browser tabs, which may be on several machines. They hand every job to the oldest of
 * them that is open, so that only one ever writes. A tab that is alone waits for nothing.
 */
export class Tabs {
  /** Ids sort by age. */
  readonly #id = `${Date.now()} ${randomId()}`;
  readonly #known = new Set([this.#id]);
  readonly #waiting = new Map<string, (answer?: TabMessage) => void>();

  /** `send` reaches every other tab of this user. `perform` must not reject. */
  constructor(
    private readonly send: (message: TabMessage) => void,
    private readonly perform: (job: unknown) => Promise<unknown>,
  ) {}

  /** Resolves once another tab has answered, or has had the time to. */
  greet(): Promise<unknown> {
    return this.#ask(undefined, GREETING_MS);
  }

  async receive(message: TabMessage): Promise<void> {
    const { from, to = this.#id, id, answers, data } = message;
    this.#known.add(from);
    if (answers) this.#waiting.get(answers)?.(message);
    else if (to === this.#id) {
      this.send({ from: this.#id, answers: id, data: data && (await this.perform(data)) });
    }
  }

  async isOldest(): Promise<boolean> {
    return (await this.#oldest()) === this.#id;
  }

  /** Resolves to nothing if the oldest tab was closed in the middle of the job. */
  async run(job: object): Promise<unknown> {
    const tab = await this.#oldest();
    return tab === this.#id ? this.perform(job) : (await this.#ask(tab, PATIENCE_MS, job))?.data;
  }

  /** A tab that crashes says no goodbye, so each is asked before it is relied on. */
  async #oldest(): Promise<string> {
    const [oldest = this.#id] = [...this.#known].sort();
    if (oldest === this.#id || (await this.#ask(oldest, PING_MS))) return oldest;
    this.#known.delete(oldest);
    return this.#oldest();
  }

  #ask(to: string | undefined, patienceMs: number, data?: object): Promise<TabMessage | undefined> {
    const id = randomId();
    return new Promise<TabMessage | undefined>((resolve) => {
      this.#waiting.set(id, resolve);
      setTimeout(resolve, patienceMs);
      this.send({ from: this.#id, to, id, data });
    }).finally(() => this.#waiting.delete(id));
  }
}
