/** A table that another one calls is not deleted without a question. */
import { refusing } from "../../refusal.ts";
import { referencesIn } from "../../tables/draw/find-tables.ts";
import { host, reporting } from "../../ui/host.ts";
import { say, sayCount, sayList } from "../../ui/words.ts";
import { designIn, designText } from "../play/flags.ts";
import { isTable, ownerIdOf, type Table } from "./family.ts";
import { isOurWrite, OUR_WRITE } from "./writer.ts";

const MOST_NAMED = 8;

/** The tables of one deletion, and whether we have held each back. */
const deleting = new Map<Table, boolean>();

/** The hook before a deletion cannot wait for an answer, so this cancels it and then asks. */
export function mayDeleteAtOnce(table: unknown, options: object): boolean {
  if (!isTable(table) || isOurWrite(options) || ownerIdOf(table) !== undefined) return true;
  if (deleting.size === 0) setTimeout(reporting, 0, askAndDelete);
  const isCalled = callersOf(table).length > 0;
  deleting.set(table, isCalled);
  return !isCalled;
}

async function askAndDelete(): Promise<void> {
  const tables = new Map(deleting);
  deleting.clear();
  const held = [...tables.keys()].filter((table) => tables.get(table));
  const lines = held.flatMap((table) => {
    const callers = callersOf(table).filter((caller) => !tables.has(caller));
    return callers.length > 0 ? sentence("Saving.Called.Before", table, callers) : [];
  });
  const question = {
    title: say("Saving.Called.Title"),
    text: lines.slice(0, MOST_NAMED).join("\n"),
    answers: { delete: say("Saving.Called.Delete"), keep: say("Saving.Called.Keep") },
  };
  if (lines.length > 0 && (await host().ask(question)) !== "delete") return;
  for (const table of held) await table.delete({ ...OUR_WRITE }).catch(refusing("writeFailed"));
}

/** Foundry deletes the contents of a folder without asking any module. */
export function warnIfCalled(deleted: Table): void {
  const callers = callersOf(deleted);
  if (callers.length > 0) host().tell(sentence("Saving.Called.After", deleted, callers), "warning");
}

function sentence(key: string, { name }: Table, callers: readonly Table[]): string {
  const names = callers.slice(0, MOST_NAMED).map((caller) => caller.name);
  const listed = sayList(callers.length > MOST_NAMED ? [...names, "…"] : names);
  return sayCount(key, callers.length, { name, callers: listed });
}

function callersOf({ id, uuid, pack }: Table): Table[] {
  // An imported table has the id of its source, and a call without a UUID means the world's.
  const isMeant = !pack || !game.tables.has(id);
  return game.tables.filter((table) => {
    // Most designs do not hold the id at all, and are not parsed.
    if (table.uuid === uuid || !String(designText(table)).includes(id)) return false;
    const stored = designIn(table);
    const references = stored ? referencesIn(stored) : [];
    return references.some((call) => call.id === id && (call.uuid ? call.uuid === uuid : isMeant));
  });
}
