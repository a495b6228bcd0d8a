/** Fits a handout's grid and rows to a page. */
import type { SheetRow } from "../../tables/write/sheet.ts";
import { gridView } from "../table-views/grid.ts";
import type { Survey } from "../table-views/survey.ts";

/** From the roomiest down: letters across an outcome's cell, and lines on a Letter page. */
const LAYOUTS = [
  { name: "wide", letters: 70, lines: 40 },
  { name: "halves", letters: 40, lines: 88 },
  { name: "dense", letters: 46, lines: 128 },
  { name: "thirds", letters: 24, lines: 192 },
];

/** Of "2 on d3:", before an outcome. */
const SHARE_LETTERS = 8;

/** The first that fits one page. A table too long for any goes on in two dense columns. */
export function layoutFor(entries: readonly SheetRow[], shareOfPage: number): string {
  const fitting = LAYOUTS.find(({ letters, lines }) => {
    let needed = 0;
    for (const { zone, outcome, among } of entries) {
      const room = Math.max(8, letters - zone.name.length - (among > 1 ? SHARE_LETTERS : 0));
      if (outcome.stock) needed++;
      for (const text of [outcome.text, outcome.description, outcome.moods?.join(", 1 ")]) {
        needed += Math.ceil((text?.length ?? 0) / room);
      }
    }
    return needed <= lines * shareOfPage;
  });
  return fitting?.name ?? "dense";
}

/** Letters across the whole grid, with room for words that wrap early, and its lines on a page. */
const GRID = { letters: 84, lines: 60 };
const SHORTENED = 24;

/** A cell left empty would read as "nothing happens". The list below has the whole text. */
function shortened(outcomes: readonly string[]): string {
  const start = Array.from(outcomes.join(", ").slice(0, 2 * SHORTENED)).slice(0, SHORTENED);
  return `${start.join("").replace(/,? \S*$/, "")}…`;
}

export function gridOf(survey: Survey) {
  const grid = gridView(survey);
  if (!grid) return null;
  const marked = survey.design.zones.some(({ name }) => name);
  const rows = grid.rows.map(({ face, cells }) => ({
    face,
    cells: cells.map(({ total, heat, mark, outcomes, fits }) => {
      const text = fits ? outcomes.join(", ") : shortened(outcomes);
      return {
        total,
        mark: marked ? mark : "",
        shade: (0.28 * heat).toFixed(2),
        text: grid.dense ? "" : text,
      };
    }),
  }));
  const letters = GRID.letters / grid.columns.length;
  let lines = 2;
  for (const { cells } of rows) {
    lines += 1.5 + Math.max(...cells.map(({ text }) => Math.ceil(text.length / letters)));
  }
  return { columns: grid.columns, rows, shareOfPage: lines / GRID.lines };
}
