import type { RollOptions } from "../../tables/chances.ts";
import type { Design } from "../../tables/design.ts";
import type { Table } from "../tables/family.ts";
import type { Played } from "./roller.ts";

/** Rolls any table, ours or not, and posts its card. `table` is a RollTable or its UUID. */
export async function rollTable(table: Table | string, options?: RollOptions): Promise<Played> {
  return (await import("./roller.ts")).rollTable(table, options);
}

/** A trial roll of a design that no table holds as it is. No state moves. */
export async function rollDesign(design: Design): Promise<Played> {
  return (await import("./roller.ts")).rollDesign(design);
}

export async function addToHotbar(table: Table): Promise<void> {
  await (await import("./hotbar.ts")).addToHotbar(table);
}

/** Text that becomes a roll button in a journal. It survives a new name for the table. */
export function journalLink({ uuid, name }: Table): string {
  // Such a name would end the label, or be read as markup. Without one, the button finds it itself.
  return /[{}[\]<>&]/.test(name) ? `[[/zone ${uuid}]]` : `[[/zone ${uuid}]]{${name}}`;
}
