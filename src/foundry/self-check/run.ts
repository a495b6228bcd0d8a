import { MODULE_ID } from "../../tables/native/flags.ts";
import { say } from "../../ui/words.ts";
import { expectSame, sleep, type Belief } from "./belief.ts";
import { CHAT } from "./beliefs/chat.ts";
import { DICE } from "./beliefs/dice.ts";
import { DEPRECATED, DOCUMENTS } from "./beliefs/documents.ts";
import { DRAWING } from "./beliefs/drawing.ts";
import { INTERFACE } from "./beliefs/interface.ts";
import { USERS } from "./beliefs/users.ts";
import { Samples } from "./samples.ts";

export interface Result {
  readonly id: string;
  readonly verdict: "held" | "failed" | "harmless" | "untried";
  /** What happened instead. */
  readonly detail?: string;
}

const TIMEOUT_MS = 30_000;

/** The module works whether or not these hold. Only the stand-in would need mending. */
const HARMLESS = [
  "rowsMerge",
  "givenRollRolledAgain",
  "rowNameIsHtml",
  "worker",
  "dialogDropsFocus",
];

/** Tries every belief in turn, and removes all that it made. */
export async function runSelfCheck(onProgress: (done: number) => void): Promise<Result[]> {
  const samples = new Samples();
  const stopListening = listenToConsole();
  const all = Object.entries<Belief>({
    ...DOCUMENTS,
    ...DRAWING,
    ...DICE,
    ...CHAT,
    ...USERS,
    ...INTERFACE,
    quietConsole() {
      expectSame(stopListening(), []);
    },
    ...DEPRECATED,
    samplesRemoved: () => samples.remove(),
  });
  const results: Result[] = [];
  for (const [id, belief] of all) {
    onProgress(results.length / all.length);
    results.push(await verdictOn(id, () => belief(samples)));
  }
  return results;
}

async function verdictOn(id: string, test: () => unknown): Promise<Result> {
  const tooLate = async () => {
    await sleep(TIMEOUT_MS);
    throw new Error(say("SelfCheck.NothingHappened"));
  };
  try {
    const answer = await Promise.race([test(), tooLate()]);
    return { id, verdict: answer === "untried" ? "untried" : "held" };
  } catch (error) {
    const detail = error instanceof Error ? error.message : String(error);
    return { id, verdict: HARMLESS.includes(id) ? "harmless" : "failed", detail };
  }
}

/** Gathers logged errors with our script in their stack, such as Foundry's deprecation warnings. */
function listenToConsole(): () => string[] {
  const heard = new Set<string>();
  const restorers = (["warn", "error"] as const).map((level) => {
    const original = console[level].bind(console);
    console[level] = (...parts: unknown[]) => {
      original(...parts);
      const error = parts.find((part) => part instanceof Error);
      if (error?.stack?.includes(`/${MODULE_ID}/`)) heard.add(error.message);
    };
    return () => (console[level] = original);
  });
  return () => {
    for (const restore of restorers) restore();
    return [...heard];
  };
}
