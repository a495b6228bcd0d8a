import { describe, expect, test } from "vitest";
import { changeOf, newCalculatorState } from "../../src/ui/calculator/state.ts";
import { readPoolText } from "../../src/ui/calculator/pool/text.ts";
import { withField } from "../../src/ui/calculator/pool/setup.ts";
import { GAME_IDS } from "../../src/year-zero/games.ts";
import { answered } from "./answers.js";

const state = newCalculatorState("vaesen");
const pool = (text) => answered({ ...state, pool: readPoolText(text, null) });
const reference = ({ game = "vaesen", ...changes }) =>
  answered({
    ...state,
    view: "reference",
    pool: withField(state.pool, "game", game),
    reference: { ...state.reference, ...changes },
  });
const cell = ({ headings, rows }, row, heading) =>
  rows.find(({ label }) => label === row).cells[headings.indexOf(heading) - 1].chance;
const valueOf = ({ fraction }) => fraction.split("/").reduce((ways, all) => ways / all);

describe("a pool's answer", () => {
  test("compares two base dice with and without a push, and gives the cost", async () => {
    const { figures, cost } = await pool("mutant 2");
    expect(figures).toMatchObject([
      { chances: [{ fraction: "11/36" }, { fraction: "155/324" }] },
      // Two dice show 2/6 of a six on average. Of the 25 throws in 36 that fail, the push throws
      // 40 dice again in all, which adds 40/216.
      { label: "Average successes", numbers: ["0.33", "0.52"] },
    ]);
    // A 1 beside a 2-5 (8/36) is pushed and stays. Two of 2-5 (16/36) roll a 1 in 11/36.
    // Two ones cannot be pushed. 8/36 + 16/36 × 11/36 = 29/81.
    expect(cost.banes).toMatchObject([{ name: "Trauma", any: { fraction: "29/81" } }]);
  });

  test("counts stunts from the successes needed", async () => {
    const { chart } = await pool("vaesen 3 need 2");
    expect(chart.map(({ label, stunts, succeeds }) => [label, stunts, succeeds])).toEqual([
      ["0", "", false],
      ["1", "", false],
      ["2", "", true],
      ["3", "1 stunt", true],
    ]);
    expect(chart[2].cells[0]).toMatchObject({
      chance: { fraction: "5/72" },
      orMore: { fraction: "2/27" },
    });
  });

  test.each(["vaesen 100", "fbl 1b 9n", "t2k 3a", "coriolis 1 prayer 20", "fbl 6d12 need 10"])(
    "the chart of %s leaves nothing out",
    async (text) => {
      const { chart } = await pool(text);
      expect(chart.length).toBeLessThan(40);
      for (const column of [0, 1]) {
        const sum = chart.reduce((all, { cells }) => all + valueOf(cells[column].chance), 0);
        expect(sum).toBeCloseTo(1, 9);
      }
    },
  );

  test("gives Alien's panic", async () => {
    const [success, , panic] = (await pool("alien 5b 2s")).figures;
    expect(success.chances[1].percent).toBe("85.80%");
    expect(panic).toMatchObject({ label: "Panic roll", chances: [{ fraction: "11/36" }, {}] });
  });

  test("calls The Walking Dead's stress 1 messing up, and lets the successes count", async () => {
    expect((await pool("twd 4b 2s")).figures).toMatchObject([
      { label: "Success", chances: [{}, { fraction: "669050251/816293376" }] },
      { label: "Messing up", chances: [{ fraction: "11/36" }, {}] },
      { label: "Average successes" },
    ]);
  });

  test("makes the first five dice of the Old West trouble dice, which cost without a push", async () => {
    const [success, , trouble] = (await pool("old west 6")).figures;
    expect(success.chances[1].fraction).toBe("58742123/68024448");
    expect(trouble.chances[0].fraction).toBe("4651/7776");
    const table = await reference({ game: "old-west", push: "with" });
    expect(cell(table, "6", "1 or more").fraction).toBe("58742123/68024448");
  });

  test("of a contest gives the chance to win, and the damage that gets through", async () => {
    const { figures, damage } = await pool("vaesen 1 vs 1 damage 1 armour 1");
    // One six against none: 1/6, or 11/36 with a push, times 5/6. The armour then fails 5 times in 6.
    expect(figures).toMatchObject([
      { label: "Win", chances: [{ fraction: "5/36" }, { fraction: "55/216" }] },
      { label: "Average successes" },
    ]);
    expect(damage).toMatchObject([
      { label: "Deals 1 or more", chances: [{ fraction: "25/216" }, {}] },
      { label: "Average damage dealt", numbers: ["0.12", "0.21"] },
    ]);
  });

  test("says which dice it took as base dice, until they are changed", async () => {
    expect((await pool("fbl 4b 2")).note).toMatch(/^“2” was taken as/);
    const changed = withField(readPoolText("fbl 4b 2", null), "base-d6", "3");
    expect((await answered({ ...state, pool: changed })).note).not.toContain("taken as");
  });

  test("says which Resolve it assumed", async () => {
    expect((await pool("evolved 5b 4s")).note).toContain("Resolve 0");
    expect((await pool("evolved 5b 4s resolve 3")).note).not.toContain("Resolve 0");
  });

  test("counts the stress that a modifier took out of the pool in a panic roll", async () => {
    // Two stress dice show a 6 and no 1 in 9 of 36 throws. At stress 9, any panic cancels the action.
    expect((await pool("alien 1b 9s -8")).figures[1].chances[0].fraction).toBe("1/4");
  });

  test("follows any change of game, whatever the last game allowed", async () => {
    const start = readPoolText("fbl 3b 1n d12 pushes 5", null);
    for (const game of GAME_IDS) {
      const answer = await answered({ ...state, pool: withField(start, "game", game) });
      expect(answer.problem, game).toBeUndefined();
    }
  });

  test("names the field that is out of bounds", async () => {
    for (const typed of ["2.5", "-1", "101"]) {
      expect(await answered({ ...state, pool: withField(state.pool, "base-d6", typed) })).toEqual({
        problem: "“Dice” must be a whole number from 0 to 100.",
      });
    }
  });
});

test("a field that a form lacks changes nothing", () => {
  for (const view of ["pool", "reference", "compare"]) {
    for (const name of ["luck", "gear-d6", "constructor", "roll-4", "table"]) {
      const before = { ...state, view };
      expect({ ...before, ...changeOf(before, name, "3") }, `${view} ${name}`).toEqual(before);
    }
  }
});

describe("a reference table", () => {
  test("of pushed successes is not that of a pool twice the size", async () => {
    const table = await reference({ push: "with" });
    expect(table.rows).toHaveLength(20);
    expect(cell(table, "6", "2 or more").percent).toBe("59.17%");
    expect(cell(table, "6", "3 or more").percent).toBe("26.60%");
  });

  test("of stunts keeps exactly 7 out of more than 7, and each row adds up to 1", async () => {
    const table = await reference({ table: "stunts" });
    expect(cell(table, "20", "more than 7").percent).toBe("0.28%");
    for (const { cells } of table.rows) {
      expect(cells.reduce((sum, { chance }) => sum + valueOf(chance), 0)).toBeCloseTo(1, 9);
    }
  });

  test("uses the chosen step die", async () => {
    const table = await reference({ game: "twilight-2000", stepDie: "12" });
    expect(cell(table, "1", "1 or more").fraction).toBe("7/12");
    expect(cell(table, "1", "2 or more").fraction).toBe("1/4");
  });

  test("for Alien knows that a stress 1 bars the push", async () => {
    expect(
      cell(await reference({ game: "alien", table: "stress", push: "with" }), "5", "Stress 2")
        .percent,
    ).toBe("85.80%");
    const panic = await reference({ game: "alien", table: "stress", measure: "panic" });
    expect(cell(panic, "5", "Stress 0").fraction).toBe("0/1");
    expect(cell(panic, "5", "Stress 2").fraction).toBe("11/36");
  });

  test("of letters steps the dice, and gives way in a game without them", async () => {
    const table = await reference({ game: "twilight-2000", table: "steps" });
    // d10 and d8 both miss 5/10 × 5/8 of the time, and two d10 a quarter of it.
    expect(["0", "+1"].map((by) => cell(table, "B C", by).fraction)).toEqual(["11/16", "3/4"]);
    expect((await reference({ table: "steps" })).title).toMatch(/^Successes by dice/);
  });

  test("of a resource die, a supply and a spell", async () => {
    const fbl = (table) => reference({ game: "forbidden-lands", table });
    expect(cell(await fbl("resource"), "2", "d8 (7)").fraction).toBe("11/12");
    expect(cell(await fbl("spell"), "2", "Mishap").fraction).toBe("11/36");
    expect(cell(await reference({ game: "alien", table: "supply" }), "2", "1 (6)").fraction).toBe(
      "25/36",
    );
  });

  test.each([
    [{ diceFrom: 9, diceTo: 3 }, /backwards, from 9 down to 3/],
    [{ diceTo: 51 }, /“Most dice” must be a whole number from 1 to 50/],
  ])("refuses %j", async (changes, message) => {
    expect((await reference(changes)).problem).toMatch(message);
  });
});
