import type { RollOptions } from "../../tables/chances.ts";
import type { Table } from "../tables/family.ts";
import type { Played } from "./roller.ts";

/** Rolls any table, ours or not, and posts its card. `table` is a RollTable or its UUID. */
export async function rollTable(table: Table | string, options?: RollOptions): Promise<Played> {
  return (await import("./roller.ts")).rollTable(table, options);
}
