import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { outcomeChances } from "../../src/tables/draw/chances.ts";
import { compile, compileFlat } from "../../src/tables/native/compile.ts";
import { readNativeTable } from "../../src/tables/native/table.ts";
import { ownDice } from "../../src/dice/throw.ts";
import { rollableDesign } from "../../src/tables/draw/rollable.ts";
import { rollableTable } from "../../src/tables/native/rollable-table.ts";
import { parseTable } from "../../src/tables/read/parse-table.ts";
import { cases } from "../programmes/designs.js";
import { randomDesign } from "../tables/random-designs.js";
import { byText, TOMB, TOMB_CHANCES } from "../tables/tomb.js";
import { fractions, native, plausible, rollOn, scripted, seeded } from "./tables.js";

const tomb = parseTable(TOMB).design;
const code = (rolling) => rolling.then(null, (error) => error.code);

/** Rolls often, and checks each outcome's count against the chance on its cards. */
async function simulate(tables, options, tries = 2500) {
  const [dice, counts, shown] = [ownDice(seeded(11)), new Map(), {}];
  for (let i = 0; i < tries; i++) {
    const rolled = fractions(await rollOn(tables, dice, options));
    Object.assign(shown, rolled);
    for (const text of Object.keys(rolled)) counts.set(text, (counts.get(text) ?? 0) + 1);
  }
  for (const [text, fraction] of Object.entries(shown)) {
    const [ways, all] = fraction.split("/");
    expect(plausible(counts.get(text), tries, ways / all), text).toBe(true);
  }
  return shown;
}

describe("a design", () => {
  test("the tomb comes up as often as its cards say", async () => {
    expect(await simulate([rollableDesign(tomb)])).toEqual(TOMB_CHANCES);
  });

  test.each(cases("outcomeChances"))("comes up as worked out for $input", async (worked) => {
    const table = rollableDesign(parseTable(worked.text).design);
    expect(await simulate([table], worked.input, 1000)).toEqual(worked.expect);
  });

  test("a share is settled by a second die, which gets no modifier", async () => {
    const rolled = await rollOn([rollableDesign(tomb)], scripted(4, 5, 2), { modifier: 2 });
    expect(rolled.throws.map(({ thrown }) => thrown.total)).toEqual([11, 2]);
    // At +2 only a thrown 9 is Rare: 4 in 36, and a third of that.
    expect(rolled.zone).toMatchObject({ name: "Rare", chance: { fraction: "1/9" } });
    expect(fractions(rolled)).toEqual({ Ghosts: "1/27" });
  });

  test("every card's chance is the one in outcomeChances", async () => {
    const options = fc.record({
      modifier: fc.integer({ min: -12, max: 12 }),
      tensionDie: fc.constantFrom(undefined, 4, 8, 12),
    });
    const agrees = async (design, { modifier, tensionDie }, seed) => {
      const twoDice = !["3d6", "1d20"].includes(design.formula);
      const given = { modifier, tensionDie: twoDice ? tensionDie : undefined };
      const rolled = await rollOn([rollableDesign(design)], ownDice(seeded(seed)), given);
      const [{ ending, chance }, ...others] = rolled.results;
      expect(others).toEqual([]);
      expect(chance.fraction).toBe(byText(outcomeChances(design, given))[ending.text]);
    };
    const seed = fc.integer({ min: 1000, max: 1e9 });
    await fc.assert(fc.asyncProperty(randomDesign, options, seed, agrees), {
      seed: 3,
      numRuns: 300,
    });
  });

  test("a carried table is drawn from, and the outcome that led there is the one chosen", async () => {
    const encounter = { text: "Encounter", table: tomb };
    const zones = [
      { name: "", ranges: [[1, 1]], outcomes: [encounter] },
      { name: "", ranges: [[2, 6]], outcomes: [{ text: "Quiet" }] },
    ];
    const table = rollableDesign({ name: "Watch", formula: "1d6", zones });
    const rolled = await rollOn([table], scripted(1, 3, 4));
    expect(fractions(rolled)).toEqual({ Skeletons: "2/27" });
    const [{ ending, leads }] = rolled.results;
    expect([ending.chosen, leads.map(({ outcome }) => outcome)]).toEqual([
      [encounter],
      [encounter],
    ]);
  });
});

describe("a table of ours in a world", () => {
  const read = (source, intact) =>
    rollableTable(readNativeTable(source), { uuid: "RollTable.tomb", design: tomb, intact });

  test("a flattened import rolls its design's 2d6", async () => {
    const rolled = await rollOn([read(compileFlat(tomb), true)], scripted(6, 6));
    expect(fractions(rolled)).toEqual({ Occultist: "1/36" });
  });

  test("its drawn marks count", async () => {
    const [source] = compile(tomb);
    source.results.find(({ range }) => range[0] === 6).drawn = true;
    const rolled = await rollOn([read(source, true)], scripted(3, 4, 1, 1));
    expect(fractions(rolled)).toEqual({ Lich: "1/20" });
  });

  test("edited rows roll as they stand, and keep their zone", async () => {
    const [source] = compile(tomb);
    source.results[0].description = "Vampire";
    const rolled = await rollOn([read(source, false)], scripted(1, 1));
    expect(fractions(rolled)).toEqual({ Vampire: "1/36" });
    expect(rolled.zone).toMatchObject({ name: "Very Rare", chance: { fraction: "1/18" } });
  });
});

describe("any other table", () => {
  test("overlapping rows all come up", async () => {
    const table = native("A", "1d6", [
      [1, 4, "Rain"],
      [4, 6, "Wind"],
    ]);
    expect(fractions(await rollOn([table], scripted(4)))).toEqual({ Rain: "2/3", Wind: "1/2" });
  });

  test("a gap is thrown again, which raises the other chances", async () => {
    const table = native("A", "1d6", [
      [1, 1, "Rain"],
      [4, 6, "Wind"],
    ]);
    const rolled = await rollOn([table], scripted(2, 3, 1));
    expect([fractions(rolled), rolled.throws[0].misses]).toEqual([{ Rain: "1/4" }, 2]);
    // At +1 the totals are 2 to 7: two in the gap, and the 7 counts as 6.
    expect(await simulate([table], { modifier: 1 }, 50)).toEqual({ Wind: "1/1" });
  });

  test("on d66 a modifier carries a total over the hole, its own way", async () => {
    const table = native("A", "1d6 * 10 + 1d6", [
      [11, 16, "Low"],
      [21, 66, "High"],
    ]);
    const at = async (modifier, ...faces) =>
      fractions(await rollOn([table], scripted(...faces), { modifier }));
    expect(await at(1, 1, 6)).toEqual({ High: "31/36" });
    expect(await at(-1, 2, 1)).toEqual({ Low: "7/36" });
  });

  test("a blank formula is one die over the weights", async () => {
    const table = native("A", "", [
      [1, 1, "Rain", { weight: 3 }],
      [1, 1, "Wind"],
    ]);
    expect(await simulate([table], {}, 400)).toEqual({ Rain: "3/4", Wind: "1/4" });
  });

  test("a chance through a link is that of the way that was rolled", async () => {
    const tables = [
      native("A", "1d4", [
        [1, 1, "Rat"],
        [2, 3, "@B"],
        [3, 4, "@B"],
      ]),
      native("B", "1d2", [
        [1, 1, "Rat"],
        [2, 2, "Bat"],
      ]),
    ];
    expect(fractions(await rollOn(tables, scripted(1)))).toEqual({ Rat: "1/4" });
    // Three faces of four lead to B, and half of B is Rat.
    expect(fractions(await rollOn(tables, scripted(2, 1)))).toEqual({ Rat: "3/8" });
  });

  test("a circle of links stops after five", async () => {
    const table = native("A", "1d2", [
      [1, 1, "@A"],
      [2, 2, "Out"],
    ]);
    const stuck = await rollOn([table], scripted(1, 1, 1, 1, 1, 1));
    expect([stuck.results[0].deadEnd, fractions(stuck)]).toEqual(["tooDeep", { A: "1/64" }]);
    expect(fractions(await rollOn([table], scripted(1, 2)))).toEqual({ Out: "1/4" });
  });

  test("a circle that multiplies is refused", async () => {
    const table = native("A", "1d1", Array(9).fill([1, 1, "@A"]));
    expect(await code(rollOn([table], ownDice(seeded(1))))).toBe("tooManyResults");
  });

  test("a broken link and an emptied table end the roll on the link", async () => {
    const tables = [
      native("A", "1d2", [
        [1, 1, "@Gone"],
        [2, 2, "@B"],
      ]),
      native("B", "1d2", [[1, 2, "Rat", { drawn: true }]]),
    ];
    expect((await rollOn(tables, scripted(1))).results[0].deadEnd).toBe("missing");
    expect((await rollOn(tables, scripted(2))).results[0].deadEnd).toBe("spent");
  });

  test("dice that we cannot count roll without a chance, and spoil no other", async () => {
    const exploding = native("B", "1d6x-1d6x", [[1, 9, "Rat"]]);
    const showing = (total) => async () => ({ total, dice: [] });
    const tables = [
      native("A", "1d2", [
        [1, 1, "@B"],
        [2, 2, "Bat"],
      ]),
      exploding,
    ];
    expect(fractions(await rollOn(tables, showing(1)))).toEqual({ Rat: undefined });
    expect(fractions(await rollOn(tables, showing(2)))).toEqual({ Bat: "1/2" });
    expect(await code(rollOn([exploding], showing(10)))).toBe("noRowCameUp");
  });

  test.each([
    ["noRowsToRoll", "1d6", [], {}],
    [
      "noRowInReach",
      "1d6",
      [
        [7, 9, "Rat"],
        [5, 2, "Bat"],
      ],
      {},
    ],
    ["allRowsDrawn", "1d6", [[1, 6, "Rat", { drawn: true }]], {}],
    ["rowsTooUnlikely", "6d6", [[36, 36, "Rat"]], {}],
    ["badModifier", "1d6", [[1, 6, "Rat"]], { modifier: "2" }],
    ["tensionNeedsTwoDice", "1d6", [[1, 6, "Rat"]], { tensionDie: 8 }],
    ["tensionNeedsTwoDice", "2d6x", [[1, 6, "Rat"]], { tensionDie: 8 }],
  ])("%s is refused before a die is thrown", async (refused, formula, rows, options) => {
    expect(await code(rollOn([native("A", formula, rows)], scripted(), options))).toBe(refused);
  });

  test("the last row left of 10,000 is found, and was certain", async () => {
    const rows = Array.from({ length: 10_000 }, (_, i) => [
      i + 1,
      i + 1,
      `Row ${i}`,
      { drawn: i > 0 },
    ]);
    for (const seed of [1, 2, 3, 4, 5]) {
      const rolled = await rollOn([native("A", "1d10000", rows)], ownDice(seeded(seed * 7919)));
      expect(fractions(rolled)).toEqual({ "Row 0": "1/1" });
    }
  });
});
