import fc from "fast-check";
import { test } from "vitest";
import { expectRead } from "./helpers.js";

const TABLES = {
  "1d4": ["1", "2", "3", "4"],
  "1d10": ["1-4", "5-7", "8-9", "10"],
  "2d6": ["2-4", "5-7", "8-11", "12"],
  "1d6*10+1d6": ["11-26", "31-36", "41-56", "61-66"],
};
const WORDS = ["Rat", "Old bat", "Cat", "Owl in a tree"];
const LAYOUTS = [
  ...[" ", ". ", ": ", "\t"].map((gap) => (rows) => rows.map((row) => row.join(gap))),
  (rows) => rows.map((row) => `|${row.join("|")}|`).toSpliced(1, 0, "|-|-|"),
];
const PROSE = "The marsh is wide, and those who cross it are glad of any company that they find.";

test("tables on a page are told apart, whatever their layouts, their case and what lies between", () => {
  const table = fc.record({
    formula: fc.constantFrom(...Object.keys(TABLES)),
    layout: fc.constantFrom(...LAYOUTS),
    isLower: fc.boolean(),
    above: fc.constantFrom("", "## Marsh\n", `${PROSE}\n\n`, `## Marsh\n\n${PROSE}\n\n`),
  });
  fc.assert(
    fc.property(fc.array(table, { minLength: 2, maxLength: 4 }), (tables) => {
      const written = tables.map(({ formula, layout, isLower, above }) => {
        const words = WORDS.map((word) => (isLower ? word.toLowerCase() : word));
        const rows = TABLES[formula].map((totals, i) => [totals, words[i]]);
        const header = [formula.length > 4 ? "d66" : formula, "Result"];
        const read = rows.map(([totals, word]) => `${totals.replace("-", "..")}=${word}`);
        return [above + layout([header, ...rows]).join("\n"), `${formula}: ${read.join(" | ")}`];
      });
      expectRead(
        written.map(([text]) => text).join("\n\n"),
        written.map(([, read]) => read),
      );
    }),
    { seed: 8, numRuns: Number(process.env.RUNS ?? 200) },
  );
});
