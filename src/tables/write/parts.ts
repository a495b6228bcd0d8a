import { english } from "../../refusal.ts";
import { callsOf, readParts } from "../design/calls.ts";
import { mapTexts } from "../design/map-texts.ts";
import type { Design } from "../design/schema.ts";
import { nameKey } from "../design/tags.ts";
import { referenceTo } from "../draw/find-tables.ts";
import { oneLine } from "../one-line.ts";
import { contentOf, findIn } from "../save/gather.ts";
import { isCallable, uniqueNames } from "../design/call-names.ts";

/** A table as it is written out. One that is carried or called follows under a name of its own. */
export interface NamedTable {
  readonly design: Design;
  readonly name: string;
}

/**
 * The design, and then every table that it carries or that it calls among `tables`. Each has a
 * name of its own, and calls use that name even if the table was renamed after they were typed.
 */
export function partsOf(
  design: Design,
  tables: readonly Design[] = [],
): { parts: NamedTable[]; nameOf: (table: Design) => string } {
  const among = findIn([design, ...tables]);
  const find = (name: string, caller: Design) => among(referenceTo(name, caller));
  const unique = uniqueNames();
  const parts: NamedTable[] = [];
  /** A carried table goes by its content, since several outcomes may hold copies of one. */
  const names = new Map<Design | string, string>();
  const add = (key: Design | string, table: Design, wanted: string) => {
    if (names.has(key)) return;
    const name = unique(wanted);
    names.set(key, name);
    parts.push({ design: table, name });
  };
  const callable = (table: Design, typed?: string) =>
    typed === undefined || isCallable(oneLine(table.name)) ? oneLine(table.name) : typed;
  const ownCall = callsOf(design).find(({ call }) => find(call.name, design) === design);
  add(design, design, callable(design, ownCall?.call.name));
  for (const { design: caller } of parts) {
    for (const { call } of callsOf(caller)) {
      const table = find(call.name, caller);
      if (table) add(table, table, callable(table, call.name));
    }
    for (const { table } of caller.zones.flatMap((zone) => zone.outcomes)) {
      if (table) add(contentOf(table), table, oneLine(table.name) || english("Export.Table"));
    }
  }
  return {
    parts: parts.map((part) => {
      const nameFor = (typed: string) => names.get(find(typed, part.design) ?? "");
      return { ...part, design: mapTexts(part.design, (text) => withNames(text, nameFor)) };
    }),
    nameOf: (table) => names.get(contentOf(table)) ?? "",
  };
}

function withNames(text: string, nameFor: (typed: string) => string | undefined): string {
  const parts = readParts(text).map((part) => {
    const name = part.kind === "call" && nameFor(part.name);
    if (!name || nameKey(name) === nameKey(part.name)) return part.typed;
    const start = part.typed.replace(/\s+/g, " ").replace(/ ?\}$/, "").slice(0, -part.name.length);
    return `${start}${name}}`;
  });
  return parts.join("");
}
