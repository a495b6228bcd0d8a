import { cached } from "../../tables/cached.ts";
import { ownFlags } from "../../tables/native/flags.ts";
import { applyControl } from "../../tables/play/controls.ts";
import { choicesOn, usesMarksAsStock } from "../../tables/play/played-table.ts";
import { reporting } from "../../ui/host.ts";
import { isWriter } from "../queries.ts";
import { hasDesign, isTable } from "../tables/family.ts";
import { isOurWrite } from "../tables/writer.ts";
import { worldPlay } from "./host.ts";

/** By table, the rows whose marks one write has cleared. */
const putBack = new Map<string, Set<string | null>>();

/**
 * When Foundry's sheet clears a row's drawn mark, the outcomes on that row are restocked. Its Reset
 * writes every row, marked or not, which restocks a table with replacement too.
 */
export function followPutBack(
  row: TableResult,
  { drawn }: { drawn?: unknown },
  options: object,
): void {
  const table: unknown = row.parent;
  if (drawn !== false || !isTable(table) || !hasDesign(table)) return;
  // A save clears the mark of a row to which it adds an outcome, and that restocks nothing.
  if (ownFlags(table.flags).pending) return;
  // Nor does Undo, which has put back the stock itself.
  if (isOurWrite(options) || !game.user.isGM) return;
  const { uuid } = table;
  if (!putBack.has(uuid)) reporting(() => restock(uuid));
  cached(putBack, uuid, () => new Set()).add(row.id);
}

async function restock(uuid: string): Promise<void> {
  // The hooks of the other rows have run by the time that this resolves.
  const table = (await isWriter()) && (await worldPlay.load({ uuid }).catch(() => undefined));
  const ids = putBack.get(uuid);
  putBack.delete(uuid);
  if (!table || table.locked || !table.design) return;
  const rows = table.nativeRows.filter(({ id }) => id);
  const back = rows.filter(({ id = "" }) => ids?.has(id));
  const isReset = back.length === rows.length;
  if (!isReset && !usesMarksAsStock(table)) return;
  const onRows = back.flatMap(choicesOn).flat();
  const outcomes = isReset ? undefined : onRows.map(({ id }) => id);
  await applyControl(worldPlay, uuid, { name: "restock", outcomes });
}
