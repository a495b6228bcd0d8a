import { shownText, unescaped } from "../../tables/design/calls.ts";
import { diceName } from "../../tables/design/curve.ts";
import type { Design } from "../../tables/design/schema.ts";
import { hasTags } from "../../tables/design/tags.ts";
import { valuesOn } from "../../tables/draw/situation.ts";
import { namedTables } from "../../tables/write/named-tables.ts";
import { typedOutcome } from "../../tables/write/procedure-lines.ts";
import { entriesOf, type SheetRow } from "../../tables/write/sheet.ts";
import { spellTotals } from "../../tables/write/totals.ts";
import { percent } from "../numbers.ts";
import { outcomePrintLines, programmePrint } from "../programmes/index.ts";
import { gridView } from "../table-views/grid.ts";
import { Survey } from "../table-views/survey.ts";
import { say, sayList } from "../words.ts";

declare module "../templates.ts" {
  interface Views {
    "export/handout": ReturnType<typeof handoutView> & { onPaper?: boolean };
  }
}

/** From the roomiest down: letters across an outcome's cell, and lines on a Letter page. */
const LAYOUTS = [
  { name: "wide", letters: 70, lines: 40 },
  { name: "halves", letters: 40, lines: 88 },
  { name: "dense", letters: 46, lines: 128 },
  { name: "thirds", letters: 24, lines: 192 },
];

/** The first that fits one page. A table too long for any goes on in two dense columns. */
function layoutFor(entries: readonly SheetRow[], shareOfPage: number): string {
  const fitting = LAYOUTS.find(({ letters, lines }) => {
    let needed = 0;
    for (const { zone, outcome } of entries) {
      const room = Math.max(8, letters - zone.name.length);
      for (const text of [outcome.text, outcome.description, outcome.moods?.join(", 1 ")]) {
        needed += Math.ceil((text?.length ?? 0) / room);
      }
    }
    return needed <= lines * shareOfPage;
  });
  return fitting?.name ?? "dense";
}

/** The table for paper or a journal page: all that is needed to roll it by hand. */
export function handoutView(design: Design, called: readonly Design[] = []) {
  const tables = namedTables(design, called).map((table, i) => {
    const survey = new Survey(table);
    // A grid shows one setting of the switches, and would mislead for the others.
    const grid = i === 0 && !table.switches ? gridOf(survey) : null;
    const entries = entriesOf(table);

    return {
      name: i > 0 && table.name,
      dice: diceName(table.formula),
      lines: procedureLines(table),
      grid,
      layout: layoutFor(entries, 1 - (grid?.shareOfPage ?? 0) - programmePrint(table).shareOfPage),
      hasZones: table.zones.some((zone) => zone.name),
      rows: entries.map((entry) => rowView(entry, survey)),
    };
  });
  return {
    name: design.name || say("Table.Untitled"),
    roll: say("Export.Roll", { dice: diceName(design.formula) }),
    tables,
    programme: programmePrint(design),
  };
}

function procedureLines(design: Design): string[] {
  const { switches = [], always = "" } = design;
  const start = sayList(valuesOn(design).flat());
  return [
    ...switches.map((values) => say("Export.When", { values: values.join(", ") })),
    start && say("Export.AtStart", { values: start }),
    always && say("Export.Always", { calls: unescaped(always) }),
  ].filter(Boolean);
}

/** Letters across the whole grid, with room for words that wrap early, and its lines on a page. */
const GRID = { letters: 84, lines: 60 };
const SHORTENED = 24;

/** A cell left empty would read as "nothing happens". The list below has the whole text. */
function shortened(outcomes: readonly string[]): string {
  const start = Array.from(outcomes.join(", ").slice(0, 2 * SHORTENED)).slice(0, SHORTENED);
  return `${start.join("").replace(/,? \S*$/, "")}…`;
}

function gridOf(survey: Survey) {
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

function rowView(entry: SheetRow, survey: Survey) {
  const { design } = survey;
  const { zone, ranges, outcome, place, among, chance } = entry;
  const { text, description, moods = [], table } = outcome;
  const moodList = moods
    .map((mood, i) => say("Export.Mood", { face: i + 1, mood: shownText(mood, design) }))
    .join(", ");
  const remarks = [
    table && say("Export.ThenRollOn", { name: table.name }),
    !table && moods.length > 0 && say("Export.Moods", { faces: moods.length, moods: moodList }),
    ...outcomePrintLines(design, outcome),
    description,
  ];
  return {
    opens: place === 1,
    totals: spellTotals(design.formula, ranges),
    // Tags change what shares a zone, so no one die picks among its outcomes.
    share:
      zone.sharing === "together"
        ? place > 1 && say("Export.And")
        : among > 1 && !zone.outcomes.some(hasTags) && say("Export.Share", { place, among }),
    mark: zone.name && survey.lookOf(zone).mark,
    zone: zone.name,
    text: design.procedure ? unescaped(typedOutcome(outcome, design)) : text,
    remarks: remarks.filter(Boolean),
    chance: percent(chance),
  };
}
