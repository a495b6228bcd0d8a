import { expect, test } from "vitest";
import { answerOf, diceShown, newCalculatorState } from "../../src/ui/calculator/answers.ts";
import { answerInLine, isLengthy, readQuestion } from "../../src/ui/calculator/question.ts";

const question = (text) => readQuestion(text, "forbidden-lands");

test.each([
  "100d20dh10dl10 >= 800",
  "333d2*99+333d2*100+333d2*101 >= 2",
  "3b 5s 3g 10n 3d8 3d10 3d12 need 10 pushes 5",
])("%s is too lengthy for a line of text", (text) => {
  expect(() => answerInLine(question(text))).toThrow(/take too long/);
});

test.each([
  "1000d20 >= 2",
  "100d20kh10 >= 2",
  "10d20dh2dl2 + 8d6r1 >= 2",
  "1d6*10+1d6 >= 2",
  "1001d20 >= 2",
  "30b 30s 30g",
  "6b 5s 3g 2n d8 d12 pushes 5",
])("%s is answered or refused at once", (text) => {
  expect(isLengthy(question(text))).toBe(false);
});

test("the calculator counts lengthy dice when asked, and then takes any target", () => {
  const state = { ...newCalculatorState(null), view: "check", check: "100d20dh10dl10 >= 80" };
  expect(answerOf(state)).toEqual({ lengthy: true });
  state.awaited = diceShown(state);
  expect(answerOf(state).outcome.chance.fraction).toBe("1/1");
  expect(answerOf({ ...state, check: "100d20dh10dl10 > 1600" }).outcome.chance.fraction).toBe(
    "0/1",
  );
  expect(answerOf({ ...state, check: "100d20dh10dl11 >= 80" })).toEqual({ lengthy: true });
}, 30_000);
