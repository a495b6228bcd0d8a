import { Refusal, type Note } from "../../refusal.ts";
import type { Design } from "../design.ts";
import { splitOutcomes } from "../outcome-list.ts";
import { blankDesign } from "../zones.ts";

export interface ParsedTable {
  readonly design: Design;
  readonly notes: Note[];
  readonly others: Design[];
}

export function parseTable(input: string | Uint8Array): ParsedTable {
  const text = typeof input === "string" ? input : new TextDecoder().decode(input);
  const lines = text.split(/\r\n?|\n/).filter((line) => line.trim());
  const blank = blankDesign();
  const zones = blank.zones.map((zone) => {
    const start = new RegExp(`^\\s*${zone.name}\\s*[:-]`, "i");
    const line = lines.find((each) => start.test(each));
    if (!line) throw new Refusal("emptyZone", { zone: zone.name });
    return { ...zone, outcomes: splitOutcomes(line.replace(start, "")).map((text) => ({ text })) };
  });
  const name = lines.length > zones.length ? (lines[0]?.trim() ?? "") : "";
  return { design: { ...blank, name, zones }, notes: [], others: [] };
}
