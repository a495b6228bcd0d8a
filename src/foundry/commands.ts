import { Refusal } from "../refusal.ts";
import { host } from "../ui/host.ts";
import { explain, say } from "../ui/words.ts";
import { typedText } from "./compat.ts";

/** Takes `/name …` from the chat box, and gives `run` the plain text after the name. */
export function onCommand(name: string, run: (text: string) => unknown): void {
  const obey = async (typed: string, text: string) => {
    try {
      await run(text);
    } catch (error) {
      if (!(error instanceof Refusal)) console.error(error);
      // Foundry has cleared the box by now, so the message gives the text back.
      host().tell(say("Foundry.CommandFailed", { reason: explain(error), typed }), "error");
    }
  };
  Hooks.on("chatMessage", (_log, message) => {
    const typed = typedText(message);
    const [, command, text = ""] = /^\/(\S+)\s*(.*)$/s.exec(typed) ?? [];
    if (command?.toLowerCase() !== name) return undefined;
    void obey(typed, text);
    return false;
  });
}
