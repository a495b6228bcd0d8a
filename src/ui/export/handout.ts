import { readParts, type TextPart } from "../../tables/design/calls.ts";
import { curveOf, diceName, spellRanges } from "../../tables/design/curve.ts";
import { mapTexts } from "../../tables/design/map-texts.ts";
import type { Design, Outcome, Range, Zone } from "../../tables/design/schema.ts";
import { dealZone, sharesOf } from "../../tables/design/sharing.ts";
import { hasTags, nameKey } from "../../tables/design/tags.ts";
import { chancesInZones } from "../../tables/draw/chances.ts";
import { outcomesLeft, valuesOn } from "../../tables/draw/situation.ts";
import { runsOf, type Run } from "../../tables/read/runs.ts";
import { namedTables } from "../../tables/write/named-tables.ts";
import { entriesOf, type SheetRow } from "../../tables/write/sheet.ts";
import { spellTotals } from "../../tables/write/totals.ts";
import { number, percent } from "../numbers.ts";
import { outcomePrintLines, programmePrint } from "../programmes/index.ts";
import { gridView } from "../table-views/grid.ts";
import { Survey } from "../table-views/survey.ts";
import { say, sayCount, sayList } from "../words.ts";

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

/** Of "2 on d3:", before an outcome. */
const SHARE_LETTERS = 8;

/** The first that fits one page. A table too long for any goes on in two dense columns. */
function layoutFor(entries: readonly SheetRow[], shareOfPage: number): string {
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

/** The table for paper or a journal page: all that is needed to roll it by hand. */
export function handoutView(design: Design, called: readonly Design[] = []) {
  const named = namedTables(design, called);
  const names = new Set(named.map(({ name }) => nameKey(name)));
  return {
    name: design.name || say("Table.Untitled"),
    tables: named.map((table, i) => tableView(withOwnDie(inWords(table, names)), i === 0)),
    programme: programmePrint(design),
  };
}

/** As plain text, with its calls of these tables, and of those that it is bound to, in words. */
function inWords(design: Design, names: ReadonlySet<string>): Design {
  const bound = design.calls?.map(({ name }) => nameKey(name));
  const word = (part: TextPart) => {
    if (part.kind !== "call") return part.kind === "text" ? part.text : part.typed;
    const { name, count, different, chance } = part;
    if (!names.has(nameKey(name)) && !bound?.includes(nameKey(name))) return part.typed;
    const how = count === "1" ? "Once" : different ? "Different" : "Times";
    const call = say(`Export.Call.${how}`, { name, count: diceName(count) });
    if (!chance) return `[${call}]`;
    const percent = number(Number(100n * chance.numerator) / Number(chance.denominator));
    return `[${say("Export.Call.Chance", { percent, call })}]`;
  };
  return { ...mapTexts(design, (text) => readParts(text).map(word).join("")), procedure: false };
}

/** Nobody rolls 1d1: the die that shares its one zone becomes the table's. */
function withOwnDie(design: Design): Design {
  const [zone, other] = design.zones;
  if (!zone || other || !isFixed(design) || zone.sharing === "together" || isSwitched(zone)) {
    return design;
  }
  const { faces, sides } = dieFor(zone.outcomes);
  const zones = Array.from(faces, ([outcome, range]) => ({
    name: "",
    ranges: [range],
    outcomes: [outcome],
  }));
  return { ...design, formula: `1d${sides}`, zones };
}

function isFixed({ formula }: Design): boolean {
  return curveOf(formula).totals.length === 1;
}

function isSwitched({ outcomes }: Zone): boolean {
  return outcomes.some(({ when }) => when?.length);
}

/** The die that picks among these outcomes. */
function dieFor(outcomes: readonly Outcome[]) {
  const shares = sharesOf(outcomes);
  const faces = new Map<Outcome, Range>();
  let sides = 0;
  for (const [i, outcome] of outcomes.entries()) {
    faces.set(outcome, [sides + 1, (sides += shares[i] ?? 1)]);
  }
  return { faces, sides };
}

/** Further columns go into a further copy of the rows. */
const COLUMNS_ACROSS = 6;

function tableView(table: Design, isMain: boolean) {
  const survey = new Survey(table);
  // A grid shows one setting of the switches, and would mislead for the others.
  const grid = isMain && !table.switches ? gridOf(survey) : null;
  const entries = entriesOf(table);
  const columns = settingsOf(table).map((values) => columnOf(table, values));
  const dice = !isFixed(table) && diceName(table.formula);
  const shareOfPage = 1 - (grid?.shareOfPage ?? 0) - programmePrint(table).shareOfPage;
  const zones = runsOf(entries, (entry, before) => entry.zone !== before.zone);
  return {
    name: !isMain && table.name,
    dice,
    lines: [
      isMain && dice && say("Export.Roll", { dice }),
      table.switches && say("Export.Columns", { values: sayList(valuesOn(table).flat()) }),
      entries.some(({ outcome }) => outcome.stock) && say("Export.CrossOff"),
      table.always && say("Export.Always", { calls: table.always }),
    ].filter(Boolean),
    grid,
    layout: columns.length > 1 ? "wide" : layoutFor(entries, shareOfPage),
    hasZones: table.zones.some((zone) => zone.name),
    sheets: runsOf(columns, (column) => columns.indexOf(column) % COLUMNS_ACROSS === 0).map(
      (shown) => ({
        headings: shown.map(({ heading }) => heading),
        zones: zones.map((rows) => zoneView(rows, survey, shown)),
      }),
    ),
  };
}

const MOST_SETTINGS = 36;

/** Every way to set the switches. If those are too many, each value by itself. */
function settingsOf({ switches = [] }: Design): string[][] {
  let settings: string[][] = [[]];
  for (const values of switches) {
    settings = settings.flatMap((setting) => values.map((value) => [...setting, value]));
    if (settings.length > MOST_SETTINGS) return switches.flat().map((value) => [value]);
  }
  return settings;
}

/** With these values on: how each outcome that can come up is picked in its zone, and its chance. */
function columnOf(table: Design, values: readonly string[]) {
  // A switch starts on its first value.
  const design = {
    ...table,
    switches: table.switches?.map((all) => [
      ...all.filter((value) => values.includes(value)),
      ...all,
    ]),
  };
  const left = outcomesLeft(design, {});
  const picks = new Map<Outcome, string>();
  for (const zone of design.zones) {
    const hands = dealZone({ ...zone, outcomes: left(zone) }, curveOf(design.formula));
    // A zone without tags has a row for each of its hands, which shows these totals.
    const namesTotals = hands.length > 1 && zone.outcomes.some(hasTags);
    for (const { ranges, outcomes } of hands) {
      const { faces, sides } = dieFor(outcomes);
      const totals =
        namesTotals && say("Export.OnTotals", { totals: spellTotals(design.formula, ranges) });
      const isShared = sides > 1 && zone.sharing !== "together";
      for (const [outcome, range] of faces) {
        const share =
          isShared && say("Export.Share", { place: spellRanges([range]), among: sides });
        picks.set(outcome, [totals, share].filter(Boolean).join(" "));
      }
    }
  }
  return {
    heading: values.join(", ") || say("Views.Chance"),
    /** It names no value of some switch, so the rows must say when they come up. */
    isPartial: values.length !== table.switches?.length,
    picks,
    chanceIn: chancesInZones(design),
  };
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

type Column = ReturnType<typeof columnOf>;

/** A longer zone may not fit a page, and keeping it together would only leave a gap before it. */
const MOST_KEPT_TOGETHER = 30;

function zoneView(entries: Run<SheetRow>, survey: Survey, columns: readonly Column[]) {
  const varies = isSwitched(entries[0].zone);
  return {
    isKeptTogether: entries.length <= MOST_KEPT_TOGETHER,
    rows: entries.map((entry) => rowView(entry, survey, columns, varies)),
  };
}

/** If its share of the zone `varies` with the switches, that stands in each column. */
function rowView(entry: SheetRow, survey: Survey, columns: readonly Column[], varies: boolean) {
  const { design } = survey;
  const { zone, ranges, outcome, place, among } = entry;
  const { text, description, moods = [], table, when, stock, then } = outcome;
  const moodList = moods.map((mood, i) => say("Export.Mood", { face: i + 1, mood })).join(", ");
  const remarks = [
    table && say("Export.ThenRollOn", { name: table.name }),
    !table && moods.length > 0 && say("Export.Moods", { faces: moods.length, moods: moodList }),
    when && columns[0]?.isPartial && say("Export.When", { values: when.join(", ") }),
    stock && sayCount("Export.Stock", stock),
    stock && then && say("Export.Successor", { text: then }),
    ...outcomePrintLines(design, outcome),
    description,
    place === among && among > 1 && sharingOfRest(zone, design),
  ];
  return {
    opens: place === 1,
    totals: spellTotals(design.formula, ranges),
    share:
      zone.sharing === "together"
        ? place > 1 && say("Export.And")
        : !varies && columns[0]?.picks.get(outcome),
    mark: zone.name && survey.lookOf(zone).mark,
    zone: zone.name,
    text,
    remarks: remarks.filter(Boolean),
    cells: columns.map(({ picks, chanceIn }) => ({
      share: varies && picks.get(outcome),
      chance: picks.has(outcome) ? percent(chanceIn(zone, outcome)) : "—",
    })),
  };
}

/** Where totals may pick the outcome, it is not enough to roll again for one that is used up. */
function sharingOfRest({ outcomes, ranges, sharing }: Zone, { formula }: Design) {
  const count = curveOf(formula).totalsIn(ranges).length;
  const dwindles = outcomes.some(({ stock, then }) => stock && !then);
  if (!dwindles || count < 2 || outcomes.some(({ weight }) => weight)) return undefined;
  if (sharing === "byTotal") return say("Export.RestByTotal");
  return !sharing && outcomes.length >= count && say("Export.RestMatched", { count });
}
