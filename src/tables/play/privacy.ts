import { withCarried } from "../design/outcomes.ts";
import type { Rollable } from "../draw/rollable.ts";

/** Who sees a card: everyone, the roller and the GMs, the GMs alone, or the roller alone. */
export type RollMode = "public" | "gm" | "blind" | "self";

/** What the rule of privacy needs to know of a table. */
type Reached = Pick<Rollable, "name" | "uuid" | "secret" | "hidden" | "design">;

/**
 * The tables that make a table private: those that are set so, among itself and all that it can
 * reach by any route and under any switch. `reached` lists those, as `reachableFrom` does. A carried
 * table has its own name, and the rest from the table that carries it.
 */
export function privateTables(reached: readonly Reached[]): Reached[] {
  return reached.flatMap((table) => {
    if (table.secret) return table;
    const carried = table.design ? withCarried(table.design) : [];
    return carried.filter(({ secret }) => secret).map(({ name }) => ({ ...table, name }));
  });
}

/**
 * Who may read a roll. Ask before the dice are thrown: if the answer depended on what came up, a
 * whisper would tell the players which way the roll went.
 */
export function rollModeFor(
  reached: readonly Reached[],
  mayObserve: (uuid: string) => boolean,
  chosen: RollMode,
): RollMode {
  const secrets = privateTables(reached);
  if (secrets.some(({ uuid = "" }) => !mayObserve(uuid))) return "blind";
  return chosen === "public" && secrets.length > 0 ? "gm" : chosen;
}
