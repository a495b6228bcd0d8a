import { Refusal } from "../../refusal.ts";

/** Opens the calculator, or brings it to the front. */
export async function openCalculator(): Promise<void> {
  const { openCalculatorWindow } = await import("./calculator.ts");
  await openCalculatorWindow();
}

/** Takes what follows `/odds`, and posts its card in the user's roll mode. */
export async function postOdds(text: string): Promise<ChatMessage> {
  if (typeof text !== "string") throw new Refusal("oddsNotText");
  const { postTyped } = await import("./answer.ts");
  return postTyped(text);
}
