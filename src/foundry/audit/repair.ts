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
import { dataKey, sameData } from "../../tables/same-data.ts";
import type { Table } from "../tables/family.ts";
import { whyLocked } from "../tables/place.ts";
import { withLock } from "../tables/lock.ts";
import { allOrNothing, type Writer } from "../tables/writer.ts";
import { currentTable } from "./snapshot.ts";

export function applyRepair(uuid: string, before: Numbers, after: Numbers): Promise<void> {
  return withLock(async () => {
    const { table, native, history } = await editable(uuid);
    if (!sameData(numbersOf(native), before)) throw new Refusal("repairOutdated");
    const change = changeBetween(before, after);
    await write(table, async (writer) => {
      // The record comes first, so that a repair that stops halfway can be finished or undone.
      await writer.updateTable(table.id, tableUpdate(change.after, [...history, change]));
      await writer.changeRows(table.id, { update: change.after.rows });
    });
  });
}

/** Writes the numbers from before or after `seen`, which must still be the table's last repair. */
export function restoreRepair(uuid: string, seen: Change, side: keyof Change): Promise<void> {
  return withLock(async () => {
    const { table, native, history } = await editable(uuid);
    if (!sameData(lastRepair(native, history), seen)) throw new Refusal("repairOverwritten");
    const now = new Set(numbersOf(native).rows.map(dataKey));
    const update = seen[side].rows.filter((row) => !now.has(dataKey(row)));
    await write(table, async (writer) => {
      await writer.changeRows(table.id, { update });
      const left = side === "before" ? history.slice(0, -1) : history;
      await writer.updateTable(table.id, tableUpdate(seen[side], left));
    });
  });
}

function tableUpdate({ formula }: Numbers, history: readonly Change[]) {
  return { formula, flags: { [MODULE_ID]: { repairs: writeHistory(history) } } };
}

async function editable(uuid: string) {
  const { table, native } = await currentTable(uuid);
  const locked = whyLocked(table);
  if (locked) throw locked;
  const history = readHistory(ownFlags(native.flags).repairs);
  if (!history) throw new Refusal("repairHistoryUnknown");
  return { table, native, history };
}

async function write({ pack }: Table, work: (writer: Writer) => Promise<void>): Promise<void> {
  try {
    await allOrNothing(pack, work);
  } catch (error) {
    // The sentence for `saveNotUndone` tells the user to save again, which is no help here.
    const halfDone = error instanceof Refusal && error.code === "saveNotUndone";
    throw halfDone ? new Refusal("repairHalfDone", error.data) : error;
  }
}
