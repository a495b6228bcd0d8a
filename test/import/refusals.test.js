import { expect, test, vi } from "vitest";
import { checkListLength } from "../../src/tables/read/limits.ts";
import { Curve } from "../../src/tables/design/curve.ts";
import { parseTable } from "../../src/tables/read/parse-table.ts";
import { readTables } from "../../src/tables/read/read-tables.ts";
import { refusalOf } from "./helpers.js";

const numbered = (count) => Array.from({ length: count }, (_, i) => `${i + 1} Row`).join("\n");

test.each([
  ["d6\n1-2 A\n\n5-6 B", "gap", "3–4, between lines 2 and 4"],
  ["Roll,Result\n1,A\n2,B\n2,C\n3,D", "overlap", "Lines 3 and 4 both cover a roll of 2"],
  ["1 A\n1 B\n2 C", "overlap", "Lines 1 and 2"],
  ["d66\n11-16 A\n22-66 B", "gap", "roll of 21"],
  ["d66\n11-16 A\n17 B\n21-66 C", "rowNeverRolled", "Line 3"],
  ["2d6\n2-7 A\n8-11 B", "diceContradictRows", "Line 1 says 2d6, which rolls 2 to 12"],
  ["2d6\n1-4 A\n5-8 B\n9-12 C", "diceContradictRows", "from 1 to 12"],
  ["Roll 2d6\n1: A\n2-12: B", "diceContradictRows", "2d6"],
  ["d6\n1-3 A\n6-4 B", "rangeRunsBackwards", "line 3"],
  ["5-9 A\n10-13 B", "diceUnknown", "from 5 to 13"],
  ["1d1x Boom\n1-3 A\n4-6 B", "diceUnreadable", "explode"],
  ["d6 Pets\n- Rat\n- Bat", "diceContradictList", "6 totals"],
  ["1 A\n2\n3 C", "rowWithoutOutcome", "Line 2"],
  ["Roll,Result\n1,A\n2,\n3,C", "rowWithoutOutcome", "Line 3"],
  ["Roll,Result\n1,A\n2,B\n3,", "rowWithoutOutcome", "Line 4"],
  ["Roll,Result\n1,A\n2,B\n,C", "rowWithoutTotals", "Line 4"],
  ["Roll,Result\n1,A\n2,B\nthree,C", "totalsUnreadable", "“three”"],
  ["d20,Result\n1-10,A\n11/1/2020,B", "rangeBecameDate", "Line 3 has the date “11/1/2020”"],
  ['Roll,Result\n1,"A\n2,B', "quoteNeverClosed", "line 2"],
  ["Name,Weight\nA,1\nB,some", "weightUnreadable", "Line 3"],
  ["1 Rat and 3 Cat\nmore\n2 Bat 4 Owl", "columnsAreTangled", "line 2"],
  ["Rare: A\nCommon: B", "emptyZone", "Very Rare"],
  ["Rare: A\nCommon: B\nRare: C", "zoneGivenTwice", "Lines 1 and 3"],
  [
    "Very Rare: A\nRare: B\nUncommon: C\nLess Common: D\nCommon: E\nEpic: F",
    "zoneUnknown",
    "Line 6",
  ],
  ["Roll 1d2\n1-2: A\n  Then roll on: B", "nextTableMissing", "“B”"],
  [
    "Roll 1d2\n1-2: A\n  Then roll on: B\nTable: B\nRoll 1d1\n1: C\n  Then roll on: B",
    "subTablesTooDeep",
    "2",
  ],
  ['{\n"name": "A",\n"results": [', "brokenJson", "line 3"],
  ['{"name": "An actor"}', "notARollTable", "results"],
  ["Roll,Result", "tableWithoutRows", "line 1"],
  ["Roll\n1-3\n4-6", "rowWithoutOutcome", "Line 2"],
  ["From;To;Result\n1;#DIV/0!;A\n2;6;B", "totalsUnreadable", "“#DIV/0!”"],
  ["2d6,Reaction", "tableWithoutRows", "line 1"],
  ["2d6,Reaction\n,A\n,B\n,C", "diceContradictList", "11 totals"],
  ["Just a few words.", "noTableFound", "No table"],
  [" \n ", "inputIsEmpty", "empty"],
  [null, "inputIsNotText", "text"],
  [new TextEncoder().encode("%PDF-1.7"), "fileIsPdf", "PDF"],
  [Uint8Array.of(0x50, 0x4b, 3, 4, 0, 0, 0x9f, 0), "fileIsOffice", "CSV"],
  [Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0, 0, 0, 13, 1), "fileIsNotText", "not text"],
])("%j is refused as %s", (input, code, words) => {
  expect(refusalOf(input)).toMatchObject({ code, message: expect.stringContaining(words) });
});

test("input past a limit is refused, and input at it is read", () => {
  expect(refusalOf(new Uint8Array(5 * 2 ** 20 + 1)).code).toBe("inputTooLarge");
  expect(refusalOf("é".repeat(3 * 2 ** 20)).code).toBe("inputTooLarge");
  expect(refusalOf("a\n".repeat(100_001)).code).toBe("tooManyLines");
  expect(refusalOf(numbered(10_001)).code).toBe("tooManyOutcomes");
  expect(readTables(numbered(10_000)).tables[0].design.formula).toBe("1d10000");
});

test("too many outcomes are reported by their number", () => {
  const items = (count, item) => Array.from({ length: count }, (_, i) => item(i));
  for (const bullet of ["", "- ", "1. "]) {
    const list = items(99_000, (i) => `${bullet}Key ${i}`).join("\n");
    expect(refusalOf(list)).toMatchObject({ code: "tooManyOutcomes", data: { rows: 99_000 } });
  }
  const zones = `Rare: A\nCommon: ${items(299_999, () => "x").join(", ")}`;
  expect(refusalOf(zones).message).toMatch(/300,?000 outcomes/);
});

test("reading a table does not count its dice", () => {
  const formula = "100d20r1dh1dl1";
  const results = [
    { text: "Low", range: [98, 1000] },
    { text: "High", range: [1001, 1960] },
  ];
  const counting = [vi.spyOn(Curve.prototype, "waysIn"), vi.spyOn(Curve.prototype, "ways", "get")];
  for (const text of [
    JSON.stringify({ formula, results }),
    `Roll ${formula}\n98-1000 Low\n1001-1960 High`,
  ]) {
    expect(parseTable(text, { procedure: true }).design.zones).toHaveLength(2);
  }
  const counts = counting.map((spy) => spy.mock.calls.length);
  vi.restoreAllMocks();
  expect(counts).toEqual([0, 0]);
});

test("zone text with a zone left out still opens, with that zone empty", () => {
  const [{ design }] = readTables("Tomb\nRare: A\nUncommon:\nCommon: B").tables;
  expect(design.zones.map(({ outcomes }) => outcomes.length)).toEqual([0, 1, 0, 0, 1]);
});

test("chosen dice take the place of those named or inferred", () => {
  const formula = (text, dice) => readTables(text, { dice: [dice] }).tables[0].design.formula;
  expect(formula("2-10 A\n11-20 B", "d8+d12")).toBe("1d8+1d12");
  expect(formula("2d6\n1-6 A\n7-12 B", "W12")).toBe("1d12");
  expect(formula("A\nB\nC", "2d2")).toBe("2d2");
  expect(readTables("1-3 A\n4-6 B", { dice: ["d8"] }).tables[0].design.code).toBe(
    "chosenDiceDoNotFit",
  );
});

test.each([
  ["", "3 goblins"],
  ["- ", "3 goblins"],
  ["- ", "7. Goblins"],
])("a long list of “%sRat” with “%s” among them is refused by its length", (bullet, numbered) => {
  const items = Array.from({ length: 99_000 }, (_, i) => (i % 5 === 4 ? numbered : `${bullet}Rat`));
  expect(() => checkListLength(items.map((text, i) => ({ number: i + 1, text })))).toThrow("99");
  expect(refusalOf(items.join("\n"))).toMatchObject({
    code: "tooManyOutcomes",
    data: { rows: 99_000 },
  });
});

test("rows that wrap are not counted as a long list", () => {
  const texts = Array.from({ length: 6000 }, (_, i) => [
    `${i + 1} A rat that`,
    "is",
    "asleep",
  ]).flat();
  expect(() => checkListLength(texts.map((text, i) => ({ number: i + 1, text })))).not.toThrow();
});
