import { cached } from "../cached.ts";
import { isLayout, type Row } from "../draw/layout.ts";
import type { RowSource } from "./compile.ts";
import { ownFlags } from "./flags.ts";
import { idsOf, outcomeRows, type RowTree, type TreeRow } from "./row-tree.ts";

/** Stands in for an outcome's id on the row of a zone that has no outcome left. */
const NO_OUTCOME = "";

/** For each designed row, the present row of the same outcome, and on the same totals if it can. */
export function predecessors(rows: readonly Row[], before: readonly TreeRow[]) {
  const found = rows.map((): TreeRow | undefined => undefined);
  const taken = new Set<TreeRow>();
  const keysOf = (ids: readonly string[], toSubTable: boolean, range?: Row["range"]) =>
    (ids.length > 0 ? ids : [NO_OUTCOME]).map(
      (id) => `${String(toSubTable)} ${id} ${String(range)}`,
    );
  for (const inPlace of [true, false]) {
    const free = new Map<string, TreeRow[]>();
    for (const old of before.filter((row) => !taken.has(row))) {
      for (const key of keysOf(knownAs(old), !!old.subTable, inPlace ? old.range : undefined)) {
        cached(free, key, () => []).push(old);
      }
    }
    for (const [i, { next, range }] of rows.entries()) {
      const old = (found[i] ??= keysOf(idsOf(next), isLayout(next), inPlace ? range : undefined)
        .flatMap((key) => free.get(key) ?? [])
        .find((row) => !taken.has(row)));
      if (old) taken.add(old);
    }
  }
  // A sub-table whose outcomes have all been replaced is matched by its totals.
  const left = before.filter((row) => row.subTable && !taken.has(row));
  const byTotals = new Map(left.map((row) => [String(row.range), row]));
  return rows.map(
    ({ next, range }, i) => found[i] ?? (isLayout(next) ? byTotals.get(String(range)) : undefined),
  );
}

/** Gives a new row the id, the drawn mark and other modules' flags of its outcome's old row. */
export function inheritFrom(before: RowTree | undefined, restart = false) {
  const rows = before ? outcomeRows(before) : [];
  const byOutcome = new Map(rows.flatMap((row) => knownAs(row).map((id) => [id, row] as const)));
  // Our own table without replacement keeps what is used up in its play state. A mark that went
  // into one of its sub-tables would outlast every reset.
  const marksMove = before?.replacement !== false || !ownFlags(before.flags).design;
  return (source: RowSource, { next }: Row, old: TreeRow | undefined): RowSource => {
    const sameOutcomes = idsOf(next).map((id) => byOutcome.get(id));
    const earlier = old ?? (isLayout(next) ? undefined : sameOutcomes[0]);
    return {
      ...source,
      // Foundry guards a row's type against updates, so a row of another type is made anew.
      ...(old && Boolean(old.link) === (source.type === "document") && { _id: old.id }),
      // A design has no place for a picture on the row that leads to a sub-table.
      ...(old?.subTable && old.img && { img: old.img }),
      drawn: sameOutcomes.every(
        (row) => row && !restart && (old ? old.drawn : marksMove && row.drawn),
      ),
      flags: { ...earlier?.flags, ...source.flags },
    };
  };
}

/** The outcome ids that match a row. Its own id is one, since an adopted outcome takes that. */
function knownAs({ id, outcomeIds, subTable }: TreeRow): string[] {
  const own = outcomeIds.length > 0 ? outcomeIds : [NO_OUTCOME];
  return [id, ...(subTable?.rows.flatMap(knownAs) ?? own)];
}
