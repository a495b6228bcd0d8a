import { Refusal } from "../../refusal.ts";
import {
  changeBetween,
  lastRepair,
  numbersOf,
  readHistory,
  writeHistory,
  type Change,
  type Numbers,
} from "../../tables/audit/changes.ts";
import { inOurFlags, ownFlags } from "../../tables/native/flags.ts";
import type { NativeTable } from "../../tables/native/table.ts";
import { sameData } from "../../tables/same-data.ts";
import { updateTables, writeRows, type Write } from "../../tables/save/writes.ts";
import { withLock } from "../tables/lock.ts";
import { whyLocked } from "../tables/place.ts";
import { writeAll } from "../tables/writer.ts";
import { currentTable } from "./snapshot.ts";

export function applyRepair(uuid: string, before: Numbers, after: Numbers): Promise<void> {
  return writeRepair(uuid, (table, history) => {
    if (!sameData(numbersOf(table), before)) throw new Refusal("repairOutdated");
    const change = changeBetween(before, after);
    // The record comes first, so that a repair that stops halfway can be finished or undone.
    return writesOf(table, change.after, [...history, change]);
  });
}

/** Writes the numbers from before or after `seen`, which must still be the table's last repair. */
export function restoreRepair(uuid: string, seen: Change, side: keyof Change): Promise<void> {
  return writeRepair(uuid, (table, history) => {
    if (!sameData(lastRepair(table, history), seen)) throw new Refusal("repairOverwritten");
    const left = side === "before" ? history.slice(0, -1) : history;
    // The record goes last, for the same reason.
    return writesOf(table, seen[side], left).reverse();
  });
}

/** The table's formula with its record of repairs, and then its rows. */
function writesOf({ id }: NativeTable, { formula, rows }: Numbers, history: Change[]): Write[] {
  const flags = inOurFlags({ repairs: writeHistory(history) });
  return [updateTables({ _id: id, formula, flags }), writeRows("update", id, rows)];
}

function writeRepair(
  uuid: string,
  plan: (table: NativeTable, history: Change[]) => Write[],
): Promise<void> {
  return withLock(async () => {
    const { table, native } = await currentTable(uuid);
    const locked = whyLocked(table);
    if (locked) throw locked;
    const history = readHistory(ownFlags(native.flags).repairs);
    if (!history) throw new Refusal("repairHistoryUnknown");
    await writeAll(table.pack, plan(native, history)).catch((error: unknown) => {
      // The sentence for `saveNotUndone` tells the user to save again, which is no help here.
      const halfDone = error instanceof Refusal && error.code === "saveNotUndone";
      throw halfDone ? new Refusal("repairHalfDone", error.data) : error;
    });
  });
}
