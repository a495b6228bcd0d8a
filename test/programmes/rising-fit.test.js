import fc from "fast-check";
import { expect, test } from "vitest";
import { fitRanges } from "../../src/tables/fit/fit.ts";
import { risingWithTension } from "../../src/tables/programmes/tension/rising.ts";

const tension = { start: 6, automatic: true };

function fit(percents, quiet, formula = "2d6") {
  const zones = percents.map((asked, i) => ({ asked, outcomes: [{ quiet: quiet.includes(i) }] }));
  return fitRanges(formula, percents, risingWithTension({ tension, formula }, zones)).ranges;
}

const totalsOf = (ranges) =>
  ranges.flatMap(([low, high]) => Array.from({ length: high - low + 1 }, (_, i) => low + i));

/** Throws of two dice that land on these totals. Past the top counts as the top. */
function ways(totals, second, first = 6) {
  let count = 0;
  for (let a = 1; a <= first; a++) {
    for (let b = 1; b <= second; b++) count += totals.includes(Math.min(a + b, 2 * first));
  }
  return count;
}

function rises(totals, first) {
  const chances = [4, 6, 8, 10, 12].map((die) => (ways(totals, die, first) * 120) / die);
  return chances.every((chance, i) => i === 0 || chance >= chances[i - 1]);
}

test("an encounter of 30% gets 11 throws in 36, and no step of tension makes it rarer", () => {
  for (const quiet of [[1], []]) {
    const encounter = totalsOf(fit([30, 70], quiet)[0]);
    expect([ways(encounter, 6), rises(encounter)]).toEqual([11, true]);
  }
});

test("for every whole percentage, the fit rises if any set of as many throws does", () => {
  const all = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];
  const sets = Array.from({ length: 2048 }, (_, mask) => all.filter((_, i) => mask & (1 << i)));
  const possible = new Set(sets.filter((set) => rises(set)).map((set) => ways(set, 6)));
  for (let percent = 2; percent < 99; percent++) {
    const totals = totalsOf(fit([percent, 100 - percent], [1])[0]);
    expect(Math.abs(ways(totals, 6) - 0.36 * percent)).toBeLessThanOrEqual(0.5);
    if (possible.has(ways(totals, 6))) expect(rises(totals), `${percent}%`).toBe(true);
  }
});

test("with several outcomes it deals every total, and is as close as the fit without tension", () => {
  const cuts = fc.uniqueArray(fc.integer({ min: 1, max: 99 }), { minLength: 2, maxLength: 4 });
  fc.assert(
    fc.property(cuts, (some) => {
      const ends = [0, ...some.sort((a, b) => a - b), 100];
      const percents = ends.slice(1).map((end, i) => end - ends[i]);
      const miss = (dealt) =>
        Math.max(
          ...dealt.map((each, i) => Math.abs(100 * ways(totalsOf(each), 6) - 36 * percents[i])),
        );
      const dealt = fit(percents, [0]);
      expect(totalsOf(dealt.flat()).sort((a, b) => a - b)).toEqual(totalsOf([[2, 12]]));
      expect(miss(dealt)).toBe(miss(fitRanges("2d6", percents).ranges));
    }),
    { seed: 31, numRuns: 30 },
  );
});

test("larger dice rise too", () => {
  const totals = totalsOf(fit([30, 70], [1], "2d10")[0]);
  expect([ways(totals, 10, 10), rises(totals, 10)]).toEqual([30, true]);
});
