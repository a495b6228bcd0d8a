import { expect, test, vi } from "vitest";
import { drawTable, outcomeChances, parseTable, toRollTables } from "../../src/index.ts";
import { Curve, curveOf } from "../../src/tables/design/curve.ts";

const chancesOf = (text) =>
  outcomeChances(parseTable(text).design).map(({ chance }) => chance.fraction);

test("a table on exploding dice has exact chances", () => {
  expect(chancesOf("1d6x Boom\n1-3 A\n4-5 B\n7+ C")).toEqual(["1/2", "1/3", "1/6"]);
  expect(chancesOf("1d6x Boom\n1-6 A\n7-12 B\n13+ C")).toEqual(["5/6", "5/36", "1/36"]);
});

test("the last total of exploding dice is the first that is passed once in a billion", () => {
  // More than 67 is eleven sixes and no 1, or 1 in 435 million; more than 70 is 1 in 1,088 million.
  expect(curveOf("1d6x").totals.at(-1)).toBe(70);
  expect(curveOf("0-1d6x").totals[0]).toBe(-70);
});

test("a throw past the last total finds the last row", () => {
  let thrown = 0;
  const random = () => (thrown++ < 20 ? 0.99 : 0);
  expect(drawTable(parseTable("1d6x Boom\n1-5 A\n7+ B").design, { random }).text).toBe("B");
});

test("reading a table counts none of its dice", () => {
  const counts = [vi.spyOn(Curve.prototype, "waysIn"), vi.spyOn(Curve.prototype, "ways", "get")];
  const { design } = parseTable("Roll 100d20r1dh1dl1\n98-999 A\n1000-1960 B");
  const calls = counts.map(({ mock }) => mock.calls.length);
  vi.restoreAllMocks();
  expect([design.zones.length, ...calls]).toEqual([2, 0, 0]);
});

test("a native table's formula has every number written out", () => {
  const design = { ...parseTable("1d2\n1 A\n2 B").design, formula: "1d6cs + 1" };
  expect(JSON.stringify(toRollTables(design))).toContain('"formula":"1d6cs=6+1"');
});
