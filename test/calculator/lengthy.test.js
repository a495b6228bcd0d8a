import { expect, test } from "vitest";
import { answerOf } from "../../src/ui/calculator/answer.ts";
import { inLineView, isLengthy, readQuestion } from "../../src/ui/calculator/question.ts";
import { newCalculatorState } from "../../src/ui/calculator/state.ts";
import { count } from "../../src/ui/slow/count.ts";
import { DICE_JOBS } from "../../src/ui/slow/dice-jobs.ts";

const question = (text) => readQuestion(text, "forbidden-lands");

test.each([
  "100d20dh10dl10 >= 800",
  "333d2*99+333d2*100+333d2*101 >= 2",
  "3b 5s 3g 10n 3d8 3d10 3d12 need 10 pushes 5",
])("%s is too lengthy for a line of text", async (text) => {
  await expect(inLineView(question(text))).rejects.toThrow(/take too long/);
});

test.each([
  "1000d20 >= 2",
  "100d20kh10 >= 2",
  "10d20dh2dl2 + 8d6r1 >= 2",
  "1d6*10+1d6 >= 2",
  "1001d20 >= 2",
  "30b 30s 30g",
  "6b 5s 3g 2n d8 d12 pushes 5",
])("%s is answered or refused at once", async (text) => {
  expect(await isLengthy(question(text))).toBe(false);
});

/** Whether the promise ends without a turn in the worker, which may stop it. */
async function isAtOnce(work) {
  const stop = new AbortController();
  const ended = work({ signal: stop.signal });
  stop.abort();
  return ended.then(
    () => true,
    (error) => (error.name === "AbortError" ? false : Promise.reject(error)),
  );
}

test("the calculator leaves lengthy dice to the worker, and then takes any target", async () => {
  const state = { ...newCalculatorState(null), view: "check" };
  const answer = (check) => (watch) => answerOf({ ...state, check }, watch);
  const chance = async (check) => (await answer(check)()).check.headline.chance.fraction;
  expect(await isAtOnce(answer("60d20dh5dl5 >= 50"))).toBe(false);
  expect(await chance("60d20dh5dl5 >= 50")).toBe("1/1");
  expect(await isAtOnce(answer("60d20dh5dl5 > 1000"))).toBe(true);
  expect(await chance("60d20dh5dl5 > 1000")).toBe("0/1");
  expect(await isAtOnce(answer("60d20dh5dl6 >= 80"))).toBe(false);
});

test("a count that is stopped before its turn is never made", async () => {
  const lengthy = (watch) => count("countTotals", { formula: "60d20dh6dl6" }, watch);
  expect(await isAtOnce(lengthy)).toBe(false);
  // Had it been made, it would now be in the cache.
  expect(await isAtOnce(lengthy)).toBe(false);
});

test("a long count may find no chance to tell", async () => {
  // 501 coins cannot total 1003.
  const roll = { formula: "501d2", total: 1003, condition: { comparison: ">=", target: 1003 } };
  expect(DICE_JOBS.rollChance.isQuick(roll)).toBe(false);
  expect(await count("rollChance", roll)).toBeNull();
});

test("a line of text leaves it to the worker to try dice whose cost is not known", async () => {
  expect(DICE_JOBS.isLengthyInLine.isQuick([{ formula: "1d400*1d240" }])).toBe(false);
  expect(await isLengthy(question("1d400*1d240 >= 96000"))).toBe(false);
});

test("large pools, tables of pools and comparisons go to the worker, and small ones do not", async () => {
  const state = newCalculatorState("forbidden-lands");
  const atOnce = (change) => isAtOnce((watch) => answerOf({ ...state, ...change }, watch));
  const compare = (...rolls) => ({ view: "compare", comparison: { rolls, measure: "exactly" } });
  const reference = { ...state.reference, diceTo: 50, push: "with" };
  expect(await atOnce({})).toBe(true);
  expect(await atOnce({ pool: question("3b 5s 3g 10n 3d8 3d10 need 10 pushes 5") })).toBe(false);
  expect(await atOnce({ view: "reference" })).toBe(true);
  expect(await atOnce({ view: "reference", reference })).toBe(false);
  expect(await atOnce(compare("2d6", "1d12"))).toBe(true);
  expect(await atOnce(compare("1d1000*5", "1d6x"))).toBe(false);
});
