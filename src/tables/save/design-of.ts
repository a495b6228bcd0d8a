import { Refusal } from "../../refusal.ts";
import type { Design, Range, Zone } from "../design/schema.ts";
import { asDesign } from "../design/stored.ts";
import { endingsOf, type Row } from "../draw/layout.ts";
import { Lookup } from "../draw/lookup.ts";
import { checkDesign, problemsOf } from "../draw/problems.ts";
import type { Rollable } from "../draw/rollable.ts";

/** A sound design that rolls as this table does before any play. */
export function designOf(table: Rollable): Design {
  if (table.hidden) throw new Refusal("mayNotOpenTable");
  const own = table.design ?? asDesign(fromRows(table));
  checkDesign(own);
  // In Foundry's sheet, a table can get another name or cover without its design being touched.
  return { ...own, name: table.name, cover: table.cover ?? own.cover };
}

/** Each row is a zone of its own, so that without replacement each can still come up once. */
function fromRows(table: Rollable): Design {
  const { id = "", name, formula, secret } = table;
  const rows = table.rows.map((row) => ({ ...row, drawn: false }));
  const zones = rows.map((row) => zoneOf(row.range, [row]));
  const design = { id, name, formula, zones, ...(secret && { secret }) };
  if (problemsOf(design).length === 0) return design;
  // Foundry throws again in a gap, and gives all rows that overlap. One die has the same chances.
  let high = 0;
  const dealt = new Lookup({ ...table, rows })
    .landings()
    .map((landing) => zoneOf([high + 1, (high += Number(landing.ways))], landing.rows));
  return high > 0 ? { ...design, formula: `1d${high}`, zones: dealt } : design;
}

function zoneOf(range: Range, rows: readonly Row[]): Zone {
  const outcomes = rows.flatMap(({ next }) => endingsOf(next)).flatMap((each) => each.outcomes);
  return { name: "", ranges: [range], outcomes, ...(outcomes[1] && { sharing: "together" }) };
}
