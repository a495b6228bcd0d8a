import { attempt, Refusal } from "../../refusal.ts";
import { tableLink } from "../../tables/link/table-link.ts";
import { host } from "../host.ts";
import { number } from "../numbers.ts";
import { say } from "../words.ts";
import { download, tablesOf, type ExportSource } from "./files.ts";

/** Past this, some chats cut a message short or will not send it. */
const LONGEST_IN_CHAT = 2000;

/** Copies a link to the table at `page`, or offers a file if the table is too large for one. */
export async function copyLink(page: string, source: ExportSource): Promise<void> {
  const [design, ...tables] = await tablesOf(source);
  const link = attempt(() => tableLink(page, design, tables));
  if (link instanceof Refusal) {
    if (link.code !== "linkTooLarge") throw link;
    const answer = await host().ask({
      title: say("Export.Link.TooLarge"),
      text: say("Export.Link.AsFile"),
      answers: { cancel: say("Cancel"), download: say("Export.Link.Download") },
    });
    if (answer === "download") await download(source, "json");
    return;
  }
  await host().copy(link);
  const copied = link.length > LONGEST_IN_CHAT ? "Export.Link.CopiedLong" : "Export.Link.Copied";
  host().tell(say(copied, { length: number(link.length) }));
}
