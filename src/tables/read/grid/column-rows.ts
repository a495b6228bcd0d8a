import { Refusal } from "../../../refusal.ts";
import { addTo } from "../../add-to.ts";
import { splitOutcomes } from "../../design/outcome-list.ts";
import { oneLine } from "../../one-line.ts";
import { defaultZones } from "../notation/rarities.ts";
import { isNone, rarityOf, sharingOf, type Role } from "../notation/vocabulary.ts";
import { readWeight, valueOf, weightedTable } from "../notation/weights.ts";
import { joinWrapped } from "../notation/wraps.ts";
import { excerpt, type Notes } from "../notes.ts";
import {
  listTable,
  type Heading,
  type RawOutcome,
  type RawRow,
  type RawTable,
} from "../raw-table.ts";
import type { Column } from "./columns.ts";

export interface Sheet {
  /** The input's line for each row. */
  readonly lines: readonly number[];
  readonly columns: readonly Column[];
  readonly notes: Notes;
}

/** Finds an outcome column's description, zone and so on: the nearest to its right, or else the leftmost. */
function beside({ columns }: Sheet, outcome: Column): (role: Role, row: number) => string {
  const order = [...columns.slice(columns.indexOf(outcome)), ...columns].reverse();
  const byRole = new Map(order.map((column) => [column.role, column]));
  return (role, row) => byRole.get(role)?.cells[row] ?? "";
}

function outcomeAt(text: string, cell: (role: Role) => string): RawOutcome {
  const description = cell("description");
  const next = cell("next");
  const moods = splitOutcomes(cell("moods"));
  return {
    text: oneLine(text),
    ...(description && { description }),
    ...(moods.length > 0 && { moods }),
    ...(next && { next }),
  };
}

type Row = Omit<RawRow, "outcomes" | "stated"> & { outcomes: RawOutcome[]; stated?: number };

/** With `optional`, an outcome may have no totals in this column, as when a terrain lacks it. */
export function rolledRows(
  sheet: Sheet,
  roll: Column,
  outcome: Column,
  optional: boolean,
): RawRow[] {
  const { lines, notes } = sheet;
  const cellAt = beside(sheet, outcome);
  const listsOutcomes = /^(?:outcomes|results|entries)$/i.test(outcome.title);
  const rows: Row[] = [];
  for (const [i, line] of lines.entries()) {
    const cell = (role: Role) => cellAt(role, i);
    const totals = roll.totals[i];
    const written = roll.cells[i] ?? "";
    const text = outcome.cells[i] ?? "";
    const last = rows.at(-1);
    if (!totals) {
      if (isNone(written) && (optional || isNone(text))) continue;
      if (/^[-–—−]+$/.test(written)) {
        notes.add("rowNeverRolledLeftOut", { line, text: excerpt(text) });
        continue;
      }
      if (written && (text || /\d/.test(written) || !last)) {
        throw new Refusal("totalsUnreadable", { line, text: excerpt(written) });
      }
      const wrapped = last?.outcomes.at(-1);
      if (!wrapped || (!written && /^\p{Lu}/u.test(text))) {
        throw new Refusal("rowWithoutTotals", { line, text: excerpt(text) });
      }
      if (/^\p{Lu}/u.test(written)) notes.leftOut({ number: line, text: written });
      else
        wrapped.text = joinWrapped(wrapped.text, [{ number: line, text: written || text }], notes);
      continue;
    }
    if (!text) throw new Refusal("rowWithoutOutcome", { line });
    const zone = cell("zone");
    const sharing = sharingOf(cell("sharing"));
    const chance = readWeight(cell("chance"));
    const stated = chance?.ofWhole ? { stated: valueOf(chance) } : {};
    if (zone && listsOutcomes) {
      const outcomes = splitOutcomes(text).map((each) => ({ text: each }));
      rows.push({ line, totals, zone, outcomes, ...stated });
      continue;
    }
    const sameTotals = last && roll.cells[i - 1] === written && last.zone === zone;
    if (sameTotals && (zone || sharing)) {
      last.outcomes.push(outcomeAt(text, cell));
      if (last.stated !== undefined && sharing !== "together") last.stated += stated.stated ?? 0;
    } else {
      const outcomes = [outcomeAt(text, cell)];
      rows.push({ line, totals, zone, outcomes, perOutcome: true, ...stated, sharing });
    }
    if (chance && !chance.ofWhole) notes.add("weightsLeftOut");
  }
  return rows;
}

/** A column without totals: its rows go by their zones, by their weights, or are equally likely. */
export function listedTable(sheet: Sheet, column: Column, heading: Heading): RawTable {
  const cellAt = beside(sheet, column);
  const items = sheet.lines.flatMap((line, i) => {
    const text = column.cells[i];
    const cell = (role: Role) => cellAt(role, i);
    if (!text && cell("chance")) throw new Refusal("rowWithoutOutcome", { line });
    return text
      ? { line, cell: cell("chance"), zone: cell("zone"), outcome: outcomeAt(text, cell) }
      : [];
  });
  if (items.some(({ cell }) => cell)) {
    // A spreadsheet's last row often adds up the others.
    const sum =
      /^(?:(?:grand )?totals?|sum|summe|gesamt):?$/i.test(items.at(-1)?.outcome.text ?? "") &&
      items.pop();
    if (sum) sheet.notes.leftOut({ number: sum.line, text: sum.outcome.text });
    return { ...heading, ...weightedTable(heading.name, items, sheet.notes) };
  }
  if (!items.some(({ zone }) => zone)) {
    return listTable(
      heading,
      items.map(({ line, outcome }) => ({ line, ...outcome })),
    );
  }
  const zones = new Map<number, typeof items>();
  for (const item of items) {
    const rarity = rarityOf(item.zone);
    if (rarity < 0) throw new Refusal("zoneUnknown", { line: item.line, zone: excerpt(item.zone) });
    addTo(zones, rarity, item);
  }
  // With one row for each zone, a cell lists its outcomes; with several, each row is one.
  const listing = zones.size === items.length;
  const rows = [...zones.values()].map((group) => ({
    line: group[0]?.line ?? 1,
    name: group[0]?.zone ?? "",
    outcomes: group.flatMap(({ outcome }) =>
      listing ? splitOutcomes(outcome.text).map((text) => ({ ...outcome, text })) : outcome,
    ),
  }));
  return defaultZones(heading, rows);
}
