import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { checkView, scoresView } from "../../src/ui/calculator/check/view.ts";
import { countCheck } from "../../src/ui/calculator/check/totals.ts";

const view = async (text) => checkView(await countCheck(text));
const marked = async (text) => (await view(text)).curve.bars.filter((bar) => bar.marked);
const scores = async (text, percent) =>
  scoresView(await countCheck(text), percent).map(({ check, chance }) => [check, chance.fraction]);

describe("the curve", () => {
  test("has a bar for each total of 2d6, and marks the one that just succeeds", async () => {
    const { bars } = (await view("2d6>9")).curve;
    const sixths = [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1];
    expect(bars.map(({ height }) => Math.round(height * 0.06))).toEqual(sixths);
    expect(bars.filter((bar) => bar.meets).map((bar) => bar.totals)).toEqual(["10", "11", "12"]);
    expect(await marked("2d6>9")).toMatchObject([{ label: "10", percent: "8.33%" }]);
    expect(await marked("2d6<5")).toMatchObject([{ label: "4" }]);
    expect(await marked("2d6=7")).toMatchObject([{ label: "7", percent: "16.67%" }]);
    expect(await marked("2d6>=13")).toEqual([]);
  });

  test("follows the steps of a multiplied roll, and draws a constant", async () => {
    const totals = async (text) => (await view(text)).curve.bars.map((bar) => bar.totals);
    expect(await totals("d4*100>=250")).toEqual(["100", "200", "300", "400"]);
    expect(await totals("5>=3")).toEqual(["5"]);
  });

  test("of 1000d6 is grouped, without its tails, and starts a bar at the target", async () => {
    const { curve, spread } = await view("1000d6>=3511");
    expect(curve).toMatchObject({ grouped: true, trimmed: true });
    expect(curve.bars.length).toBeLessThanOrEqual(61);
    expect(await marked("1000d6>=3511")).toMatchObject([{ label: "3,511" }]);
    expect(spread).toBe("Totals run from 1,000 to 6,000, and average 3,500.");
  });

  test("of one die stays level, and its marked bars are just the totals that succeed", async () => {
    const passes = {
      ">=": (at, target) => at >= target,
      ">": (at, target) => at > target,
      "<=": (at, target) => at <= target,
      "<": (at, target) => at < target,
    };
    const cases = fc.tuple(
      fc.integer({ min: 2, max: 999 }),
      fc.constantFrom(...Object.keys(passes)),
      fc.integer({ min: -20, max: 1020 }),
    );
    await fc.assert(
      fc.asyncProperty(cases, async ([faces, comparison, target]) => {
        let next = 1;
        for (const bar of (await view(`d${faces}${comparison}${target}`)).curve.bars) {
          const [from, to = from] = bar.totals.split(" to ").map(Number);
          const ends = [from, to].map((at) => passes[comparison](at, target));
          expect([from, bar.height, ...ends]).toEqual([next, "100.0", bar.meets, bar.meets]);
          next = to + 1;
        }
        expect(next).toBe(faces + 1);
      }),
      { seed: 5, numRuns: 60 },
    );
  });

  test("averages a roll that can be negative", async () => {
    expect((await view("d4-10")).spread).toBe("Totals run from -9 to -6, and average -7.5.");
  });
});

describe("the score for a wanted chance", () => {
  test("is the nearer of the two around it", async () => {
    // 135 and 160 of 216.
    expect(await scores("3d6", 65)).toEqual([
      ["3d6 >= 10", "5/8"],
      ["3d6 >= 9", "20/27"],
    ]);
    expect((await scores("3d6>=3", 72))[0]).toEqual(["3d6 >= 9", "20/27"]);
  });

  test("keeps the direction of the check", async () => {
    expect((await scores("d20>=1", 65))[0]).toEqual(["d20 >= 8", "13/20"]);
    expect((await scores("d20>1", 65))[0]).toEqual(["d20 > 7", "13/20"]);
    expect((await scores("d20<=1", 65))[0]).toEqual(["d20 <= 13", "13/20"]);
    expect((await scores("d20<1", 65))[0]).toEqual(["d20 < 14", "13/20"]);
  });

  test("is the hardest or the easiest one when the dice go no further", async () => {
    expect(await scores("d4", 1)).toEqual([["d4 >= 4", "1/4"]]);
    expect((await scores("d4", 99))[0]).toEqual(["d4 >= 1", "1/1"]);
  });
});
