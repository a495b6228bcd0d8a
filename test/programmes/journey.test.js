import fc from "fast-check";
import { expect, test } from "vitest";
import { journeyOdds, arrivalOdds } from "../../src/tables/programmes/journey/odds.ts";
import { stepsOf } from "../../src/tables/programmes/journey/journey.ts";
import { averageSteps, moveOddsOf } from "../../src/tables/programmes/move-odds.ts";
import { programmeExamples } from "../../src/ui/programmes/examples.ts";
import { cases, outcomeOn, refusalOf, rowsOn, seededDice } from "./designs.js";

const [voyage] = cases("journeyOdds");
const fractions = ({ expectedRolls, arrivedBy }) => ({
  expectedRolls: expectedRolls.fraction,
  arrivedBy: arrivedBy.map(({ fraction }) => fraction),
});
const oddsOf = (design, rolls) =>
  arrivalOdds(moveOddsOf(design, stepsOf), design.journey.distance, rolls);

test.each(cases("journeyOdds"))("a journey of $input.distance steps comes out exactly", (each) => {
  expect(fractions(journeyOdds(each.input))).toEqual(each.expect);
});

test("the sea voyage has the same odds from its outcomes as from its totals", () => {
  const design = programmeExamples().find(({ journey }) => journey);
  expect(fractions(oddsOf(design, 10))).toEqual(voyage.expect);
  // -2 - 2 + 24 + 4 + 3 steps in 36 rolls.
  expect(averageSteps(moveOddsOf(design, stepsOf)).fraction).toBe("3/4");
});

test("a fair walk against the start's wall takes n(n + 1) rolls", () => {
  const odds = journeyOdds({ formula: "1d2", moves: { 1: -1, 2: 1 }, distance: 100, rolls: 500 });
  expect(odds.expectedRolls.fraction).toBe("10100/1");
  expect(odds.arrivedBy).toHaveLength(501);
  expect(odds.arrivedBy[99].fraction).toBe("0/1");
  expect(odds.arrivedBy[100].fraction).toBe(`1/${2n ** 100n}`);
});

test("a certain journey arrives on the dot", () => {
  expect(
    fractions(journeyOdds({ formula: "1d2", moves: { 1: 2, 2: 2 }, distance: 3, rolls: 3 })),
  ).toEqual({
    expectedRolls: "2/1",
    arrivedBy: ["0/1", "0/1", "1/1", "1/1"],
  });
});

test("the curve counts every path, in lowest terms, and its tail adds up to the expected rolls", () => {
  const gcd = (a, b) => (b === 0n ? a : gcd(b, a % b));
  const steps = fc.array(fc.integer({ min: -3, max: 4 }), { minLength: 5, maxLength: 5 });
  const property = fc.property(steps, fc.integer({ min: 1, max: 7 }), (some, distance) => {
    const faces = [...some, 7];
    const arrivals = (place, rolls) => {
      if (place >= distance) return 6 ** rolls;
      return (
        rolls &&
        faces.reduce((sum, step) => sum + arrivals(Math.max(0, place + step), rolls - 1), 0)
      );
    };
    const moves = Object.fromEntries(faces.map((step, i) => [i + 1, step]));
    const { expectedRolls, arrivedBy } = journeyOdds({
      formula: "1d6",
      moves,
      distance,
      rolls: 200,
    });
    for (let rolls = 0; rolls <= 5; rolls++)
      expect(arrivedBy[rolls].value).toBeCloseTo(arrivals(0, rolls) / 6 ** rolls, 14);
    expect(arrivedBy.reduce((sum, { value }) => sum + 1 - value, 0)).toBeCloseTo(
      expectedRolls.value,
      9,
    );
    for (const { fraction } of [arrivedBy[7], arrivedBy[200]])
      expect(gcd(...fraction.split("/").map(BigInt))).toBe(1n);
  });
  fc.assert(property, { seed: 3, numRuns: 30 });
});

test.each([
  ["without tension", undefined],
  ["with tension that rises by itself", { start: 4, automatic: true }],
])("a seeded simulation agrees %s", (_, tension) => {
  const design = rowsOn(
    "2d6",
    [
      [2, 4, { steps: -2 }],
      [5, 6, { quiet: true }],
      [7, 10, { steps: 1, quiet: true }],
      [11, 12, { steps: 3 }],
    ],
    { journey: { distance: 8 }, tension },
  );
  const [roll, games] = [seededDice(11), 40_000];
  const lengths = Array.from({ length: games }, () => {
    let rolls = 0;
    for (let [place, die] = [0, tension?.start ?? 6]; place < 8; rolls++) {
      const { steps = 0, quiet } = outcomeOn(design, Math.min(12, roll(6) + roll(die)));
      place = Math.max(0, place + steps);
      if (tension) die = quiet ? Math.min(12, die + 2) : 4;
    }
    return rolls;
  });
  const { expectedRolls, arrivedBy } = oddsOf(design, 30);
  expect(lengths.reduce((a, b) => a + b) / games / expectedRolls.value).toBeCloseTo(1, 1.6);
  for (const [rolls, { value }] of arrivedBy.entries()) {
    expect(
      Math.abs(lengths.filter((length) => length <= rolls).length / games - value),
    ).toBeLessThan(0.01);
  }
});

test("outcomes that share a zone move by their shares, and those that come together add up", () => {
  const outcomes = [
    { text: "On", steps: 1 },
    { text: "Rest" },
    { text: "Far", steps: 1, moods: ["a", "b"] },
  ];
  const design = (sharing, listed) => ({
    name: "",
    formula: "1d2",
    zones: [{ name: "All", ranges: [[1, 2]], outcomes: listed, sharing }],
    journey: { distance: 4 },
  });
  expect(oddsOf(design("equal", outcomes), 0).expectedRolls.fraction).toBe("6/1");
  expect(oddsOf(design("together", [outcomes[0], outcomes[0]]), 0).expectedRolls.fraction).toBe(
    "2/1",
  );
});

test("a journey that tension can strand is refused", () => {
  // Half of the rolls at the first die lead to a second, at which nothing ever moves.
  const turns = {
    ways: 2n,
    levels: [
      [
        { move: 1, level: 0, ways: 1n },
        { move: 0, level: 1, ways: 1n },
      ],
      [{ move: 0, level: 1, ways: 2n }],
    ],
  };
  expect(refusalOf(() => arrivalOdds(turns, 3, 5)).code).toBe("journeyMayNeverArrive");
});

test.each([
  [{ moves: { 2: -1, 7: 0 } }, "journeyNeverArrives"],
  [{ moves: { 13: 5 } }, "journeyNeverArrives"],
  [{ distance: 101 }, "badJourneyDistance"],
  [{ distance: 0 }, "badJourneyDistance"],
  [{ distance: "6" }, "badJourneyDistance"],
  [{ distance: null }, "badJourneyDistance"],
  [{ rolls: 501 }, "badJourneyRolls"],
  [{ rolls: 1.5 }, "badJourneyRolls"],
  [{ moves: { 7: 0.5 } }, "badJourneyMove"],
  [{ moves: { "6-8": 1 } }, "badJourneyMove"],
  [{ moves: null }, "notAJourneyRequest"],
  [{ formula: "300d6", moves: { 1000: -1, 1050: 1 }, distance: 100, rolls: 500 }, "journeyTooFine"],
])("%j is refused as %s", (change, code) => {
  expect(refusalOf(() => journeyOdds({ ...voyage.input, ...change })).code).toBe(code);
});
