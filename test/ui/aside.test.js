import fc from "fast-check";
import { expect, test } from "vitest";
import { readStored, writeStored } from "../../src/tables/design/stored.ts";
import { moveTotals } from "../../src/tables/design/zones.ts";
import { referencesIn } from "../../src/tables/draw/find-tables.ts";
import { problemsOf } from "../../src/tables/draw/problems.ts";
import { parseTable } from "../../src/tables/read/parse-table.ts";
import { rebindAll } from "../../src/tables/save/gather.ts";
import { formatTable } from "../../src/tables/write/format-table.ts";
import { changeDice, toggleProgramme } from "../../src/ui/builder/aside.ts";
import { tomb } from "../../src/ui/builder/examples.ts";
import { endProcedure, offerProcedure } from "../../src/ui/builder/procedure-question.ts";
import { withAlways, withSwitches } from "../../src/ui/builder/procedure.ts";
import { fitOf, withLeftOut } from "../../src/ui/programmes/fit.ts";
import { toggleFlower } from "../../src/ui/programmes/flower/toggle.ts";
import { targetsOf } from "../../src/ui/programmes/targets.ts";
import { frozen } from "../released/frozen.js";
import { randomDesign } from "../tables/random-designs.js";

/** A save forgets the bindings of calls that are not typed. */
const saved = (design) => rebindAll(design, (call) => call);
const reloaded = (design) => readStored(writeStored({ design: saved(design) })).design;
const read = (text) => parseTable(text, { procedure: true }).design;

const rows = Array.from({ length: 24 }, (_, i) => `${i + 1} Thing ${i + 1}`).join("\n");
const LONG = {
  ...read(`When: day, night\n1d25 Long\n${rows}\n25 Witch with {Loot} [night, once]`),
  calls: [{ name: "Loot", id: "renamedSince" }],
};

test("25 outcomes with a tag and a call outlast a flower that was saved", () => {
  expect(LONG.zones[24].outcomes[0]).toMatchObject({ stock: 1, when: ["night"] });
  const flower = reloaded(toggleFlower(LONG));
  expect(flower.zones).toHaveLength(6);
  expect(toggleFlower(flower)).toEqual(LONG);
});

test("so does any table", () => {
  fc.assert(
    fc.property(randomDesign, (design) => {
      expect(toggleFlower(reloaded(toggleFlower(design)))).toEqual(design);
    }),
    { seed: 19, numRuns: 50 },
  );
});

test("what is aside is reached by no roll, and only JSON exports it", () => {
  const flower = reloaded(toggleFlower(LONG));
  expect(referencesIn(flower)).toEqual([]);
  for (const format of ["text", "markdown", "csv"]) {
    expect(formatTable(flower, format)).not.toContain("Witch");
  }
  expect(toggleFlower(read(formatTable(flower, "json"))).zones).toEqual(LONG.zones);
});

test("a tag that comes back after its switch has gone is text", () => {
  const back = toggleFlower(withSwitches(toggleFlower(LONG), ""));
  expect(back.zones[24].outcomes[0].text).toBe("Witch with {Loot} [night, once]");
  expect(problemsOf(back)).toEqual([]);
});

test.each([
  ["tension", { start: 6, automatic: false }, { start: 4, automatic: true }],
  ["journey", { distance: 6 }, { distance: null }],
])("the settings of %s outlast a save without it", (name, fresh, set) => {
  const toggle = (design) => toggleProgramme(reloaded(design), name, fresh);
  const plain = tomb();
  expect(toggle(toggle(plain))).toEqual(plain);
  const design = { ...plain, [name]: set };
  expect(toggle(design)[name]).toBeUndefined();
  expect(toggle(toggle(design))).toEqual(design);
});

test("When, Always also and bound calls outlast a save as a plain table", async () => {
  const design = {
    ...withAlways(withSwitches(tomb(), "day, night"), "{Loot}"),
    calls: [{ name: "Loot", id: "renamedSince" }],
  };
  const editor = { design: reloaded(endProcedure(design)), change: (to) => (editor.design = to) };
  expect(editor.design).not.toHaveProperty("always");
  await offerProcedure(editor);
  expect(editor.design).toEqual(design);
});

test("other dice and back leave the totals as they were, unless one was moved", () => {
  const design = tomb();
  const dice = fc.constantFrom("1d4", "1d6", "1d20", "3d6", "d66", "2d6");
  fc.assert(
    fc.property(fc.array(dice, { maxLength: 4 }), (formulas) => {
      const changed = formulas.reduce(
        (each, formula) => reloaded(changeDice(each, formula)),
        design,
      );
      expect(changeDice(changed, "2d6")).toEqual(design);
    }),
    { seed: 19, numRuns: 40 },
  );
  const moved = moveTotals(changeDice(design, "1d20"), [[1, 20]], 0);
  expect(changeDice(moved, "2d6").zones[0].ranges).toEqual([[2, 12]]);
});

test("an outcome that a fit leaves out is still listed, and larger dice bring it in", async () => {
  const design = read("1d2 Sky\n1 Dragon [once]\n2 Clouds");
  const asked = targetsOf(design).map((target, i) => ({ ...target, percent: ["1", "99"][i] }));
  const fitted = reloaded((await fitOf(design, "2d6", asked, {})).fitted);
  expect(fitted.zones).toMatchObject([{ outcomes: [{ text: "Clouds" }] }]);
  const whole = withLeftOut(fitted);
  const again = (await fitOf(whole, "1d100", targetsOf(whole), {})).fitted;
  const [[low, high]] = again.zones[1].ranges;
  expect([high - low, again.zones[1].outcomes]).toEqual([0, design.zones[0].outcomes]);
  expect(again.aside).toBeUndefined();
});

test("a table that 0.2.0 stored opens unchanged, and damage in what is aside is refused", () => {
  const texts = Object.entries(frozen("browser-storage.json", 2)).filter(([key]) =>
    key.includes(".table."),
  );
  expect(texts.length).toBeGreaterThan(0);
  for (const [, text] of texts) expect(readStored(text).design).toEqual(JSON.parse(text).design);
  const design = { ...tomb(), aside: { flower: { zones: 7 } } };
  expect(() => readStored(writeStored({ design }))).toThrow("damaged");
});
