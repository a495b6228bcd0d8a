import { Refusal, refusing } from "../refusal.ts";
import { host } from "../ui/host.ts";
import { say } from "../ui/words.ts";

/** Keeps HTML as a new journal entry of one page, and says so. */
export async function saveJournal(name: string, html: string): Promise<JournalEntry> {
  if (!JournalEntry.canUserCreate(game.user)) throw new Refusal("mayNotCreateJournal");
  const title = name.trim() || say("Title");
  const entry = await JournalEntry.create({
    name: title,
    pages: [{ name: title, type: "text", text: { content: html } }],
  }).catch(refusing("writeFailed"));
  if (!entry) throw new Refusal("journalCancelled");
  host().tell(say("Foundry.JournalSaved", { name: title }));
  return entry;
}
