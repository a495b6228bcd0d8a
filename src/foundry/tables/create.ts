import * as v from "valibot";
import { Refusal } from "../../refusal.ts";
import { asDesign } from "../../tables/design/stored.ts";
import { parseTable } from "../../tables/read/parse-table.ts";
import { calledBy } from "../../tables/save/gather.ts";
import { saveNewTables } from "../../tables/save/plan.ts";
import { host } from "../../ui/host.ts";
import { say, sayNote } from "../../ui/words.ts";
import { existingTable, type Table } from "./family.ts";
import { WORLD, type Destination } from "./place.ts";
import { WorldStore } from "./world-store.ts";

const optionsSchema = v.nullish(
  v.object({
    folder: v.optional(v.unknown()),
    tables: v.nullish(v.array(v.unknown()), []),
    procedure: v.nullish(v.boolean()),
  }),
  {},
);

/** Both come from a macro, so either may be anything. */
export async function createTable(designOrText: unknown, options?: unknown): Promise<Table> {
  const read = v.safeParse(optionsSchema, options);
  if (!read.success || options instanceof Folder) throw new Refusal("badCreateOptions");
  const { folder, tables, procedure } = read.output;
  const place = await placeFor(folder);
  const isText = typeof designOrText === "string" || designOrText instanceof Uint8Array;
  const { design, notes, others } = isText
    ? parseTable(designOrText, { procedure: procedure ?? undefined })
    : { design: asDesign(designOrText), notes: [], others: [] };
  const store = new WorldStore(undefined, place);
  const called = [...others, ...tables.map(asDesign)];
  const [first] = await saveNewTables(store, { tables: [design], called }, say);
  const table = await existingTable(store.uuidOf(first.id));
  const { length } = calledBy([design], others);
  // There is no preview here to show what the reader assumed.
  for (const note of notes) host().tell(sayNote(note), "warning");
  if (length < others.length) {
    const key = length > 0 ? "Saving.OnlyCalled" : "Saving.OnlyFirst";
    host().tell(say(key, { name: table.name }), "warning");
  }
  return table;
}

async function placeFor(given: unknown): Promise<Destination> {
  if (given === undefined || given === null) return WORLD;
  const folder: unknown = typeof given === "string" ? await folderCalled(given) : given;
  if (!(folder instanceof Folder) || folder.type !== "RollTable") {
    throw new Refusal("notATableFolder");
  }
  return { pack: folder.pack, folder: folder.id };
}

async function folderCalled(key: string): Promise<unknown> {
  const named = game.folders.find(({ type, name }) => type === "RollTable" && name === key);
  return game.folders.get(key) ?? named ?? (/\bFolder\.\w+$/.test(key) ? fromUuid(key) : undefined);
}
