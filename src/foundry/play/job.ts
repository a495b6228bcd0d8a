import * as v from "valibot";
import { gmJob } from "../queries.ts";
import type { Order } from "./order.ts";

/** The writer checks the order, so that its schema stays out of the start-up script. */
const unchecked = v.unknown() as v.GenericSchema<Order>;

/** Resolves to false if another roll got there first. */
export const stateJob = gmJob("play", unchecked, async (order, asker) =>
  (await import("./writer.ts")).carryOut(order, asker),
);
