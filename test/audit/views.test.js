import fc from "fast-check";
import { expect, test } from "vitest";
import { Refusal } from "../../src/refusal.ts";
import { auditReport } from "../../src/tables/audit/report.ts";
import { readNativeTable } from "../../src/tables/native/table.ts";
import { tableAuditView } from "../../src/ui/audit/table-view.ts";
import { worldAuditView } from "../../src/ui/audit/world-view.ts";
import { Pages } from "../../src/ui/pages.ts";
import { readJson } from "../../tools/project.js";
import { link, table, uuidOf } from "./tables.js";

/** The view of the first table. Input and report are copied, as they are to and from the worker. */
function viewOf(sources, more = {}) {
  const tables = sources.map(readNativeTable);
  const linked = new Map(tables.map((native) => [uuidOf(native.name), native]));
  const report = structuredClone(auditReport(structuredClone({ table: tables[0], linked })));
  return tableAuditView({ table: tables[0], report, pages: new Pages(50), ...more });
}

test("a table that links to itself is still its own after the journey to the worker", () => {
  const road = table("Road", "1d4", [[1, 2, "Mud"], link(3, 3, "Road"), link(4, 4, "Inn")]);
  const inn = table("Inn", "1d1", [[1, 1, "Ale"]]);
  const { list } = viewOf([road, inn], { showsEndings: true });
  expect(list.lines.map(({ text, from }) => [text, from])).toEqual([
    ["Mud", ""],
    ["Road", ""],
    ["Inn", ""],
    ["Ale", "Inn"],
  ]);
  expect(list.notes).toEqual([expect.stringContaining("circle")]);
});

test("a link in an outcome shows as its label, by row and by ending", () => {
  const road = table("Road", "1d2", [[1, 1, "Two @UUID[Actor.wolf]{wolves}"], link(2, 2, "Inn")]);
  const inn = table("Inn", "1d1", [[1, 1, "@UUID[Item.ale]"]]);
  const texts = (more) => viewOf([road, inn], more).list.lines.map(({ text }) => text);
  expect(texts()).toEqual(["Two wolves", "Inn"]);
  expect(texts({ showsEndings: true })).toEqual(["Two wolves", "@UUID[Item.ale]"]);
});

test("a formula's finding says why it cannot be read", () => {
  const [{ text }] = viewOf([table("T", "", [[1, 6, "A"]])]).findings;
  expect(text).toContain(readJson("lang/en.json").ZONES_AND_ODDS.Refusal.auditNoFormula);
});

test("on one die, each row shows its faces out of all that have a row", () => {
  const widths = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1, maxLength: 8 });
  fc.assert(
    fc.property(widths, fc.nat(3), (widths, spare) => {
      let high = 0;
      const rows = widths.map((width, at) => [high + 1, (high += width), `Row ${at}`]);
      const { lines } = viewOf([table("T", `1d${high + spare}`, rows.toReversed())]).list;
      expect(lines.map(({ isGap }) => isGap === true)).toEqual([
        ...widths.map(() => false),
        ...(spare > 0 ? [true] : []),
      ]);
      widths.forEach((width, at) => {
        const [ways, total = 1] = lines[at].chance.fraction.split("/").map(Number);
        expect([lines[at].text, ways * high]).toEqual([`Row ${at}`, width * total]);
        expect(lines[at].width).toBe(Math.floor((100 * width) / Math.max(...widths)));
      });
    }),
    { seed: 8, numRuns: 60 },
  );
});

test("the world's list puts the gravest first, and leaves compendiums out unless asked", () => {
  const listed = (name, codes, more) => ({
    uuid: `RollTable.${name}`,
    name,
    rows: 1,
    findings: codes.map((code) => ({ code })),
    ...more,
  });
  const all = [
    listed("Sound", []),
    listed("Mild", ["overlap", "unreachable", "weights"]),
    listed("Gap", ["gap"]),
    listed("Damaged", [], { findings: new Refusal("notARollTable") }),
    listed("Packed", ["formula"], { uuid: "Compendium.world.tables.RollTable.Packed" }),
  ];
  const tables = new Map(all.map((each) => [each.uuid, each]));
  const names = (more) =>
    worldAuditView({
      tables,
      sortBy: "findings",
      isDescending: true,
      pages: new Pages(50),
      ...more,
    }).tables.map(({ name }) => name);
  expect(names()).toEqual(["Damaged", "Gap", "Mild", "Sound"]);
  expect(names({ withCompendiums: true, onlyFindings: true })).toEqual([
    "Damaged",
    "Packed",
    "Gap",
    "Mild",
  ]);
});
