import * as v from "valibot";
import { Refusal } from "../../refusal.ts";
import { checkCalls } from "../../tables/draw/call-problems.ts";
import { findAmong, gatherTables, type Reference } from "../../tables/draw/find-tables.ts";
import { rollableDesign } from "../../tables/draw/rollable.ts";
import { checkDesign } from "../../tables/draw/problems.ts";
import type { Design } from "../../tables/design/schema.ts";
import { asDesign } from "../../tables/design/stored.ts";
import { withCalledTables } from "../../tables/native/with-called-tables.ts";
import { parseTable } from "../../tables/read/parse-table.ts";
import { host } from "../../ui/host.ts";
import { say, sayNote } from "../../ui/words.ts";
import { findTable } from "../play/directory.ts";
import { worldPlay } from "../play/host.ts";
import type { Table } from "./family.ts";
import { withLock } from "./lock.ts";
import { uuidIn, WORLD, type Destination } from "./place.ts";
import { saveNew } from "./save.ts";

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
  const designs = await withCalledTables(design, [...others, ...tables.map(asDesign)], {
    uuidOf: (id) => (place.pack ? uuidIn(place.pack, id) : undefined),
    async find(reference) {
      const found = await findTable(reference, place.pack);
      return found && { id: found.id, ...(found.pack && { uuid: found.uuid }) };
    },
  });
  await checkAll(designs);
  const table = await withLock(() => saveNew(designs, place));
  // There is no preview here to show what the reader assumed.
  for (const note of notes) host().tell(sayNote(note), "warning");
  if (designs.length <= others.length) {
    const key = designs.length > 1 ? "Saving.OnlyCalled" : "Saving.OnlyFirst";
    host().tell(say(key, { name: table.name }), "warning");
  }
  return table;
}

/** Refuses a circle of calls, a deleted table and a roll past the limits, before any write. */
async function checkAll([first, ...called]: readonly [Design, ...Design[]]): Promise<void> {
  for (const design of [first, ...called]) checkDesign(design);
  const table = rollableDesign(first);
  const among = findAmong(called.map(rollableDesign));
  const load = async (reference: Reference) => among(reference) ?? worldPlay.load(reference);
  checkCalls(table, await gatherTables(table, load));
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
