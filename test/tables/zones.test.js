import fc from "fast-check";
import { expect, test } from "vitest";
import { outcomeChances } from "../../src/tables/draw/chances.ts";
import { D66, spellRanges } from "../../src/tables/design/curve.ts";
import { rowPerTotal } from "../../src/tables/design/numbered-rows.ts";
import { blankDesign, moveTotals, onDice, removeZone } from "../../src/tables/design/zones.ts";
import { randomDesign, THROWS } from "./random-designs.js";
import { byText } from "./tomb.js";

const totalsOf = ({ zones }) => zones.map(({ ranges }) => spellRanges(ranges));

/** The chances when Common (6, 7 and 8: 5, 6 and 5 ways in 36) holds these. */
function common(texts, sharing) {
  const blank = blankDesign();
  const zones = blank.zones.map((zone, i) =>
    i < 4
      ? { ...zone, outcomes: [{ text: "rest" }] }
      : { ...zone, sharing, outcomes: texts.map((text) => ({ text })) },
  );
  const { rest, ...chances } = byText(outcomeChances({ ...blank, zones }));
  expect(rest).toBe("5/9");
  return chances;
}

test("outcomes share a zone by total when the counts match, and equally otherwise", () => {
  expect(common(["A"])).toEqual({ A: "4/9" });
  expect(common(["A", "B"])).toEqual({ A: "2/9", B: "2/9" });
  expect(common(["A", "B", "C"])).toEqual({ A: "5/36", B: "1/6", C: "5/36" });
  expect(common(["A", "A", "A", "B"])).toEqual({ A: "1/3", B: "1/9" });
});

test("a zone can be told to share equally, by total or together", () => {
  expect(common(["A", "B", "C"], "equal")).toEqual({ A: "4/27", B: "4/27", C: "4/27" });
  expect(common(["A", "B"], "byTotal")).toEqual({ A: "11/36", B: "5/36" });
  expect(common(["A", "B", "C", "D"], "byTotal")).toEqual({
    A: "5/36",
    B: "1/12",
    C: "1/12",
    D: "5/36",
  });
  expect(common(["A", "B"], "together")).toEqual({ "A, B": "4/9" });
});

test("a total moves from one zone to another", () => {
  expect(totalsOf(moveTotals(blankDesign(), [[6, 6]], 3))).toEqual([
    "2, 12",
    "3, 11",
    "4, 10",
    "5–6, 9",
    "7–8",
  ]);
  expect(totalsOf(removeZone(blankDesign(), 0))).toEqual(["2–3, 11–12", "4, 10", "5, 9", "6–8"]);
});

test("on other dice the zones stay symmetric and keep about their chances", () => {
  // The borders lie at 1, 3, 6 and 10 in 36 from each end.
  expect(totalsOf(onDice(blankDesign(), "1d100"))).toEqual([
    "1–3, 98–100",
    "4–8, 93–97",
    "9–17, 84–92",
    "18–28, 73–83",
    "29–72",
  ]);
  expect(totalsOf(onDice(blankDesign(), D66))).toEqual([
    "11, 66",
    "12–13, 64–65",
    "14–16, 61–63",
    "21–24, 53–56",
    "25–52",
  ]);
});

test("after any edit of the zones, every throw is still in exactly one", () => {
  const formulas = fc.constantFrom(...Object.keys(THROWS));
  fc.assert(
    fc.property(randomDesign, formulas, fc.nat(), fc.nat(), (start, formula, a, b) => {
      const throws = THROWS[formula];
      const ends = [throws[a % throws.length], throws[b % throws.length]].sort((x, y) => x - y);
      let design = moveTotals(onDice(start, formula), [ends], a % start.zones.length);
      if (design.zones.length > 1) design = removeZone(design, b % design.zones.length);
      const ranges = design.zones.flatMap((zone) => zone.ranges);
      for (const total of new Set(throws)) {
        expect(ranges.filter(([low, high]) => low <= total && total <= high)).toHaveLength(1);
      }
    }),
    { seed: 4 },
  );
});

test("one row per total keeps every chance", () => {
  fc.assert(
    fc.property(randomDesign, (design) => {
      const rows = rowPerTotal(design);
      expect(rows.zones).toHaveLength(new Set(THROWS[design.formula]).size);
      expect(byText(outcomeChances(rows))).toEqual(byText(outcomeChances(design)));
    }),
    { seed: 5, numRuns: 50 },
  );
});

test("a modifier on d66 steps over the totals that the dice skip", () => {
  const zones = [
    { name: "", ranges: [[11, 16]], outcomes: [{ text: "Low" }] },
    { name: "", ranges: [[21, 66]], outcomes: [{ text: "High" }] },
  ];
  const design = { name: "T", formula: D66, zones };
  expect(byText(outcomeChances(design, { modifier: 1 })).Low).toBe("5/36");
  expect(byText(outcomeChances(design, { modifier: -1 })).Low).toBe("7/36");
});
