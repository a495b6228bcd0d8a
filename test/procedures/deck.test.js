import fc from "fast-check";
import { expect, test } from "vitest";
import { drawTable } from "../../src/index.ts";
import { findAmong } from "../../src/tables/draw/find-tables.ts";
import { rollNow } from "../../src/tables/draw/roll.ts";
import { rollableDesign } from "../../src/tables/draw/rollable.ts";
import { crowdedPlan, designOf, list, procedure, seededRandom } from "./designs.js";
import { afterDraw, chanceOfWord, chancesNow, START } from "./enumerate.js";

function roll(tables, seed) {
  const random = seededRandom(seed);
  return rollNow(tables[0], findAmong(tables), {}, (count) => Math.floor(random() * count));
}

test("each draw from a table that runs out has the chance that the enumerator gives it then", () => {
  const call = fc.constantFrom("{12 x A}", "{2 different A} {2 different A} {2 different A}");
  let compared = 0;
  fc.assert(
    fc.property(crowdedPlan, call, fc.integer({ min: 1, max: 1e9 }), ([plan], call, seed) => {
      const zones = plan.zones.map((zone) => ({
        ...zone,
        outcomes: zone.outcomes.map((outcome) => ({ ...outcome, call: undefined })),
      }));
      const table = { ...plan, zones };
      let rolled;
      try {
        rolled = roll([list("Hand", [call]), designOf(table)].map(rollableDesign), seed);
      } catch (error) {
        expect(["noDifferentLeft", "tooFewDifferent"]).toContain(error.code);
        return;
      }
      let way = START;
      for (const { results, approach } of rolled.draws.slice(1)) {
        const [{ ending, chance }] = results;
        const chances = chancesNow(table, way, "day", approach.except);
        const [outcome] = chances.find(([{ id }]) => id === ending.chosen[0].id);
        expect(chance.fraction).toBe(chanceOfWord(chances, outcome.word));
        way = afterDraw(way, table, outcome);
        compared++;
      }
      if (call === "{12 x A}" && way.seen.length < 12) {
        expect(chancesNow(table, way, "day", [])).toEqual([]);
      }
    }),
    { seed: 19, numRuns: 300 },
  );
  expect(compared).toBeGreaterThan(1000);
});

test.each([
  ["rows", (cards) => list("Deck", cards)],
  ["one zone", (cards) => procedure("Deck", [[1, ...cards]])],
])("a deck of 1,000 in %s is dealt out, each card once", (_, deckOf) => {
  const cards = Array.from({ length: 1000 }, (_, i) => `card${i}`);
  const tables = [deckOf(cards.map((card) => `${card} [once]`))];
  const { text } = drawTable(list("Hand", ["{1000 x Deck}"]), { tables, random: seededRandom(3) });
  expect(text.split(", ").sort()).toEqual(cards.toSorted());
});

test("equal rows of a table made elsewhere are used up one by one", () => {
  const ace = { text: "Ace", outcomes: [{ id: "a", text: "Ace" }], chosen: [] };
  const rows = [1, 2, 3].map((total) => ({ id: `row${total}`, range: [total, total], next: ace }));
  const deck = { name: "Deck", formula: "1d3", rows, replacement: false };
  const { draws } = roll([rollableDesign(list("Hand", ["{5 x Deck}"])), deck], 1);
  expect(draws.flatMap(({ used }) => used).sort()).toEqual(["row1", "row2", "row3"]);
});
