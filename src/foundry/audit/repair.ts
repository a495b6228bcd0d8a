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
import { MODULE_ID, ownFlags } from "../../tables/native/flags.ts";
import { sameData } from "../../tables/same-data.ts";
import { updateTables, writeRows, type Write } from "../../tables/save/writes.ts";
import type { Table } from "../tables/family.ts";
import { whyLocked } from "../tables/place.ts";
import { withLock } from "../tables/lock.ts";
import { writeAll } from "../tables/writer.ts";
import { currentTable } from "./snapshot.ts";

export function applyRepair(uuid: string, before: Numbers, after: Numbers): Promise<void> {
  return withLock(async () => {
    const { table, native, history } = await editable(uuid);
    if (!sameData(numbersOf(native), before)) throw new Refusal("repairOutdated");
    const change = changeBetween(before, after);
    await write(table, [
      // The record comes first, so that a repair that stops halfway can be finished or undone.
      tableUpdate(table, change.after, [...history, change]),
      writeRows("update", table.id, change.after.rows),
    ]);
  });
}

/** Writes the numbers from before or after `seen`, which must still be the table's last repair. */
export function restoreRepair(uuid: string, seen: Change, side: keyof Change): Promise<void> {
  return withLock(async () => {
    const { table, native, history } = await editable(uuid);
    if (!sameData(lastRepair(native, history), seen)) throw new Refusal("repairOverwritten");
    const left = side === "before" ? history.slice(0, -1) : history;
    await write(table, [
      writeRows("update", table.id, seen[side].rows),
      tableUpdate(table, seen[side], left),
    ]);
  });
}

function tableUpdate({ id }: Table, { formula }: Numbers, history: readonly Change[]): Write {
  return updateTables({
    _id: id,
    formula,
    flags: { [MODULE_ID]: { repairs: writeHistory(history) } },
  });
}

async function editable(uuid: string) {
  const { table, native } = await currentTable(uuid);
  const locked = whyLocked(table);
  if (locked) throw locked;
  const history = readHistory(ownFlags(native.flags).repairs);
  if (!history) throw new Refusal("repairHistoryUnknown");
  return { table, native, history };
}

async function write({ pack }: Table, writes: readonly Write[]): Promise<void> {
  try {
    await writeAll(pack, writes);
  } catch (error) {
    // The sentence for `saveNotUndone` tells the user to save again, which is no help here.
    const halfDone = error instanceof Refusal && error.code === "saveNotUndone";
    throw halfDone ? new Refusal("repairHalfDone", error.data) : error;
  }
}
