import { crc32 } from "node:zlib";
import fc from "fast-check";
import { afterEach, expect, test } from "vitest";
import { questionFragment, withFragment } from "../../src/ui/calculator/address.ts";
import { answerOf } from "../../src/ui/calculator/answer.ts";
import { changeOf, newCalculatorState } from "../../src/ui/calculator/state.ts";
import { JOBS } from "../../src/ui/slow/jobs.ts";
import { range } from "../../src/tables/range.ts";
import { speak } from "../languages/languages.js";

afterEach(() => speak("en"));

const fresh = newCalculatorState(null);
const set = (fields, view = "ranks") =>
  Object.entries(fields).reduce(
    (state, [name, value]) => ({ ...state, ...changeOf(state, name, String(value)) }),
    { ...fresh, view },
  );
const tableOf = async (state) => (await answerOf(state)).reference;
const cell = ({ headings, rows }, score, rank) =>
  rows.find(({ label }) => label === String(score)).cells[headings.indexOf(`Rank ${rank}`) - 1];

test("it starts with a d6 for each of ranks 1 to 5, and scores 1 to 30", async () => {
  const table = await tableOf(set({}));
  expect(table.headings).toEqual(["Score", "Rank 1", "Rank 2", "Rank 3", "Rank 4", "Rank 5"]);
  expect(cell(table, 30, 5).chance.fraction).toBe("1/7776");
});

test.each([
  ["(rank)d10", 19, 2, "3/100"],
  ["1d20 + Rank", 15, 3, "9/20"],
  ["1d20 + rank", 15, -1, "1/4"],
  ["1d20 + rank adv # Climb", 13, 2, "3/4"],
  ["1d(2 * rank + 12) + rank", 20, 4, "1/4"],
  ["4dF + rank", -3, 0, "80/81"],
  ["1d6x + rank", 26, 1, "1/1296"],
])("%s reaches %i at rank %i in %s", async (rankFormula, score, rank, fraction) => {
  const table = await tableOf(set({ rankFormula, rankFrom: rank, scoreFrom: -3 }));
  expect(cell(table, score, rank).chance.fraction).toBe(fraction);
});

test("the band holds just the chances within it, with both of its ends", async () => {
  const twentieths = fc.integer({ min: 0, max: 20 });
  const property = fc.asyncProperty(twentieths, twentieths, async (a, b) => {
    const [from, to] = [Math.min(a, b), Math.max(a, b)];
    const band = { bandFrom: 5 * from, bandTo: 5 * to };
    const table = await tableOf(set({ rankFormula: "1d20 + rank", ...band }));
    for (const score of range(1, 30)) {
      const faces = range(1, 20).filter((face) => face + 3 >= score).length;
      expect(cell(table, score, 3).highlighted).toBe(from <= faces && faces <= to);
    }
  });
  await fc.assert(property, { seed: 20, numRuns: 40 });
});

test.each([
  [{ scoreTo: 101 }, /at most 100 rows/],
  [{ rankTo: 21 }, /“Highest rank” must be a whole number from -5 to 20/],
  [{ bandFrom: 80 }, /backwards, from 80 down to 75/],
  [{ rankFormula: "1d20 # rank" }, /no rank in it/],
  [{ rankFormula: "1d20 + 2rank" }, /no rank in it/],
  [{ rankFormula: "1d20 + rank >= 15" }, /scores are the targets/],
  [{ rankFormula: "(rank * 1000)d6" }, /At rank 4 .* 20,?000 at most/],
  [{ rankFormula: "(rank)d6", rankFrom: -1 }, /At rank -1 the roll is \(-1\)d6/],
])("it refuses %j", async (fields, message) => {
  await expect(tableOf(set(fields))).rejects.toThrow(message);
});

test("the first table is counted on the page, and a large one is not", () => {
  const isQuick = (faces, ranks, scores) =>
    JOBS.scoreChances.isQuick({
      formulas: range(1, ranks).map((rank) => `${rank}d${faces}`),
      scores: range(1, scores),
    });
  expect([isQuick(6, 5, 30), isQuick(100, 20, 100)]).toEqual([true, false]);
});

test("an address of 0.2.0 opens on the same figures, and leaves the pool alone", async () => {
  const query =
    "odds=1&view=reference&game=vaesen&diceFrom=1&diceTo=20&successes=8&stunts=7&baseFrom=1" +
    "&baseTo=12&stressFrom=0&stressTo=8&need=1&resolve=0&rolls=20&supply=8&spellDice=10&faces=10" +
    "&rankFrom=2&rankTo=3&scoreFrom=19&scoreTo=20&table=checks&push=without&stepDie=6&measure=success";
  const state = withFragment(fresh, `${query}&sum=${crc32(query).toString(16).padStart(8, "0")}`);
  expect(state).toMatchObject({ view: "ranks", pool: fresh.pool });
  const { rows } = await tableOf(state);
  expect(rows.map(({ cells }) => cells.map(({ chance }) => chance.fraction))).toEqual([
    ["3/100", "44/125"],
    ["1/100", "283/1000"],
  ]);
});

test.each([
  ["de", "1W20 + Rang"],
  ["fr", "1d20 + rang"],
  ["es", "1d20 + nivel"],
  ["sv", "1T20 + nivå"],
  ["pt-BR", "1d20 + nível"],
])("an address made in %s opens in English", async (tag, rankFormula) => {
  speak(tag);
  const fragment = questionFragment(set({ rankFormula, bandFrom: 45, bandTo: 45 }));
  speak("en");
  expect(cell(await tableOf(withFragment(fresh, fragment)), 15, 3)).toMatchObject({
    chance: { fraction: "9/20" },
    highlighted: true,
  });
});

test("another game's reference table leaves the pool alone", async () => {
  const state = set({ game: "twilight-2000" }, "reference");
  expect(state.pool).toEqual(fresh.pool);
  expect((await tableOf(state)).title).toMatch(/Twilight/);
});
