import { english } from "../../refusal.ts";
import { cached } from "../cached.ts";
import { isCallable, uniqueNames } from "../design/call-names.ts";
import { callsOf, readParts } from "../design/calls.ts";
import { mapTexts } from "../design/map-texts.ts";
import { mapOutcomes } from "../design/outcomes.ts";
import type { Design } from "../design/schema.ts";
import { nameKey } from "../design/tags.ts";
import { referenceTo } from "../draw/find-tables.ts";
import { oneLine } from "../one-line.ts";
import { contentOf, findIn } from "../save/gather.ts";

/**
 * The design, and then every table that it carries or that it calls among `others`, as they are
 * written out. Each has a name of its own, which the calls of it and the carried copies of it have too.
 */
export function namedTables(design: Design, others: readonly Design[]): Design[] {
  const find = findIn([design, ...others]);
  const unique = uniqueNames();
  /** A carried table goes by its content, since several outcomes may hold copies of one. */
  const listed = new Map<Design | string, Design>();
  const list = (key: Design | string, table: Design, wanted: string) =>
    cached(listed, key, () => ({ ...table, name: unique(wanted) }));
  const listCalled = (table: Design, typed?: string) => {
    const own = oneLine(table.name);
    return list(table, table, typed === undefined || isCallable(own) ? own : typed);
  };

  const ownCall = callsOf(design).find(
    ({ call }) => find(referenceTo(call.name, design)) === design,
  );
  listCalled(design, ownCall?.call.name);
  // This also visits the tables that are listed on the way.
  return Array.from(listed.values(), (caller) => {
    const nameFor = (typed: string) => {
      const called = find(referenceTo(typed, caller));
      return called && listCalled(called, typed).name;
    };
    const renamed = mapTexts(caller, (text) => withNames(text, nameFor));
    return mapOutcomes(renamed, (outcome) => {
      const { table } = outcome;
      if (!table) return outcome;
      const wanted = oneLine(table.name) || english("Export.Table");
      return { ...outcome, table: list(contentOf(table), table, wanted) };
    });
  });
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
