import { expect, test } from "vitest";
import { ARITHMETIC, MODIFIERS, SPLIT } from "../../src/foundry/self-check/beliefs/dice.ts";
import { distribution } from "../../src/index.ts";
import { filesUnder, readJson, readText } from "../../tools/project.js";

const BELIEFS = Object.keys(readJson("lang/en.json").ZONES_AND_ODDS.SelfCheck.Belief);

test("the stand-in names a belief of the check for all that it calls unconfirmed", () => {
  const marks = filesUnder("test/host").flatMap((file) =>
    [...readText(file).matchAll(/unconfirmed(?:[\s*/]+\(check:([^)]+)\))?/gi)].map(
      ([, ids = ""]) => ({ file, ids: ids.match(/\w+/g) ?? ["none"] }),
    ),
  );
  expect(marks.length).toBeGreaterThan(5);
  expect(marks.filter(({ ids }) => !ids.every((id) => BELIEFS.includes(id)))).toEqual([]);
});

test.each(Object.entries({ ...MODIFIERS, ...ARITHMETIC, ...SPLIT }))(
  "we count %s as the %i that the check asks of Foundry",
  (formula, total) => {
    expect([...distribution(formula).weights.keys()]).toEqual([total]);
  },
);
