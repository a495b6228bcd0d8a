import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { withReferences } from "../../src/foundry/odds/references.ts";
import { attempt } from "../../src/refusal.ts";
import { PRESET_IDS } from "../../src/ui/calculator/check/presets.ts";
import { formOf } from "../../src/ui/calculator/forms.ts";
import { opponentPool } from "../../src/ui/calculator/pool/text.ts";
import { changeOf, newCalculatorState } from "../../src/ui/calculator/state.ts";
import { checkView } from "../../src/ui/calculator/check/view.ts";
import { compareView } from "../../src/ui/calculator/compare/view.ts";
import { labelIn, readQuestion } from "../../src/ui/calculator/question.ts";
import { countCheck } from "../../src/ui/calculator/check/totals.ts";
import { everyPick, fraction } from "../dice/enumerate.js";
import { getProperty } from "../host/core/utils.js";
import { answered } from "./answers.js";

const view = async (text, game = null) => checkView(await countCheck(readQuestion(text, game)));
const bands = async (text) => (await view(text)).bands.map(({ chance }) => chance.fraction);
const faces = (count, first = 1) => Array.from({ length: count }, (_, at) => first + at);
const throwsOf = (count, size) => everyPick(Array(count).fill(faces(size)));

/** The share of the throws that `bandOf` puts in each of `count` bands. */
function shares(count, throws, bandOf) {
  const found = throws.map(bandOf);
  return faces(count, 0).map((band) =>
    fraction(BigInt(found.filter((one) => one === band).length), BigInt(throws.length)),
  );
}

test.each([
  ["1d20+5 dc 15", "11/20"],
  ["1d20+5, DC15", "11/20"],
  ["d20 + 5 vs 15", "11/20"],
  ["1d20+5 adv dc 15", "319/400"],
  ["1d20+5 vs. 15 with disadvantage", "121/400"],
  ["1d20+5 adv dis >= 15", "11/20"],
  ["1d4 + 1d20 adv >= 24", "39/1600"],
  ["d100 <= 50 adv", "3/4"],
  ["3d6>=11 # climb a wall", "1/2"],
  ["1d6[dc 3: adv] >= 6 # vs 2d6: a trap", "1/6"],
  ["4dc >= 3", "5/16"],
  ["1d20+5 vs DC 15", "11/20"],
  ["1d20+5, against AC15", "11/20"],
  ["adv 1d20+5 >= 15", "319/400"],
  ["1d20dis + 5 dc 15", "121/400"],
  ["2d6 d1 >= 6", "11/36"],
  ["1d8x dc 4", "5/8"],
  ["3d6 11+", "1/2"],
  ["3d6, 11 or more", "1/2"],
  ["3d6 at least 11", "1/2"],
  ["3d6 at most 4", "1/54"],
  ["3d6 4-", "1/54"],
  ["2d6 exactly 7", "1/6"],
  ["d% vs 45 or less", "9/20"],
  ["1d20+5 DC: 15", "11/20"],
  ["1d20 + 5 vs dc: 15+", "11/20"],
  ["1d20 dc 10+5", "3/10"],
  ["1d20 >= 10 +5", "3/10"],
  ["1d20 dc 10 + 5", "3/10"],
  ["1d20+5 15+ with advantage", "319/400"],
  ["d8! 4+", "5/8"],
  ["d8! >= 10", "7/64"],
  ["4d6 drop lowest 18+", "7/432"],
  ["4d6+2, drop the lowest die, dc 20", "7/432"],
  ["4d6 18+ keep the 3 highest", "7/432"],
  ["2d20 keep lowest 1 + 5 at least 15", "121/400"],
  ["3d6 drop highest 2 >= 6", "1/216"],
  ["3d6 drop lowest and drop highest 6+", "2/27"],
  ["coc 55 +2 bonus dice", "1811/2000"],
  ["dragonbane 12 +1 boon", "21/25"],
  ["1d6x >= 121", `1/${6n ** 20n}`],
])("%s is %s, in any world", async (text, expected) => {
  for (const game of [null, "forbidden-lands", "twilight-2000"]) {
    expect((await view(text, game)).headline.chance.fraction).toBe(expected);
  }
});

test("a label is what follows the #", () => {
  expect(["3d6[#1] # a # wall ", "3d6"].map(labelIn)).toEqual(["a # wall", undefined]);
});

test.each([
  ["2d6+1: 6-, 7-9, 10+", ["5/18", "4/9", "5/18"]],
  ["2d6: <=6 a miss; 7–9 a weak hit; >9 a strong hit", ["5/12", "5/12", "1/6"]],
  ["4dF: -4--3, 0, 3..4", ["5/81", "19/81", "5/81"]],
  ["1d6x: 4+, 8+, 6, 601+", ["1/2", "5/36", "0/1", `1/${6n ** 100n}`]],
  ["2d6r1=1: 2", ["1/216"]],
  ["2d6: 6 or less a miss, 7 to 9, 10 or more", ["5/12", "5/12", "1/6"]],
  ["d6: 1 through 2 a trap, 3 lose 2 hp, 4 And Up go to 5", ["1/3", "1/6", "1/2"]],
  ["4dF: -4 to −3 a rout, +3+", ["5/81", "5/81"]],
  ["2d6: 6 -, 7 - 9 hit", ["5/12", "5/12"]],
])("%s has its bands", async (text, expected) => expect(await bands(text)).toEqual(expected));

test.each([
  ["pbta 2d6+1", "pbta +1"],
  ["pbta 2W6", "pbta 0"],
  ["blades 2d6 +1d", "blades 3"],
  ["savage 1d8", "savage d8"],
  ["savage 1d6+1", "savage d6 +1"],
  ["coc 1d100 55%", "coc 55"],
  ["pf2e 1d20+7 dc 18", "pf2e +7 dc 18"],
  ["dragonbane 1d20 12 boon 2 bane 1", "dragonbane 12 boon"],
  ["coc 55 -1 penalty die", "coc 55 penalty 1"],
  ["coc 55 +1 penalty", "coc 55 penalty 1"],
  ["coc 55 +10 bonus 1", "coc 65 bonus 1"],
  ["dragonbane 12 +2 boons -1 bane", "dragonbane 12 boon"],
  ["dragonbane 12 +2 boons 1 bane", "dragonbane 12 boon"],
  ["dragonbane 12 +2 with boon", "dragonbane 14 boon"],
  ["dragonbane 12 +2, boon", "dragonbane 14 boon"],
  ["pbta +1 +1 adv", "pbta +2 adv"],
  ["blades 2 +1 die", "blades 3 dice"],
  ["coc 55 bonus 2 dice", "coc 55 bonus 2"],
  ["savage d8 die", "savage d8"],
  ["pbta adv -1", "pbta -1 adv"],
  ["pf2e +7 fortune vs dc 18", "pf2e +7 dc 18 adv"],
  ["pf2e +7 18+", "pf2e +7 DC: 18"],
  ["savage d8! at least 6", "savage d8 vs 6"],
])("%s asks the same as %s", async (text, plain) =>
  expect(await bands(text)).toEqual(await bands(plain)),
);

test("a named comparison may be a list", () => {
  expect(readQuestion("compare 2d6, 1d12, 3d4", null).rolls).toEqual(["2d6", "1d12", "3d4"]);
  expect(readQuestion("compare {1d6, 1d8}kh", null).rolls).toEqual(["{1d6, 1d8}kh"]);
});

test.each([
  ["2d6: 9-7", "bandUnreadable"],
  ["2d6: 6-, often", "bandUnreadable"],
  ["2d6: 10 or better", "bandUnreadable"],
  ["2d6: 7 until 9", "bandUnreadable"],
  ["2d6: 12 - critical", "bandUnreadable"],
  ["+5 dc 15", "checkWithoutDice"],
  ["savage 2d8", "presetUnreadable"],
  ["savage d8+1d6", "presetUnreadable"],
  ["pbta +1d6", "presetUnreadable"],
  ["pbta 3d6", "presetUnreadable"],
  ["coc 55 +1d", "presetUnreadable"],
  ["pf2e +7+1d6 dc 18", "presetUnreadable"],
  ["dragonbane 12 boon 2 banes", "presetUnreadable"],
  ["coc 55 penalty -1", "presetNegativeCount"],
  ["dragonbane 12 boons -2", "presetNegativeCount"],
  ["dragonbane 12 dis -1", "presetNegativeCount"],
  ["pbta 0 penalty -1", "presetCountUnclear"],
  ["pbta +1 bonus die", "presetCountUnclear"],
  ["pf2e +7 +1 bonus dc 18", "presetCountUnclear"],
  ["dragonbane +1 boon", "presetIncomplete"],
  ["blades 2 +1 bonus die", "presetUnreadable"],
  ["savage d8 +1 bonus", "presetUnreadable"],
  ["pbta +2 bonus dice", "presetCountUnclear"],
  ["pbta 1 bonus die", "presetCountUnclear"],
  ["pf2e 1 penalty die dc 18", "presetCountUnclear"],
  ["pf2e +7 dc 18 bonus +1", "presetCountUnclear"],
  ["pf2e +7 dc 18 penalty 1", "presetCountUnclear"],
  ["pbta +1 bonus 1", "presetCountUnclear"],
  ["coc 55 +1 die", "presetUnreadable"],
  ["coc 55 -2 dice", "presetUnreadable"],
  ["dragonbane 12 +1 die", "presetUnreadable"],
  ["savage d8 +1 die", "presetUnreadable"],
  ["pbta 3 dice", "presetUnreadable"],
  ["savage d8 6", "presetUnreadable"],
  ["d20 dc 15 adv +5", "modifierAfterTarget"],
  ["d20 dc 15 with advantage + 5", "modifierAfterTarget"],
  ["d20+5 dc 15 +2", "modifierAfterTarget"],
  ["3d6 at most 9 -1", "modifierAfterTarget"],
  ["pf2e +7 dc 18+2", "modifierAfterTarget"],
  ["savage d8 vs 4+2", "modifierAfterTarget"],
  ["4d6 keep 3", "keepUnclear"],
  ["4d6 drop 1 lowest 2", "keepUnclear"],
  ["2d6 + 1d8 drop lowest", "keepUnclear"],
  ["4d6 drop lowest 12", "formulaDropsAll"],
  ["1d20 + 5+", "formulaEndsEarly"],
  ["3d6 at most 11+", "formulaComparison"],
  ["d8!!", "formulaUnexpected"],
  ["d8!>5 >= 9", "formulaUnexpected"],
  ["1d8x >= 50000", "formulaTooSlow"],
  [`1d20: ${faces(13).join()}`, "bandsTooMany"],
  ["2d6 adv dc 7", "advantageNeedsOneDie"],
  ["blades", "presetIncomplete"],
  ["blades 3 dc 4", "presetUnreadable"],
  ["coc 55 bonus 3", "presetOutOfRange"],
  ["savage d8 d6", "presetUnreadable"],
  ["1d4 vs 1d6 vs 1d8 vs 1d10 vs 1d12", "compareTooMany"],
  [`3d6 # ${"a".repeat(1000)}`, "oddsTooLong"],
])("%s is refused as %s", (text, code) => expect(view(text)).rejects.toMatchObject({ code }));

test.each(["2+", "2+ successes", "need 2+", "2+ with push"])("a pool with %s needs two", (end) => {
  expect(readQuestion(`fbl 4b 2s ${end}`, null)).toEqual(readQuestion("fbl 4b 2s need 2", null));
});

test("an opponent without dice is none", () => {
  for (const text of ["0", "0b 0s"]) expect(opponentPool(text, "forbidden-lands")).toBeUndefined();
});

test("a comparison takes players' phrases too", async () => {
  const { rolls } = await compareView(readQuestion("4d6 drop lowest vs d6! at least", null));
  expect(rolls).toMatchObject([{ mean: "12.24" }, { mean: "4.2" }]);
});

describe("a preset's fields", () => {
  const stateOf = (check) => ({ ...newCalculatorState(null), view: "check", check });
  const fieldsOf = (check) => formOf(stateOf(check))[1];
  const valuesOf = (check) => fieldsOf(check).map(({ value }) => Number(value));
  const set = (check, name, value) => changeOf(stateOf(check), name, String(value)).check;

  test("show what the text says, and rewrite it", () => {
    expect(valuesOf("cthulhu 55 +2 bonus dice")).toEqual([55, 2]);
    expect(valuesOf("savage d10")).toEqual([10, 0, 4]);
    expect(set("coc 55 bonus 1 # Spot", "preset-bonus", -2)).toBe("coc 55 penalty 2 # Spot");
    expect([fieldsOf("3d6"), fieldsOf("coc 55 luck")]).toEqual([[], []]);
  });

  test("write the game's own word, and leave out what is emptied", () => {
    expect(set("pf2e +7 dc 18 adv", "preset-number", 8)).toBe("pathfinder +8 dc 18 adv");
    expect(set("dragonbane 12", "preset-bonus", -2)).toBe("dragonbane 12 banes 2");
    expect(set("pf2e +7 dc 18", "preset-target", "")).toBe("pathfinder +7");
  });

  test("give the typed question back when no preset is chosen", () => {
    const typed = "2d6+1: 6- miss, 10+ hit # Move";
    const state = stateOf(typed);
    for (const id of ["savage", "coc", "none"]) Object.assign(state, changeOf(state, "preset", id));
    expect(state.check).toBe(typed);
  });

  test.each(PRESET_IDS)("of %s keep whatever is set, in range or not", (id) => {
    const changes = fc.array(fc.tuple(fc.nat(), fc.integer({ min: -12, max: 30 })));
    const property = fc.property(changes, (steps) => {
      let check = set("", "preset", id);
      const expected = valuesOf(check);
      for (const [pick, number] of steps) {
        const at = pick % expected.length;
        const { name, options } = fieldsOf(check)[at];
        expected[at] = options ? Number(options[pick % 5].value) : number;
        check = set(check, name, expected[at]);
        expect(valuesOf(check), check).toEqual(expected);
      }
    });
    fc.assert(property, { seed: 20, numRuns: 40 });
  });
});

describe("presets agree with reading every throw by the game's rule", () => {
  const check = (...args) => fc.assert(fc.asyncProperty(...args), { seed: 13, numRuns: 40 });
  const from = (min, max) => fc.integer({ min, max });
  const extra = (bonus) => (bonus < 0 ? `penalty ${-bonus}` : `bonus ${bonus}`);
  const best = (dice, bonus) => (bonus > 0 ? Math.max(...dice) : Math.min(...dice));

  test("Powered by the Apocalypse", async () => {
    expect(await bands("pbta +1")).toEqual(["5/18", "4/9", "5/18"]);
    expect(await bands("pbta -1 adv")).toEqual(
      shares(3, throwsOf(3, 6), (dice) => {
        const total = dice[0] + dice[1] + dice[2] - Math.min(...dice) - 1;
        return (total >= 7) + (total >= 10);
      }),
    );
  });

  test("Blades in the Dark", async () => {
    for (const count of [1, 2, 3, 4]) {
      expect(await bands(`blades ${count}d`)).toEqual(
        shares(4, throwsOf(count, 6), (dice) => {
          const sixes = dice.filter((die) => die === 6).length;
          return sixes > 0 ? 1 + Math.min(2, sixes) : Number(Math.max(...dice) > 3);
        }),
      );
    }
    expect(await bands("Blades in the Dark 0")).toEqual(["3/4", "2/9", "1/36"]);
  });

  test("Savage Worlds", async () => {
    // Both dice stay below 4: 3/8 × 3/6; below 8: 7/8 × 31/36; below 12: 59/64 × 35/36.
    expect(await bands("savage d8")).toEqual(["1/48", "1/6", "163/288", "329/2304", "239/2304"]);
    // Two ones fail even where the modifier would carry them.
    expect((await view("swade d4 +3")).headline.chance.fraction).toBe("23/24");
    expect((await view("savage d8 -2 vs 8")).headline.chance.fraction).toBe("47/256");
  });

  test("Call of Cthulhu", async () => {
    await check(from(1, 120), from(-2, 2), async (skill, bonus) => {
      const throws = everyPick(Array(2 + Math.abs(bonus)).fill(faces(10, 0)));
      const expected = shares(6, throws, ([unit, ...tens]) => {
        const total = best(
          tens.map((ten) => 10 * ten + unit || 100),
          -bonus,
        );
        if (total === 1) return 0;
        if (total >= (skill < 50 ? 96 : 100)) return 5;
        return 1 + (total > skill / 5) + (total > skill / 2) + (total > skill);
      });
      expect(await bands(`coc ${skill} ${extra(bonus)}`)).toEqual(expected);
    });
  });

  test("Pathfinder", async () => {
    await check(from(-5, 30), from(0, 50), from(-1, 1), async (modifier, dc, bonus) => {
      const expected = shares(4, throwsOf(1 + Math.abs(bonus), 20), (dice) => {
        const die = best(dice, bonus);
        const margin = die + modifier - dc;
        const degree = margin >= 10 ? 3 : margin >= 0 ? 2 : margin > -10 ? 1 : 0;
        return Math.min(3, Math.max(0, degree + (die === 20) - (die === 1)));
      });
      expect(await bands(`pf2e ${modifier} dc ${dc} ${["dis", "", "adv"][bonus + 1]}`)).toEqual(
        expected,
      );
    });
  });

  test("Dragonbane", async () => {
    expect(await bands("dragonbane 12")).toEqual(["1/20", "11/20", "7/20", "1/20"]);
    // Two boons and a bane leave one boon: both dice are above 12 in 64 throws of 400.
    expect(await bands("dragonbane 12 2 boons 1 bane")).toEqual([
      "39/400",
      "297/400",
      "63/400",
      "1/400",
    ]);
  });
});

describe("a comparison", () => {
  const compared = (text) => compareView(readQuestion(text, null));
  const duels = async (text) =>
    (await compared(text)).pairs.map(({ chances }) => chances?.map((one) => one.fraction));

  test("has the mean, the deviation and the duels of its rolls", async () => {
    expect((await compared("2d6 vs 1d6x")).rolls).toMatchObject([
      { mean: "7", deviation: "2.42" },
      { mean: "4.2", deviation: "3.26" },
    ]);
    expect(await duels("2d6 vs 1d12")).toEqual([["1/2", "1/12", "5/12"]]);
    // A d8 is below 1d6x in 1+2+3+4 throws of 48 for faces 2 to 5, and after a 6 in 6+7+4×8 of 288.
    expect((await duels("1d6x vs 1d8 vs 1d4x")).slice(0, 2)).toEqual([
      ["35/96", "1/9", "151/288"],
      undefined,
    ]);
  });

  test("charts each total exactly, at least or at most", async () => {
    const column = async (text) =>
      (await compared(text)).columns[2].bars.map(({ percent }) => percent);
    expect(await column("1d4 vs 2d4")).toEqual(["25.00%", "12.50%"]);
    expect(await column("1d4 vs 2d4 at least")).toEqual(["50.00%", "93.75%"]);
    expect(await column("1d4 vs 2d4 at most")).toEqual(["75.00%", "18.75%"]);
  });

  test("says which roll it cannot read", async () => {
    const comparison = { rolls: ["2d6", "", "3d"], measure: "exactly" };
    const { problem } = await answered({
      ...newCalculatorState(null),
      view: "compare",
      comparison,
    });
    expect(problem).toMatch(/^Roll 3: “3d”/);
  });
});

describe("a reference to a sheet", () => {
  beforeAll(() => void vi.stubGlobal("foundry", { utils: { getProperty } }));
  afterAll(() => void vi.unstubAllGlobals());
  const data = {
    str: { mod: -1 },
    die: "1d@size",
    size: 8,
    "sneak-attack": "2d6",
    prof: { toString: () => "3" },
  };
  const filled = (text) => attempt(() => withReferences(text, () => data));

  test.each([
    ["1d20 + @str.mod + @prof", "1d20 + -1 + 3"],
    ["@die+@sneak-attack", "1d8+2d6"],
    ["1d6+@size-1 + @{size}", "1d6+8-1 + 8"],
    ["1d6[@home] # ask @ada", "1d6[@home] # ask @ada"],
  ])("%s is %s", (text, expected) => expect(filled(text)).toBe(expected));

  test.each(["@dex", "@str", "@constructor", "@str.mod.x"])("%s is refused", (text) => {
    expect(filled(text)).toMatchObject({ code: "referenceUnknown", data: { text } });
  });
});
