import { expect, test } from "vitest";
import { tableOdds } from "../../src/tables/audit/draw-odds.ts";
import { endingOdds } from "../../src/tables/audit/endings.ts";
import { readNativeTable } from "../../src/tables/native/table.ts";
import { fraction } from "../dice/enumerate.js";
import { link, table, uuidOf } from "./tables.js";

function rowChances(formula, rows) {
  const { thrown, drawn } = tableOdds(readNativeTable(table("T", formula, rows)));
  const show = ({ ways, total }) => ways.map((way) => fraction(way, total)).join(" ");
  return { thrown: show(thrown), drawn: show(drawn) };
}

function follow(sources, others = {}) {
  const tables = sources.map(readNativeTable);
  const linked = new Map([
    ...tables.map((native) => [uuidOf(native.name), native]),
    ...Object.entries(others).map(([name, state]) => [uuidOf(name), state]),
  ]);
  const { endings, total, circular } = endingOdds(tables[0], linked);
  const lines = endings.map(({ text, deadEnd, ways, repeats }) =>
    [text, deadEnd, repeats && "×", fraction(ways, total)].filter(Boolean).join(" "),
  );
  return { lines, circular };
}

test("a gap and a drawn row are thrown again, which raises the other rows", () => {
  const rows = [
    [2, 6, "A"],
    [7, 7, "B", 1, { drawn: true }],
    [12, 12, "C"],
  ];
  expect(rowChances("2d6", rows)).toEqual({ thrown: "5/12 1/6 1/36", drawn: "15/16 0/1 1/16" });
});

test("rows that overlap each keep their whole chance", () => {
  expect(
    rowChances("1d4", [
      [1, 4, "A"],
      [4, 4, "B"],
    ]).drawn,
  ).toBe("1/1 1/4");
});

test("without a formula the weights decide", () => {
  expect(
    rowChances("", [
      [1, 1, "A", 1],
      [1, 1, "B", 3],
    ]).drawn,
  ).toBe("1/4 3/4");
  const heavy = [1, 999_999].map((weight) => [1, 1, "A", weight]);
  expect(rowChances("", heavy).drawn).toBe("1/1000000 999999/1000000");
});

test("nested tables multiply, and rows that read alike are one outcome", () => {
  const main = table("Main", "2d6", [
    [2, 2, "Lich"],
    link(3, 3, "Rare"),
    [4, 10, "Rats"],
    link(11, 11, "Rare"),
    [12, 12, "Lich"],
  ]);
  const rare = table("Rare", "1d3", [
    [1, 1, "Robbers"],
    [2, 3, "Ghost"],
  ]);
  expect(follow([main, rare])).toEqual({
    lines: ["Lich 1/18", "Rats 5/6", "Robbers 1/27", "Ghost 2/27"],
    circular: false,
  });
});

test("'roll again' is followed five times, and what is left is too deep", () => {
  // Six throws of a coin all link on once in 64.
  const again = table("Again", "1d2", [[1, 1, "Gold"], link(2, 2, "Again")]);
  expect(follow([again])).toEqual({ lines: ["Gold 63/64", "Again tooDeep 1/64"], circular: true });
});

test("two tables that only lead to each other never end well", () => {
  const pair = [table("A", "1d1", [link(1, 1, "B")]), table("B", "1d1", [link(1, 1, "A")])];
  expect(follow(pair)).toEqual({ lines: ["A tooDeep 1/1"], circular: true });
});

test("a link that leads nowhere keeps its share and says why", () => {
  const names = ["Gone", "Secret", "Odd", "Bare", "Actor"];
  const main = table(
    "Main",
    "1d5",
    names.map((name, at) => link(at + 1, at + 1, name)),
  );
  const others = [table("Odd", "1d1x", [[1, 6, "A"]]), table("Bare", "1d6", [])];
  expect(follow([main, ...others], { Gone: "missing", Secret: "hidden" }).lines).toEqual([
    "Gone missing 1/5",
    "Secret hidden 1/5",
    "Odd unreadable 1/5",
    "Bare empty 1/5",
    "Actor 1/5",
  ]);
});

test("only a table that one roll draws from twice gives averages in place of chances", () => {
  const hoard = table("Hoard", "1d1", [
    link(1, 1, "Gems"),
    link(1, 1, "Gems"),
    link(1, 1, "Coins"),
  ]);
  const gems = table("Gems", "1d4", [
    [1, 3, "Glass"],
    [4, 4, "Ruby"],
  ]);
  const coins = table("Coins", "1d1", [[1, 1, "Copper"]]);
  expect(follow([hoard, gems, coins]).lines).toEqual(["Glass × 3/2", "Ruby × 1/2", "Copper 1/1"]);
});
