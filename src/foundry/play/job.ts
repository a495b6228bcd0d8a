import * as v from "valibot";
import { gmJob } from "../queries.ts";

const ids = v.array(v.string());
const marks = v.array(v.object({ table: v.string(), rows: ids, drawn: ids }));
const table = v.string();

const orderSchema = v.variant("kind", [
  v.object({ kind: v.literal("roll"), table, marks, state: v.optional(v.string()) }),
  /** For a roll whose card could not be posted. */
  v.object({ kind: v.literal("takeBack"), table, marks, roll: v.string() }),
  /** `seen` is the count of changes behind the button that was pressed. */
  v.object({ kind: v.literal("control"), table, control: v.string(), seen: v.number() }),
]);
export type Order = v.InferOutput<typeof orderSchema>;

/** Resolves to false if another roll got there first. */
export const stateJob = gmJob("play", orderSchema, async (order, asker) =>
  (await import("./writer.ts")).carryOut(order, asker),
);
