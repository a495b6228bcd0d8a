import { attempt, Refusal } from "../refusal.ts";
import { bindCalls, unboundNames } from "../tables/design/bind-calls.ts";
import { problemsOf } from "../tables/draw/problems.ts";
import type { Design } from "../tables/design/schema.ts";
import { readStored, writeStored } from "../tables/design/stored.ts";
import { nameKey } from "../tables/design/tags.ts";
import { referencesIn, type Reference } from "../tables/draw/find-tables.ts";
import { MODULE_ID } from "../tables/native/flags.ts";
import type { SavedTable, TableStore } from "../ui/builder/table-store.ts";
import { say } from "../ui/words.ts";
import { forgetPlayState } from "./play-storage.ts";
import { storage, storedIds } from "./storage.ts";

/** One key a table, so that a damaged one, or a second tab, cannot harm the others. */
const PREFIX = `${MODULE_ID}.table.`;

const LAST_OPEN = `${MODULE_ID}.lastTable`;

const read = new Map<string, SavedTable>();

/** One that is damaged, or from a newer version, is locked. Its version is the stored text. */
export function savedTable(id: string): SavedTable | undefined {
  const version = storage()?.getItem(PREFIX + id) ?? undefined;
  if (version === undefined) return undefined;
  if (read.get(id)?.version !== version) {
    const design = attempt(() => {
      const stored = readStored(version, id).design;
      // The schema does not tell whether the dice can be read.
      if (attempt(() => problemsOf(stored)) instanceof Refusal) throw new Refusal("damagedDesign");
      return stored;
    });
    const unreadable = design instanceof Refusal;
    const name = unreadable ? say("Page.Unreadable") : design.name;
    read.set(id, { version, name, ...(unreadable ? { locked: design } : { design }) });
  }
  return read.get(id);
}

export function savedTables(): (SavedTable & { id: string })[] {
  return storedIds(PREFIX)
    .flatMap((id) => {
      const table = savedTable(id);
      return table ? { ...table, id } : [];
    })
    .sort((a, b) => a.name.localeCompare(b.name));
}

/** The table to show a returning visitor: the one last open, or else any that can be read. */
export function lastTable(): string | undefined {
  const ids = savedTables().flatMap(({ id, design }) => (design ? id : []));
  return ids.find((id) => JSON.stringify(id) === storage()?.getItem(LAST_OPEN)) ?? ids[0];
}

export function noteLastTable(id: string): void {
  try {
    localStorage.setItem(LAST_OPEN, JSON.stringify(id));
  } catch {
    // A full storage costs the visitor one click.
  }
}

/** The names of the other tables that call this one. */
export function callersOf(id: string): string[] {
  const name = nameKey(savedTable(id)?.name ?? "");
  const meansIt = (call: Reference) =>
    call.id ? call.id === id : nameKey(call.name ?? "") === name;
  return savedTables().flatMap((other) =>
    other.id !== id && other.design && referencesIn(other.design).some(meansIt) ? other.name : [],
  );
}

export function deleteTable(id: string): void {
  localStorage.removeItem(PREFIX + id);
  forgetPlayState(id);
}

/** A call may be saved before its table is, and is tied to it then, so that it survives a rename. */
function bindWaitingCalls(): void {
  const designs = savedTables().flatMap(({ design }) => design ?? []);
  const named = (name: string) => designs.find((each) => nameKey(each.name) === nameKey(name));
  for (const design of designs.filter((each) => unboundNames(each).some(named))) {
    try {
      localStorage.setItem(PREFIX + design.id, writeStored({ design: bindCalls(design, named) }));
    } catch {
      // In a full storage the call still goes by its name.
    }
  }
}

/** The browser's storage as the builder's store. `changed` follows each write. */
export function libraryStore(changed: () => void): Omit<TableStore, "play" | "roll"> {
  return {
    read: (id) => Promise.resolve(savedTable(id)),
    write(design: Design, { over, restart } = {}) {
      if (savedTable(design.id)?.version !== over) return Promise.resolve(undefined);
      try {
        localStorage.setItem(PREFIX + design.id, writeStored({ design }));
      } catch {
        throw new Refusal("browserStorage");
      }
      if (restart) forgetPlayState(design.id);
      bindWaitingCalls();
      changed();
      return Promise.resolve(savedTable(design.id));
    },
    mayCreate: () => true,
    tables: ({ id: own }) =>
      savedTables().flatMap(({ id, name, design }) =>
        design && id !== own ? { name, design: () => design, pick: () => ({ table: design }) } : [],
      ),
  };
}
