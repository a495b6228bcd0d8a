import { Refusal } from "../../refusal.ts";
import { gatherTables } from "../../tables/draw/find-tables.ts";
import type { PlayHost } from "../../tables/play/play-host.ts";
import { gatherSet } from "../../tables/save/gather.ts";
import { formatSet } from "../../tables/write/format-table.ts";
import { host } from "../host.ts";
import type { PanelOf } from "../screen.ts";
import { say } from "../words.ts";
import { formatActions, formatsView } from "./files.ts";

declare module "../templates.ts" {
  interface Views {
    "export/set": { formats: ReturnType<typeof formatsView>; problem?: false };
  }
}

/** Exports stored tables in one file, with all that they draw from. */
export function setPanel(
  play: PlayHost,
  name: () => string,
  uuids: () => readonly string[],
): PanelOf<"export/set"> {
  const gather = async () => {
    const loaded = await Promise.all(uuids().map((uuid) => play.load({ uuid })));
    const [first, ...others] = loaded.filter((table) => table !== undefined);
    if (!first) throw new Refusal("nothingToExport");
    if (loaded.includes(undefined)) host().tell(say("Export.Unreadable"), "warning");
    const find = await gatherTables(first, (reference) => play.load(reference), others);
    return gatherSet([first, ...others], find);
  };
  return {
    template: "export/set",
    view: () => ({ formats: formatsView(say("Export.SetHint")) }),
    actions: formatActions({ name, gather, write: formatSet }),
  };
}
