import fc from "fast-check";
import { expect, test } from "vitest";
import { chanceOf } from "../../src/dice/chance.ts";
import { checkChance, parseCheck } from "../../src/dice/check.ts";
import { distribution } from "../../src/dice/distribution.ts";
import { longProduct } from "../../src/dice/count/long-product.ts";
import { forFoundry, spellFormula, twoDice } from "../../src/dice/spelling.ts";
import { attempt, Refusal } from "../../src/refusal.ts";
import { fraction } from "./enumerate.js";
import { HARDEST_FORMULAS } from "./hardest.js";

test.each([
  ["d6", "1d6"],
  [" 1D8 + d12 ", "1d8+1d12"],
  ["D%", "1d100"],
  ["2d20kh", "2d20kh1"],
  ["2d20khmin10", "2d20kh1min10"],
  ["4 d 6 d", "4d6dl1"],
  ["10 × d6 + d6", "1d6*10+1d6"],
  ["2*(1d8 − 1d4 + 1)", "1d8*2-1d4*2+2"],
  ["10 - 1d6", "10-1d6"],
  ["-d4", "0-1d4"],
  ["4df", "4dF"],
  ["2d6r[fire + 3d6 >= 2]\u00a0+ 1[cold]", "2d6r=1+1"],
  ["6d10CS", "6d10cs=10"],
  ["3 - 5", "-2"],
  ["2W6x # damage", "2d6x=6"],
  ["{d8x, d6x}kh - 2", "{1d8x=8,1d6x=6}kh1-2"],
  ["(floor(5 / 2))d8r1=1", "2d8r1=1"],
  ["floor((d8 - 4) / 2) * (1d3)dc", "floor((1d8-4)/2)*(1d3)dc"],
])("%j is spelt %s for Foundry", (typed, spelt) => expect(spellFormula(typed)).toBe(spelt));

test.each([
  ["1d20%3", "1d20 % 3"],
  ["4d6kh3%(1d4+1)", "4d6kh3 % (1d4+1)"],
  ["999d6+1000", "999d6+1000"],
  ["1d1000", "1d1000"],
  ["1000d6", "(999d6+1d6)"],
  ["1998dF", "(999dF+999dF)"],
  ["2000d6*10+1", "(999d6+999d6+2d6)*10+1"],
  ["floor(1000d2/3)", "floor((999d2+1d2)/3)"],
])("%s goes to Foundry as %s, which reads back as the same dice", (spelt, given) => {
  expect(forFoundry(spelt)).toBe(given);
  expect(spellFormula(given)).toBe(spelt);
});

test("no number of plain dice leaves Foundry a term of more than 999", () => {
  const check = (count) => {
    const given = forFoundry(`${count}d1`);
    const counts = given.match(/\d+(?=d)/g).map(Number);
    expect(Math.max(...counts)).toBeLessThan(1000);
    expect(counts.reduce((sum, each) => sum + each)).toBe(count);
    expect(spellFormula(given)).toBe(`${count}d1`);
  };
  fc.assert(fc.property(fc.integer({ min: 1, max: 20_000 }), check), { seed: 19 });
});

test.each(["1000d2kh1", "(1d1000)d2", "1000d(1d2)"])(
  "%s cannot be split for Foundry, and is refused by name",
  (text) => {
    expect(attempt(() => forFoundry(`${text}+1`))).toMatchObject({
      code: "formulaTermTooLarge",
      data: { text, limit: 999 },
    });
  },
);

test.each([
  ["6d6cs>=5 >= 2", "6d6cs>=5", ">=", 2],
  ["6d6cs>=5>=2", "6d6cs>=5", ">=", 2],
  ["6d6cs >= 2", "6d6cs", ">=", 2],
  ["6d6cs6>=2", "6d6cs6", ">=", 2],
  ["2d6r1>=7", "2d6r1", ">=", 7],
  ["2d6rr<3=7", "2d6rr<3", "=", 7],
  [" 3d6 > = 10 + 1 ", "3d6", ">=", 11],
  ["4dF ≤ -1", "4dF", "<=", -1],
  ["1d6[a<b] > 3 [hard]", "1d6[a<b]", ">", 3],
])("the check %j is %s %s %i", (text, formula, comparison, target) => {
  expect(parseCheck(text)).toMatchObject({ formula, comparison, target });
});

test.each([
  ["1d1x >= 4", "formulaEndlessExplosion", "x", 4],
  ["1d6x>0 >= 4", "formulaEndlessExplosion", "x>0", 4],
  ["3d6 x 10 >= 4", "formulaLooseX", "x", 5],
  ["2d6x10 >= 4", "formulaLooseX", "x10", 4],
  ["3d6df >= 4", "formulaNeedsNumber", "df", 4],
  ["3d6cf >= 1", "formulaNeedsNumber", "cf", 4],
  ["3d6ms<9 >= 1", "formulaInDoubt", "ms<9", 4],
  ["5d10cs>=8x=10 >= 2", "formulaModifierOrder", "x=10", 10],
  ["1d6xox >= 2", "formulaModifierOrder", "x", 6],
  ["1d6x - 1d8x > 0", "formulaUnsettled", "1d8x", 8],
  ["{1d6,1d8}r1 >= 2", "formulaPoolModifier", "r1", 10],
  ["2dckh >= 1", "formulaCoinModifier", "kh", 4],
  ["(1d100)d(1d100) >= 2", "formulaTooManyDice", "(1d100)d(1d100)", 1],
  ["1d6x >= 99999999", "formulaTooSlow", "1d6x", 1],
  ["3d6! >= 4", "formulaUnexpected", "!", 4],
  ["2d6 3 >= 4", "formulaUnexpected", "3", 5],
  ["sqrt(1d6) >= 4", "formulaFunction", "sqrt", 1],
  ["1d6 + dex >= 4", "formulaUnexpected", "dex", 7],
  ["{1d6,1d8", "formulaUnclosed", "{", 1],
  ["1d20+@str.mod >= 4", "formulaVariable", "@str.mod", 6],
  ["1d6/0 >= 2", "formulaDividesByZero", "1d6/0", 1],
  ["floor(6/1dF) >= 2", "formulaDividesByZero", "6/1dF", 7],
  ["1d6 >= 1.5", "formulaNotWhole", "1.5", 8],
  ["1+(1dF)d6 >= 2", "formulaDiceNotWhole", "(1dF)d6", 3],
  ["2d0 >= 2", "formulaNoFaces", "2d0", 1],
  ["(2d6 + 1", "formulaUnclosed", "(", 1],
  ["2d6[fire >= 3", "formulaUnclosed", "[", 4],
  ["4d6kh3r1<3 >= 9", "formulaLimitedReroll", "r1<3", 7],
  ["1d6rr<7 >= 2", "formulaEndlessReroll", "rr<7", 4],
  ["2d6kh0 >= 2", "formulaKeepZero", "kh0", 4],
  ["2d6dl2 >= 2", "formulaDropsAll", "dl2", 4],
  ["4d6min3cs>=3 >= 2", "formulaModifierOrder", "cs>=3", 8],
  ["4d6min5max2 >= 2", "formulaModifierOrder", "max2", 8],
  ["4dFmin0 >= 2", "formulaFateModifier", "min0", 4],
  ["2d6 >= 1d8", "checkTargetHasDice", "1d8", 8],
  ["2d6 >= 3 <= 9", "formulaComparison", "<=", 10],
  ["  1+1001d20 >= 2", "formulaTooManyDice", "1001d20", 5],
  ["100d20+1d2 >= 2", "formulaTooManyDice", "1d2", 8],
  ["101d20kh1 >= 2", "formulaTooManyDice", "101d20kh1", 1],
  ["333d6dh1dl1r3 >= 2", "formulaTooSlow", "333d6dh1dl1r3", 1],
])("%j is refused as %s, naming %j at %i", (check, code, text, position) => {
  const refusal = attempt(() => checkChance(check));
  expect(refusal).toMatchObject({ code, data: { text, position } });
  expect(refusal.message).toContain(`“${text}”`);
  expect(refusal.message).toContain(`position ${position}`);
});

test.each([
  ["6d6cs>=5", "checkWithoutTarget"],
  ["1d8x>=4", "checkTargetExplodes"],
  ["1d6/2 >= 2", "formulaFraction"],
  ["3d6 >=", "formulaEndsEarly"],
  ["", "formulaEmpty"],
  [undefined, "formulaNotText"],
  [["3d6>=3"], "formulaNotText"],
  ["1000000d1000000 > 1", "formulaTooManyDice"],
  [`${"(".repeat(10_000)}1${")".repeat(10_000)} > 1`, "formulaTooLong"],
  ["1d400*1000+1d400 > 1", "formulaTooManyTotals"],
  ["1d6*9007199254740991 > 1", "formulaTotalTooLarge"],
  ["99999999999999999999 > 1", "formulaNumberTooLarge"],
])("refusal %# is for the right reason", (check, code) => {
  expect(attempt(() => checkChance(check))).toMatchObject({ code });
});

test("any text gives an answer or a refusal in words", () => {
  const pieces = [
    ..."0123456789dd+-*()[] <>=%@/.xF{},#",
    "2d6",
    "d4",
    "kh",
    "dl",
    "r",
    "rr",
    "cs",
    "min",
    "max",
  ];
  const text = fc.oneof(
    fc.array(fc.constantFrom(...pieces), { maxLength: 9 }).map((some) => some.join("")),
    fc.array(fc.constantFrom(...pieces), { maxLength: 5 }).map((some) => `3d6${some.join("")}`),
    fc.string({ unit: "binary" }),
  );
  fc.assert(
    fc.property(text, (typed) => {
      const [curve, chance] = [
        attempt(() => distribution(typed)),
        attempt(() => checkChance(typed)),
      ];
      for (const refusal of [curve, chance].filter((found) => found instanceof Refusal)) {
        expect(refusal.message).not.toMatch(/^Refusal\.|\{\w\w+\}|undefined/);
      }
      if (!(chance instanceof Refusal)) expect(chance.fraction).toMatch(/^\d+\/\d+$/);
      if (!(curve instanceof Refusal)) expectWhole(curve);
    }),
    { seed: 4, numRuns: 5000 },
  );
}, 60_000);

function expectWhole({ weights, total, beyond = 0n }) {
  const totals = [...weights.keys()];
  expect(
    totals.every((value, at) => Number.isSafeInteger(value) && !(value <= totals[at - 1])),
  ).toBe(true);
  expect([...weights.values()].every((ways) => ways > 0n)).toBe(true);
  expect([...weights.values()].reduce((sum, ways) => sum + ways, beyond) === total).toBe(true);
}

test.each(HARDEST_FORMULAS)(
  "%s is counted in full",
  (text) => expectWhole(distribution(text)),
  30_000,
);

test("the recurrence for plain dice agrees with adding them up in parts", () => {
  expect(distribution("90d20")).toEqual(distribution("40d20+49d20r<1+1d20"));
});

test("a long product is the same as one worked out term by term", () => {
  const ways = fc.array(fc.bigInt({ min: 0n, max: 2n ** 9000n }), {
    minLength: 12,
    maxLength: 60,
    size: "max",
  });
  fc.assert(
    fc.property(ways, ways, (a, b) => {
      const expected = Array(a.length + b.length - 1).fill(0n);
      a.forEach((x, i) => b.forEach((y, j) => (expected[i + j] += x * y)));
      const found = longProduct(a, b);
      expect(expected.every((way, at) => way === (found[at] ?? 0n))).toBe(true);
    }),
    { seed: 2, numRuns: 10 },
  );
});

test("a chance is in lowest terms, whatever the primes of its total", () => {
  const smooth = fc
    .array(fc.tuple(fc.constantFrom(2n, 3n, 5n, 19n, 23n, 9973n), fc.bigInt({ min: 0n, max: 70n })))
    .map((powers) => powers.reduce((product, [prime, times]) => product * prime ** times, 1n));
  fc.assert(
    fc.property(smooth, smooth, (ways, total) => {
      expect(chanceOf(ways, total).fraction).toBe(fraction(ways, total));
    }),
    { seed: 1 },
  );
});

test("a chance's value stays right when its terms are too large for a double", () => {
  expect(chanceOf(6n ** 1000n + 1n, 4n * 6n ** 1000n).value).toBe(0.25);
  expect(checkChance("1030d2 = 1030").value).toBe(2 ** -1030);
  expect(checkChance("999d6 >= 3497").fraction).toBe("1/2");
});

test("two plain dice are told apart from everything else", () => {
  const d66 = twoDice("10*d6 + d6 + 1");
  expect([d66.first, d66.second, d66.total(3, 4), d66.withSecond(8)]).toEqual([
    6,
    6,
    35,
    "1d6*10+1d8+1",
  ]);
  expect([6, 10].map(twoDice("2d6").withSecond)).toEqual(["2d6", "1d6+1d10"]);
  expect(twoDice("1d8-1d12").total(1, 12)).toBe(-11);
  for (const other of ["1d6", "3d6", "2d20kh", "2dF", "2d6+1d4", "7"])
    expect(twoDice(other)).toBeNull();
});
