import { because, quote, Refusal, refusalIn } from "../../refusal.ts";

/** Adds the example under `key` to what a chat command refuses, for whoever has not read the manual. */
export async function withExample(key: string, work: () => Promise<unknown>): Promise<void> {
  try {
    await work();
  } catch (error) {
    throw new Refusal("commandMistake", { ...because(refusalIn(error)), example: quote(key) });
  }
}
