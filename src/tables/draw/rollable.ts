import type { Refusal } from "../../refusal.ts";
import { without } from "../design/curve.ts";
import type { Design } from "../design/schema.ts";
import type { TableState } from "../programmes/index.ts";
import { isMarked, layOut, type Layout, type Row } from "./layout.ts";
import type { Situation } from "./situation.ts";

/** Any table in the shape of a laid-out design. Its rows may overlap, leave gaps or be drawn. */
export interface Rollable extends Layout {
  readonly id?: string;
  readonly uuid?: string;
  /** False if what comes up is not put back. */
  readonly replacement?: boolean;
  readonly secret?: boolean;
  /** Its picture and description, if it is a RollTable. */
  readonly cover?: Design["cover"];
  /** This user may not read it, though a roll of theirs may call it. */
  readonly hidden?: boolean;
  /** Only if the rows are this design's own, so that they know their tags, calls and programmes. */
  readonly design?: Design;
  readonly state?: TableState;
  /** Why this user's roll can write neither state nor marks to the table. */
  readonly locked?: Refusal;
}

export function rollableDesign(design: Design): Rollable {
  const { id, secret = false, cover } = design;
  return {
    ...layOut(design),
    id,
    secret,
    replacement: cover?.replacement ?? true,
    design,
  };
}

/**
 * The table as this situation leaves it. Totals whose native row is marked as drawn stay drawn. In a
 * table made elsewhere, `used` goes by the ids of rows.
 */
export function inSituation(table: Rollable, situation: Situation): Rollable {
  const { design, rows: before } = table;
  const { used = {}, weights = {}, when = [] } = situation;
  const atStart = [used, weights, when].every((part) => Object.keys(part).length === 0);
  if (atStart) return table;
  if (!design) {
    const rows = before.map((row) => (used[row.id ?? ""] ? { ...row, drawn: true } : row));
    return { ...table, rows };
  }
  const ids = new Map(before.map(({ range, id }) => [String(range), id]));
  let rows = layOut(design, { ...situation, once: table.replacement === false }).rows.map(
    (row): Row => (row.drawn ? row : { ...row, id: ids.get(String(row.range)) }),
  );
  for (const mark of before.filter(isMarked)) {
    const rest = (row: Row) => without([row.range], mark.range).map((range) => ({ ...row, range }));
    rows = [...rows.flatMap(rest), mark];
  }
  return { ...table, rows: rows.sort((a, b) => a.range[0] - b.range[0]) };
}
