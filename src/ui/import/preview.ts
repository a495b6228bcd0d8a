import { attempt, Refusal, type Note } from "../../refusal.ts";
import { unescaped } from "../../tables/design/calls.ts";
import { diceName } from "../../tables/design/curve.ts";
import type { Design } from "../../tables/design/schema.ts";
import { checkCalls } from "../../tables/draw/call-problems.ts";
import { findAmong } from "../../tables/draw/find-tables.ts";
import { problemsOf } from "../../tables/draw/problems.ts";
import { rollableDesign } from "../../tables/draw/rollable.ts";
import { Notes } from "../../tables/read/notes.ts";
import { entriesOf } from "../../tables/write/sheet.ts";
import { spellTotals } from "../../tables/write/totals.ts";
import { chanceView } from "../numbers.ts";
import type { Pages } from "../pages.ts";
import { explain, say, sayCount, sayNote } from "../words.ts";
import { choicesView, tagsOf } from "./choices.ts";
import type { ImportInput } from "./input.ts";

/** Doubts come first, and last what a PDF earns dozens of, which must not bury the others. */
function rankOf({ code }: Note): number {
  if (code.startsWith("listLooks")) return 0;
  return ["lineJoined", "wordJoined", "moreNotes"].includes(code) ? 2 : 1;
}

/** What keeps the table from being saved, or else from being rolled with the input's others. */
function problemsIn(design: Design, input: ImportInput): Refusal[] {
  const own = problemsOf(design)
    .slice(0, 5)
    .map(({ refusal }) => refusal);
  if (own.length > 0 || !design.calls) return own;
  const table = rollableDesign(design);
  const find = findAmong([table, ...input.called().map((called) => rollableDesign(called))]);
  const checked = attempt(() => {
    checkCalls(table, find);
  });
  // A table in a compendium is not among these, and is not deleted for that.
  return checked instanceof Refusal && checked.code !== "callsDeletedTable" ? [checked] : [];
}

/** One sentence for the live region: what was read, or why nothing was. */
function verdictView(input: ImportInput) {
  const { result } = input;
  const read = result instanceof Refusal ? result : input.tables[input.chosen]?.design;
  if (read instanceof Refusal) {
    // The box has no line numbers.
    const line = input.isInBox && (read.data.secondLine ?? read.data.line);
    const goTo = typeof line === "number" && { line, label: say("Import.GoToLine", { line }) };
    return { text: explain(read), isProblem: true, goTo };
  }
  const design = input.design();
  if (!design) return { text: "", isProblem: false };
  const count = design.zones.reduce((sum, { outcomes }) => sum + outcomes.length, 0);
  const data = { name: design.name || say("Table.Untitled"), dice: diceName(design.formula) };
  return { text: sayCount("Import.Found", count, data), isProblem: false };
}

/** While the worker is `counting` the table's dice, its rows are left out. */
export function previewView(input: ImportInput, counting = false) {
  const { tables, result, chosen } = input;
  const design = input.design();
  const notes =
    !result || result instanceof Refusal
      ? []
      : Notes.list([...(tables[chosen]?.notes ?? []), result.notes]);
  const unsaved = tables.filter((_, i) => !input.isSaved(i) && input.isSound(i)).length;
  const problems = design ? problemsIn(design, input).map((refusal) => explain(refusal)) : [];
  const unsound = design && problems.length === 0 && input.unsoundCall(design);
  if (unsound) problems.push(say("Import.CallsUnsound", { name: unsound }));
  const several = tables.length > 1;
  return {
    verdict: verdictView(input),
    notes: notes
      .filter(({ code }) => code !== "severalTables")
      .sort((a, b) => rankOf(a) - rankOf(b))
      .map(sayNote),
    boxes: choicesView(input),
    problems,
    counting,
    table: design && !counting && rowsView(design, input.pages),
    choices:
      several &&
      tables.map((table, i) => {
        const name = input.design(i)?.name ?? table.name;
        const state = input.isSaved(i) ? "saved" : input.isSound(i) ? "sound" : "unsound";
        const data = { place: i + 1, name: name || say("Table.Untitled") };
        return { label: say(`Import.Choice.${state}`, data), selected: i === chosen };
      }),
    choiceLabel: say("Import.Choose", { count: tables.length }),
    save:
      unsaved > 0 &&
      (several
        ? sayCount(unsaved === tables.length ? "Import.SaveAll" : "Import.SaveSome", unsaved)
        : say("Import.SaveOne")),
  };
}

function rowsView(design: Design, pages: Pages) {
  const { items, pager } = pages.of(entriesOf(design));
  const highest = Math.max(...items.map(([, { chance }]) => chance.value), Number.MIN_VALUE);
  return {
    dice: diceName(design.formula),
    hasZones: design.zones.some(({ name }) => name),
    switches: design.switches?.map((values) => say("Import.When", { values: values.join(", ") })),
    always: design.always && say("Import.Always", { calls: unescaped(design.always) }),
    pager,
    rows: items.map(([, { ranges, zone, outcome, chance }]) => ({
      totals: spellTotals(design.formula, ranges),
      zone: zone.name,
      text: design.procedure ? unescaped(outcome.text) : outcome.text,
      tags: tagsOf(outcome),
      description: outcome.description,
      width: Math.round((100 * chance.value) / highest),
      chance: chanceView(chance),
    })),
  };
}
