import fc from "fast-check";
import { expect, test } from "vitest";
import { outcomeChances, parseTable } from "../../src/index.ts";
import { swapCentreAndEdges } from "../../src/tables/design/mirror.ts";
import { problemsOf } from "../../src/tables/draw/problems.ts";
import { randomDesign } from "./random-designs.js";

const chances = (design) =>
  Object.fromEntries(outcomeChances(design).map(({ text, chance }) => [text, chance.fraction]));
const swapped = (text) => swapCentreAndEdges(parseTable(text).design);

test("rarity zones keep their names and trade their outcomes", () => {
  const design = swapped("Very Rare: A\nRare: B\nUncommon: C\nLess Common: D\nCommon: E, F");
  expect(design.zones[0].name).toBe("Very Rare");
  expect(chances(design)).toEqual({ A: "4/9", B: "2/9", C: "1/6", D: "1/9", E: "1/36", F: "1/36" });
});

test("numbered rows are turned round in each half", () => {
  const design = swapped("2d6\n2 A\n3-6 B\n7 C\n8 D\n9-11 E\n12 F");
  // A and C trade 2 and 7, D and F trade 8 and 12, and B and E cover the same totals as before.
  expect(chances(design)).toEqual({
    A: "1/6",
    B: "7/18",
    C: "1/36",
    D: "1/36",
    E: "1/4",
    F: "5/36",
  });
});

test("a swapped table is sound, and swapping again gives back every chance", () => {
  const property = fc.property(randomDesign, (design) => {
    const once = swapCentreAndEdges(design);
    expect(problemsOf(once)).toEqual([]);
    expect(chances(swapCentreAndEdges(once))).toEqual(chances(design));
  });
  fc.assert(property, { seed: 12, numRuns: 200 });
});
