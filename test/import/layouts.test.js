import { describe, expect, test } from "vitest";
import { parseTable } from "../../src/tables/read/parse-table.ts";
import { expectRead, FOUR, refusalOf } from "./helpers.js";

const reads = (cases) => test.each(cases)("%s", (_, ...rest) => expectRead(...rest));
const SKY = "1d6: 1..3=clear | 4..5=rain | 6=storm";

describe("a row that adds up the others is no outcome", () => {
  reads([
    ["weights", "Result,Weight\nA,3\nB,1\nTotal,4", "1d4: 1..3=A | 4=B", ["lineLeftOut"]],
    ["percentages", "Sun 70%\nRain 30%\nTotal 100%", "1d100: 1..70=Sun | 71..100=Rain"],
  ]);
});

describe("ranges after the outcome", () => {
  reads([
    ["one space", "Giant rats 01-50\nOgre 51-00", "1d100: 1..50=Giant rats | 51..100=Ogre"],
    [
      "a range for each terrain",
      "Creature Day Night\nDeer 1-4 —\nWolf 5 1-4\nOwl 6 5-6",
      ["«Day» 1d6: 1..4=Deer | 5=Wolf | 6=Owl", "«Night» 1d6: 1..4=Wolf | 5..6=Owl"],
    ],
    ["numbered names", "Room 1\nRoom 2", "1d2: 1=Room 1 | 2=Room 2", ["readAsList"]],
    ["tiers", "Level 1-4\nLevel 5-10", "1d2: 1=Level 1-4 | 2=Level 5-10", ["readAsList"]],
    ["head counts", "Rats 2-8\nOrcs 1-6", "1d2: 1=Rats 2-8 | 2=Orcs 1-6", ["readAsList"]],
  ]);
});

describe("a number beside the middle of a wrapped row", () => {
  const omens = "«Omen» 1d2: 1=The milk sours in every pail in town. | 2=";
  reads([
    [
      "on a line of its own",
      "d2 Omen\nThe milk sours in every pail\n1\nin town.\nA crow lands on the altar\n2\nand stays.",
      `${omens}A crow lands on the altar and stays.`,
    ],
    [
      "on the second of three lines",
      "d2 Omen\nThe milk sours in every\n1 pail in\ntown.\n2 Dogs howl.",
      `${omens}Dogs howl.`,
    ],
    [
      "but not where the row is no sentence",
      "Encounters in the Dark Forest\n1 nothing\n2 Ogre\n3 Elf",
      "«Encounters in the Dark Forest» 1d3: 1=nothing | 2=Ogre | 3=Elf",
    ],
    [
      "but a title above rows in lower case stays one",
      "What lies at the bottom of the well\n1 a cat\n2 a key\n3 teeth",
      "«What lies at the bottom of the well» 1d3: 1=a cat | 2=a key | 3=teeth",
    ],
  ]);
});

describe("several rows on a line", () => {
  reads([
    ["after their title", "Weather (1d6): 1-3 clear; 4-5 rain; 6 storm", `«Weather» ${SKY}`],
    ["with commas", "1-3: clear, 4-5: rain, 6: storm", SKY],
    ["across, then down", "1 Rat 2 Bat\n3 Cat 4 Owl", FOUR],
    [
      "as a paragraph",
      "1. Rat 2. Old\nbat 3. Cat 4. Owl",
      "1d4: 1=Rat | 2=Old bat | 3=Cat | 4=Owl",
    ],
    ["but not a row's own", "1 Rat\n2 Roll 3 or 4 dice", "1d2: 1=Rat | 2=Roll 3 or 4 dice"],
  ]);
});

describe("a list within a row stays with that row", () => {
  reads([
    [
      "numbered",
      "1. Beast\n   1. Wolf\n   2. Bear\n2. Monk\n3. Coin\n   1-3 Gold\n   4-6 Tin",
      "1d3: 1=Beast 1. Wolf 2. Bear | 2=Monk | 3=Coin 1-3 Gold 4-6 Tin",
    ],
    ["bulleted", "- Beast\n  - Wolf\n- Monk", "1d2: 1=Beast - Wolf | 2=Monk", ["lineJoined"]],
    [
      "HTML without end tags",
      "<ol><li>Beast<ul><li>Wolf</ul><li>Monk<li>Fog</ol><footer><ul><li>RSS</ul></footer>",
      "1d3: 1=Beast • Wolf | 2=Monk | 3=Fog",
    ],
    ["but not an uneven margin", "- Rat\n  - Bat\n  - Cat\n  - Owl", FOUR],
  ]);
});

describe("cells", () => {
  reads([
    ["on their side", "Roll\t1-3\t4-5\t6\nResult\tclear\train\tstorm", SKY],
    ["on their side, in Markdown", "|1|2|3|4|\n|-|-|-|-|\n|Rat|Bat|Cat|Owl|", FOUR],
    ["a column of dashes", "1\t-\t3\tclear\n4\t-\t5\train\n6\t-\t6\tstorm", SKY],
    ["copied without a space", "1Rat\n2Bat\n3Cat\n4Owl", FOUR],
    [
      "counts after a dash",
      "1 - 2 rats\n2 - 3 bats\n3 - 4 cats",
      "1d3: 1=2 rats | 2=3 bats | 3=4 cats",
    ],
  ]);
});

describe("columns of numbers", () => {
  const rows = "1-2,1-3,Wolf\n-,4-6,Goat\n3-6,-,Deer";
  reads([
    [
      "with names of their own are terrains",
      `Forest,Hills,Result\n${rows}`,
      ["«Forest» 1d6: 1..2=Wolf | 3..6=Deer", "«Hills» 1d6: 1..3=Wolf | 4..6=Goat"],
    ],
    [
      "under a die and “Then” are two dice",
      `d6,Then,Result\n${rows}`,
      "1d6*10+1d6: 11..13,21..23=Wolf | 14..16,24..26=Goat | 31..36,41..46,51..56,61..66=Deer",
    ],
    [
      "with a word between two dice, which holds for its total alone",
      "d2,Kind,d2,Result\n1,Beast,1,Wolf\n1,,2,Bear\n2,,1,Monk\n2,,2,Thief",
      "1d2*10+1d2: 11=Beast: Wolf | 12=Beast: Bear | 21=Monk | 22=Thief",
    ],
    [
      "of two terrains, with two columns of outcomes",
      "Day,Night,Who,Mood\n1-3,1,Deer,Calm\n4,2-4,Owl,Shy",
      [
        "«Day, Who» 1d4: 1..3=Deer | 4=Owl",
        "«Day, Mood» 1d4: 1..3=Calm | 4=Shy",
        "«Night, Who» 1d4: 1=Deer | 2..4=Owl",
        "«Night, Mood» 1d4: 1=Calm | 2..4=Shy",
      ],
    ],
    ["for the ends of ranges from 00", "00,49,Sun\n50,99,Rain", "1d100-1: 0..49=Sun | 50..99=Rain"],
  ]);
});

describe("a single outcome", () => {
  reads([
    ["in a pipe table", "|Result|\n|-|\n|Rat|", "1d1: 1=Rat"],
    ["in a <table>", "<table><tr><th>Pet<tr><td>Rat</table>", "«Pet» 1d1: 1=Rat"],
  ]);

  test.each(["Rat", "Pets:\n- Rat", "# Imp\n\nSmall fiend\n\n|STR|DEX|\n|-|-|\n|6 (-2)|17 (+3)|"])(
    "is no table in %j",
    (text) => expect(refusalOf(text).code).toBe("noTableFound"),
  );
});

test("a note that many rows earn is given once, and the thirteenth of a kind is counted", () => {
  const notesOf = (header, row) => {
    const rows = Array.from({ length: 20 }, (_, i) => `${i + 1}${row}`);
    return parseTable([header, ...rows].join("\n")).notes;
  };
  expect(notesOf("d20,Result,Weight", ",Rat,5").map(({ code }) => code)).toEqual([
    "weightsLeftOut",
  ]);
  const wrapped = notesOf("d20 Pets", " A rat with a\nlong tail");
  expect(wrapped.filter(({ code }) => code === "lineJoined")).toHaveLength(12);
  expect(wrapped.at(-1)).toMatchObject({ code: "moreNotes", data: { count: 8 } });
});

describe("totals", () => {
  reads([
    ["after a word", "On a 1-3: clear\nOn a 4-5: rain\nOn a 6: storm", SKY],
    ["as code", "> `1-3` clear\n> `4-5` rain\n> `6` storm", SKY],
    ["with escaped stops", "1\\. Rat\n2\\. Bat\n3\\. Cat\n4\\. Owl", FOUR],
    ["with a percent sign", "01-60% A\n61-100% B", "1d100: 1..60=A | 61..100=B"],
    ["but not odds", "3 in 6: clear\n2 in 6: rain\n1 in 6: storm", SKY, ["readAsWeights"]],
  ]);
});

describe("dice", () => {
  reads([
    ["how often to roll is not the dice", "Roll 1d4 times.\n1-3 clear\n4-5 rain\n6 storm", SKY],
    ["an inline roll opens a list", "[[2d6]] rats\nOwl", "1d2: 1=[[2d6]] rats | 2=Owl"],
    ["96+ ends a d100", "01-95 A\n96+ B", "1d100: 1..95=A | 96..100=B", ["diceGuessed"]],
    ["21+ needs a modifier", "1-20 A\n21+ B", "1d20: 1..20=A | 21=B", ["rowNeedsModifier"]],
    [
      "a RollTable without a formula goes by its weights, as its audit does",
      JSON.stringify({
        name: "Loot",
        formula: "",
        results: [
          { type: "text", text: "A", range: [1, 1], weight: 3 },
          { type: "text", text: "B", range: [2, 2], weight: 1 },
        ],
      }),
      "1d4: 1..3=A | 4=B",
      ["readAsWeights"],
    ],
  ]);
});

test("a gap in one of several short tables is named, and does not make a list of them", () => {
  const text =
    "Day\n1-3 A deer that stands\nstill\n4 Bear\n\nNight\n2-6 Owl\n8-12 Wolf\n\nDusk\n2-10 Bat\n11-20 Moth";
  expect(refusalOf(text)).toMatchObject({ code: "gap", data: { firstLine: 7, secondLine: 8 } });
});
