import { sameData } from "../same-data.ts";
import type { RowSource } from "./compile.ts";
import { inOurFlags } from "./flags.ts";
import { rowFingerprint } from "./row-fingerprints.ts";
import { readNativeTable, type NativeRow } from "./table.ts";

type RowUpdate = Pick<RowSource, "_id"> & Partial<RowSource>;

/** The fewest writes that turn one set of rows into another. */
export function rowChanges(before: readonly NativeRow[], after: readonly RowSource[]) {
  const left = new Map(before.map((row) => [row.id, row]));
  const create = after.filter(({ _id }) => !left.has(_id));
  const update = readNativeTable({ results: after }).rows.flatMap((row, i): RowUpdate[] => {
    const old = left.get(row.id);
    if (!old || !left.delete(row.id)) return [];
    const { name, html, outcomeIds: outcomes } = row;
    const sameWords =
      (old.name === name && old.html === html) ||
      rowFingerprint({ name: old.name, html: old.html }) === rowFingerprint({ name, html });
    const changes = {
      ...(!sameData(old.range, row.range) && { range: row.range }),
      ...(old.weight !== row.weight && { weight: row.weight }),
      ...(old.drawn !== row.drawn && { drawn: row.drawn }),
      ...(!sameWords && { name, description: html }),
      ...(old.img !== row.img && { img: after[i]?.img }),
      ...(old.link?.uuid !== row.link?.uuid && { documentUuid: row.link?.uuid }),
      ...(outcomes && !sameData(old.outcomeIds, outcomes) && { flags: inOurFlags({ outcomes }) }),
    };
    return Object.keys(changes).length > 0 ? [{ _id: row.id, ...changes }] : [];
  });
  return { create, update, delete: [...left.keys()].map((_id) => ({ _id })) };
}
