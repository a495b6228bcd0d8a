import * as v from "valibot";
import { Refusal } from "../../refusal.ts";
import { ENTRIES } from "../design/schema.ts";
import { partEntries, settingsEntries } from "../programmes/index.ts";

// What a roll needs, and text has no words for, is written as one line of JSON.

const { switches, always } = ENTRIES.design;
const cover = v.optional(v.object({ replacement: v.optional(v.boolean()) }));

export const TABLE_SETTINGS = v.object({ ...settingsEntries, cover, switches, always });

/** `linksTo` is the name of a table in the same file. */
export const OUTCOME_SETTINGS = v.object({ ...partEntries, linksTo: v.optional(v.string()) });

/** Empty if `source` has none of the schema's fields. */
export function writeSettings(schema: v.GenericSchema, source: object): string {
  return JSON.stringify(v.parse(schema, source)).replace(/^\{\}$/, "");
}

export function readSettings<Read>(
  schema: v.GenericSchema<unknown, Read>,
  text: string,
  line: number,
): Read {
  const read = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), text);
  if (!read.success) throw new Refusal("settingsUnreadable", { line });
  return read.output;
}
