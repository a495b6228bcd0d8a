import * as v from "valibot";

const ids = v.array(v.string());
const marks = v.array(v.object({ table: v.string(), rows: ids, drawn: ids }));
const table = v.string();

/** What a client may ask the active GM to write. */
export const orderSchema = v.union([
  v.object({ kind: v.literal("roll"), table, marks, state: v.optional(v.string()) }),
  /** For a roll whose card could not be posted. */
  v.object({ kind: v.literal("takeBack"), table, marks, roll: v.string() }),
  /** `seen` is the count of changes behind the button that was pressed. */
  v.object({ kind: v.literal("control"), table, control: v.string(), seen: v.number() }),
]);
export type Order = v.InferOutput<typeof orderSchema>;
