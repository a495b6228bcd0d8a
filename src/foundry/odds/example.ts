import { because, quote, Refusal } from "../../refusal.ts";

/** Adds the example under `key` to what a chat command refuses, for whoever has not read the manual. */
export async function withExample(key: string, work: () => Promise<unknown>): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new Refusal("commandMistake", { ...because(error), example: quote(key) });
  }
}
