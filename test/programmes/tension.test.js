import { expect, test } from "vitest";
import { outcomeChances } from "../../src/tables/draw/chances.ts";
import { tensionSteps } from "../../src/tables/programmes/tension/steps.ts";
import {
  lowerTension,
  raiseTension,
  tensionAfter,
} from "../../src/tables/programmes/tension/tension.ts";
import { blankDesign } from "../../src/tables/design/zones.ts";
import { programmeExamples } from "../../src/ui/programmes/examples.ts";
import { cases, rowsOn } from "./designs.js";

const tension = { start: 6, automatic: false };
const spell = ({ numerator, denominator }) => `${numerator}/${denominator}`;

function fiveZones(text) {
  const texts = text
    .trim()
    .split("\n")
    .map((line) => line.split(": ")[1]);
  const blank = blankDesign();
  return {
    ...blank,
    zones: blank.zones.map((zone, i) => ({ ...zone, outcomes: [{ text: texts[i] }] })),
  };
}

test.each(cases("outcomeChances"))(
  "the chances at $input are exact, in the builder too",
  ({ text, input, expect: expected }) => {
    const design = fiveZones(text);
    const given = outcomeChances(design, input).map(({ text, chance }) => [text, chance.fraction]);
    expect(Object.fromEntries(given)).toEqual(expected);
    const steps = tensionSteps({ ...design, tension }, input.modifier);
    const { chances } = steps.find(({ die }) => die === (input.tensionDie ?? 6));
    expect(Object.fromEntries([...chances].map(([text, chance]) => [text, spell(chance)]))).toEqual(
      expected,
    );
  },
);

test("tension steps between d4 and d12, and stops at both", () => {
  expect([4, 6, 8, 10, 12].map(raiseTension)).toEqual([6, 8, 10, 12, 12]);
  expect([4, 6, 8, 10, 12].map(lowerTension)).toEqual([4, 4, 6, 8, 10]);
});

test("only automatic tension moves by itself", () => {
  const [quiet, loud] = [{ text: "Hush", quiet: true }, { text: "Roar" }];
  const automatic = { start: 4, automatic: true };
  expect(tensionAfter(automatic, 8, [quiet])).toBe(10);
  expect(tensionAfter(automatic, 8, [quiet, loud])).toBe(4);
  expect(tensionAfter(tension, 8, [loud])).toBe(8);
});

test("an encounter is counted as one outcome, whatever it then draws", () => {
  const encounters = programmeExamples()[1];
  const steps = tensionSteps({ ...encounters, tension });
  expect(steps.map(({ chances }) => spell(chances.get("Encounter")))).toEqual([
    "1/8",
    "1/6",
    "13/48",
    "2/5",
    "1/2",
  ]);
});

const threeRows = rowsOn("2d6", [
  [2, 2, { text: "Low" }],
  [3, 10, { text: "Middle" }],
  [11, 12, { text: "High" }],
]);

test("a step warns of what it makes impossible and of a pile on one end", () => {
  const steps = tensionSteps({ ...threeRows, tension });
  expect(steps.map(({ impossible }) => impossible)).toEqual([["High"], [], [], [], []]);
  // 12 or more: 6 ways with a d8, no more than a 7 has; 15 of 60 with a d10; 27 of 72 with a d12.
  expect(
    steps.map(({ pile }) => pile && `${pile.end} ${pile.total} ${spell(pile.chance)}`),
  ).toEqual([undefined, undefined, undefined, "high 12 1/4", "high 12 3/8"]);
});

test("a modifier can be tried without tension", () => {
  const [step, ...others] = tensionSteps(threeRows, -3);
  expect(others).toEqual([]);
  expect(step.impossible).toEqual(["High"]);
  expect([step.pile.end, spell(step.pile.chance)]).toEqual(["low", "5/18"]);
});
