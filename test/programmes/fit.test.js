import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { outcomeChances } from "../../src/tables/draw/chances.ts";
import { checkDesign } from "../../src/tables/draw/problems.ts";
import { fitRanges, fitTable } from "../../src/tables/fit/fit.ts";
import { asDesign } from "../../src/tables/design/stored.ts";
import { cases, refusalOf } from "./designs.js";

const targetsOf = (percents) => percents.map((percent, i) => ({ text: `T${i}`, percent }));
const fit = (formula, percents) => fitTable({ formula, targets: targetsOf(percents) });
const rangesOf = (design) => design.zones.map(({ ranges }) => ranges.join(" "));

function largestMiss(design, targets) {
  const given = new Map(outcomeChances(design).map(({ text, chance }) => [text, chance.value]));
  return Math.max(
    ...targets.map(({ text, percent }) => Math.abs((given.get(text) ?? 0) - percent / 100)),
  );
}

/** Tenths of a percent that add up to 100. Half of the cuts lie low, which makes tiny targets. */
const percentsFor = (least, most) =>
  fc
    .uniqueArray(fc.oneof(fc.integer({ min: 1, max: 999 }), fc.integer({ min: 1, max: 90 })), {
      minLength: least - 1,
      maxLength: most - 1,
    })
    .map((cuts) => [0, ...cuts.sort((a, b) => a - b), 1000])
    .map((cuts) => cuts.slice(1).map((cut, i) => (cut - cuts[i]) / 10));

/**
 * The largest miss in thousandths of a way, then the outcomes left out, then the totals parted from
 * their opposite, then the ranges.
 */
function score(owners, weights, percents) {
  const all = weights.reduce((a, b) => a + b);
  const held = percents.map(() => 0);
  owners.forEach((owner, i) => (held[owner] += weights[i]));
  const leftOut = held.filter((ways) => ways === 0).length;
  const miss = Math.max(
    ...held.map((ways, i) => Math.abs(1000 * ways - Math.round(percents[i] * 10) * all)),
  );
  const parted = owners.filter((owner, i) => owner !== owners.at(-1 - i)).length;
  return (
    miss * 1e5 +
    leftOut * 1e4 +
    parted * 100 +
    owners.filter((owner, i) => owner !== owners[i - 1]).length
  );
}

function bestScore(weights, percents, owners = []) {
  if (owners.length === weights.length) return score(owners, weights, percents);
  return Math.min(...percents.map((_, owner) => bestScore(weights, percents, [...owners, owner])));
}

function scoreOf(design, lowest, weights, percents) {
  const owners = weights.map((_, i) => {
    const { outcomes } = design.zones.find(({ ranges }) =>
      ranges.some(([low, high]) => low <= lowest + i && lowest + i <= high),
    );
    return Number(outcomes[0].text.slice(1));
  });
  return score(owners, weights, percents);
}

test.each(cases("fitTable"))(
  "the largest miss is $expect.largestMiss",
  ({ input, expect: { largestMiss: miss } }) => {
    const [numerator, denominator] = miss.split("/");
    expect(largestMiss(fitTable(input), input.targets)).toBeCloseTo(numerator / denominator, 14);
  },
);

describe("against trying every deal", () => {
  test.each([
    ["2d6", 2, [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1], 3, 4],
    ["2d4", 2, [1, 2, 3, 4, 3, 2, 1], 5, 25],
    ["1d3+1d6", 2, [1, 2, 3, 3, 3, 3, 2, 1], 4, 15],
  ])(
    "%s has the least miss, then the most outcomes, then the most symmetry, then the fewest ranges",
    (formula, lowest, weights, most, numRuns) => {
      const property = fc.property(percentsFor(2, most), (percents) => {
        expect(scoreOf(fit(formula, percents), lowest, weights, percents)).toBe(
          bestScore(weights, percents),
        );
      });
      fc.assert(property, { seed: 6, numRuns });
    },
    60_000,
  );

  test.each([
    ["1d7", 1, [1, 1, 1, 1, 1, 1, 1], 4, 60],
    ["1d8", 1, [1, 1, 1, 1, 1, 1, 1, 1], 3, 60],
    ["2d6kh1", 1, [1, 3, 5, 7, 9, 11], 5, 25],
    ["3d6", 3, [1, 3, 6, 10, 15, 21, 25, 27, 27, 25, 21, 15, 10, 6, 3, 1], 2, 10],
  ])(
    "%s has the least miss, then the most outcomes, and is symmetric if it can be",
    (formula, lowest, weights, most, numRuns) => {
      const bell = weights[0] === weights.at(-1);
      const rank = (value) => [Math.floor(value / 1e4), bell && value % 1e4 < 100];
      const property = fc.property(percentsFor(2, most), (percents) => {
        expect(rank(scoreOf(fit(formula, percents), lowest, weights, percents))).toEqual(
          rank(bestScore(weights, percents)),
        );
      });
      fc.assert(property, { seed: 7, numRuns });
    },
    60_000,
  );
});

test("17% goes on Very Rare and Rare, whichever comes first", () => {
  expect(rangesOf(fit("2d6", [17, 83]))).toEqual(["2,3 11,12", "4,10"]);
  expect(rangesOf(fit("2d6", [83, 17]))).toEqual(["4,10", "2,3 11,12"]);
});

test("a tie is symmetric on larger curves too", () => {
  // 3-5 and 16-18 are 20 of 216 ways.
  expect(rangesOf(fit("3d6", [9.26, 90.74]))).toEqual(["3,5 16,18", "6,15"]);
});

test("a flat die gets one range for each outcome, in the order asked", () => {
  expect(rangesOf(fit("d100", [20, 12.6, 67.4]))).toEqual(["1,20", "21,33", "34,100"]);
  expect(rangesOf(fit("1d6*10+1d6", [25, 75]))).toEqual(["11,23", "24,66"]);
});

test("a flat die is symmetric where a tie allows it, with the rarest outermost", () => {
  expect(rangesOf(fit("d100", [70, 10, 20]))).toEqual(["16,85", "1,5 96,100", "6,15 86,95"]);
  // 17.5% of a d20 is as near to four faces as to three.
  expect(rangesOf(fit("d20", [82.5, 17.5]))).toEqual(["3,18", "1,2 19,20"]);
});

test("a target gets no total only where that makes the largest miss smaller", () => {
  const texts = (...request) => fit(...request).zones.map(({ outcomes }) => outcomes[0].text);
  // One way in 36 is 2.78%: 1.78 points too many for the first, and 1.28 for the second.
  expect(texts("2d6", [1, 99])).toEqual(["T1"]);
  expect(texts("2d6", [1.5, 98.5])).toEqual(["T0", "T1"]);
  expect(texts("1d10", [5, 95])).toEqual(["T0", "T1"]);
  expect(texts("1d10", [0.1, 0.1, 49.9, 49.9])).toEqual(["T2", "T3"]);
  expect(texts("3d6", [0.1, 0.4, 99.5])).toEqual(["T1", "T2"]);
});

test("equal texts are one outcome, and 0% is left out", () => {
  const targets = [
    ["Rain", 0.1],
    ["Snow", 0],
    ["Sun", 99.7],
    [" Rain ", 0.2],
  ].map(([text, percent]) => ({ text, percent }));
  const given = outcomeChances(fitTable({ formula: "1d1000", targets }));
  expect(given.map(({ text, chance }) => [text, chance.fraction])).toEqual([
    ["Rain", "3/1000"],
    ["Sun", "997/1000"],
  ]);
});

test("three times 100 / 3 adds up to 100", () => {
  const given = outcomeChances(fit("2d6", [100 / 3, 100 / 3, 100 / 3]));
  expect(given.map(({ chance }) => chance.fraction)).toEqual(["1/3", "1/3", "1/3"]);
});

test.each(["2d6", "3d6", "2d10", "1d8+1d12", "1d100"])(
  "every fit on %s is proven",
  (formula) => {
    const property = fc.property(
      percentsFor(1, 11),
      (percents) => fitRanges(formula, percents).proven,
    );
    fc.assert(property, { seed: 8, numRuns: 25, endOnFailure: true });
  },
  60_000,
);

test.each(["4d6kh3", "3d20", "2d100", "30d6", "20d100"])(
  "a fit on %s is a sound design",
  (formula) => {
    const property = fc.property(percentsFor(1, 12), (percents) => {
      const design = fit(formula, percents);
      checkDesign(asDesign(design));
      expect(largestMiss(design, targetsOf(percents))).toBeLessThan(0.07);
    });
    fc.assert(property, { seed: 9, numRuns: 4 });
  },
  60_000,
);

test("a search that runs out of effort still ends close", () => {
  // Twenty tiny targets, then twenty large ones. The likeliest total of 3d20 is 3.75%.
  const percents = Array.from({ length: 40 }, (_, i) => (i < 20 ? 1 + i : 499 - (i - 20)) / 100);
  const design = fit("3d20", percents);
  expect(largestMiss(design, targetsOf(percents))).toBeLessThan(0.015);
});

test("a search on rounded weights does not claim to be proven", () => {
  expect(fitRanges("30d6", [17, 83]).proven).toBe(false);
});

test.each([
  [
    { formula: "2d6", targets: targetsOf([17]) },
    "targetsBelowHundred",
    "add up to 17, not 100. Give the other 83",
  ],
  [
    { formula: "2d6", targets: targetsOf([33.3, 33.3, 33.3]) },
    "targetsBelowHundred",
    "99.9, not 100. Give the other 0.1 ",
  ],
  [{ formula: "2d6", targets: [] }, "targetsBelowHundred", "add up to 0"],
  [{ formula: "2d6", targets: targetsOf([60, 50.5]) }, "targetsAboveHundred", "10.5 more"],
  [
    { formula: "1d4", targets: targetsOf([20, 20, 20, 20, 20]) },
    "moreTargetsThanTotals",
    "1d4 has only 4",
  ],
  [{ formula: "2d6", targets: targetsOf([-5, 105]) }, "badPercent", "not -5"],
  [{ formula: "2d6", targets: targetsOf([NaN]) }, "badPercent", "not NaN"],
  [{ formula: "2d6", targets: targetsOf(["100"]) }, "badPercent", 'not "100"'],
  [{ formula: "2d6", targets: [{ text: " ", percent: 100 }] }, "targetWithoutText", "Outcome 1"],
  [{ formula: "2d6", targets: [null] }, "notAFitRequest", "list of targets"],
  [undefined, "notAFitRequest", "a formula"],
])("%j is refused", (request, code, words) => {
  expect(refusalOf(() => fitTable(request))).toMatchObject({
    code,
    message: expect.stringContaining(words),
  });
});
