import { say } from "../../ui/words.ts";
import type { Samples } from "./samples.ts";

/**
 * Tries something about Foundry that we rely on, and throws or rejects unless it holds. It gives
 * "untried" if this world cannot show it. `SelfCheck.Belief.<id>` in `lang` puts it in words.
 */
export type Belief = (samples: Samples) => unknown;

export type Beliefs = Readonly<Record<string, Belief>>;

export function expectSame(found: unknown, expected: unknown): void {
  const both = { found: JSON.stringify(found ?? null), expected: JSON.stringify(expected) };
  if (both.found !== both.expected) throw new Error(say("SelfCheck.Found", both));
}

export const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** What `look` finds within five seconds. Foundry waits for no hook, so neither can we. */
export async function waitFor<Found>(look: () => Found | Promise<Found>) {
  for (let tries = 0; tries < 100; tries++) {
    const found = await look();
    if (found) return found;
    await sleep(50);
  }
  throw new Error(say("SelfCheck.NothingHappened"));
}

/** Changes a document, and waits for this hook to tell of it. */
export async function expectHook(
  name: "updateTableResult" | "updateActor",
  changed: TableResult | Actor,
): Promise<void> {
  let wasHeard = false;
  const hook = Hooks.on(name, ({ uuid }: typeof changed) => {
    wasHeard ||= uuid === changed.uuid;
  });
  try {
    await changed.update({ name: `${changed.name} 2` });
    await waitFor(() => wasHeard);
  } finally {
    Hooks.off(name, hook);
  }
}

export function rolled(formula: string) {
  return new foundry.dice.Roll(formula).evaluate({ allowInteractive: false });
}

/** The rows' descriptions, sorted. */
export function textsOf(rows: Iterable<TableResult>): string[] {
  return [...rows].map(({ description }) => description).sort();
}

export function present<Found>(found: Found): NonNullable<Found> {
  if (found === null || found === undefined) throw new Error(say("SelfCheck.NothingHappened"));
  return found;
}
