import { attempt, Refusal } from "../../refusal.ts";
import { tableLink } from "../../tables/link/table-link.ts";
import { calledBy } from "../../tables/save/gather.ts";
import type { Editor } from "../builder/editor.ts";
import { host } from "../host.ts";
import { number } from "../numbers.ts";
import { say, sayList } from "../words.ts";

/** Past this, some chats cut a message short or will not send it. */
const LONGEST_IN_CHAT = 2000;

/** Copies a link to the table at `page`, or offers `download` if the table is too large for one. */
export async function copyLink(
  page: string,
  { design, called }: Editor,
  download: () => void,
): Promise<void> {
  const tables = called.designs(design);
  const link = attempt(() => tableLink(page, design, tables));
  if (link instanceof Refusal) {
    if (link.code !== "linkTooLarge") throw link;
    const answer = await host().ask({
      title: say("Export.Link.TooLarge"),
      text: say("Export.Link.AsFile"),
      answers: { cancel: say("Cancel"), download: say("Export.Link.Download") },
    });
    if (answer === "download") download();
    return;
  }
  await host().copy(link);
  const copied = link.length > LONGEST_IN_CHAT ? "Export.Link.CopiedLong" : "Export.Link.Copied";
  host().tell(say(copied, { length: number(link.length) }));
  const sent = new Set([design, ...calledBy([design], tables)].map(({ id }) => id));
  const leftOut = called
    .around(design)
    .reached.flatMap(({ id = "", name }) => (sent.has(id) ? [] : name));
  if (leftOut.length > 0) {
    host().tell(say("Export.Link.LeftOut", { names: sayList(leftOut) }), "warning");
  }
}
