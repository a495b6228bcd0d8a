import { describe, expect, test } from "vitest";
import { parseTable } from "../../src/tables/read/parse-table.ts";
import { withoutIds } from "../tables/without-ids.js";
import { chancesOf, expectRead, FOUR, REACTION } from "./helpers.js";

const reads = (cases) => test.each(cases)("%s", (_, ...rest) => expectRead(...rest));
const four = (row) => ["Rat", "Bat", "Cat", "Owl"].map((text, i) => row(i + 1, text)).join("\n");
const D66 = "1d6*10+1d6";

describe("numbering", () => {
  reads(
    ["#. @", "#) @", "(#) @", "[#] @", "#: @", "# - @", "# – @", "#-@", "#.@", "#\t@", "#.\t@"]
      .concat(["# = @", "# => @", "# ....... @", "#. . . . . @", "#… @", "  #   @  ", "0# @"])
      .concat(["**#** @", "**#.** @", "#. **@**", "- #: @", "* **#**: @", "> #. @", "#\u00a0@"])
      .concat(["#\n@", "#\n@\n", "#、@", "# | @", "@ ...... #", "@ (#)", "@: #", "@\t#"])
      .map((form) => [form, four((n, text) => form.replace("#", n).replace("@", text)), FOUR]),
  );
  reads([
    ["every item numbered 1", four((_, text) => `1. ${text}`), FOUR, ["readAsList"]],
    ["all on one line", "1. Rat 2. Bat 3. Cat 4. Owl", FOUR, ["columnsUnfolded"]],
    ["falling", "4 Owl\n3 Cat\n2 Bat\n1 Rat", "1d4: 4=Owl | 3=Cat | 2=Bat | 1=Rat"],
    ["shuffled", "3 Cat\n4 Owl\n1 Rat\n2 Bat", "1d4: 3=Cat | 4=Owl | 1=Rat | 2=Bat"],
    ["in lower case", "1 rat\n2 bat\n3 cat", "1d3: 1=rat | 2=bat | 3=cat"],
    [
      "fullwidth",
      "１ｄ６　遭遇\n１～２：狼\n３－５：熊\n６：竜",
      "«遭遇» 1d6: 1..2=狼 | 3..5=熊 | 6=竜",
    ],
    ["Arabic digits", "١-٣ ذئب\n٤-٦ دب", "1d6: 1..3=ذئب | 4..6=دب"],
    ["all numbers, then all outcomes", "d4 Pet\n1\n2\n3\n4\nRat\nBat\nCat\nOwl", FOUR],
  ]);
});

describe("ranges", () => {
  reads([
    [
      "in words",
      "2 Attacks\n3 to 5 Hostile\n6 TO 8 Unsure\n9 bis 11 Curious\n12 Helpful",
      REACTION,
    ],
    ["signs", "2d6\n≤2 Attacks\n3..5 Hostile\n6~8 Unsure\n9 - 11 Curious\n>11 Helpful", REACTION],
    [
      "open, with no dice",
      "6- Miss\n7-9 Weak\n10+ Hit",
      "2d6: 2..6=Miss | 7..9=Weak | 10..12=Hit",
      ["diceGuessed"],
    ],
    ["or, slash", "2 or 12 A\n3/11 B\n4-10 C", "2d6: 2,12=A | 3,11=B | 4..10=C"],
    ["ending on 00", "d% Loot\n01-50 A\n51–00 B", "«Loot» 1d100: 1..50=A | 51..100=B"],
    ["00 first", "d100\n00 A\n01-60 B\n61-99 C", "1d100: 100=A | 1..60=B | 61..99=C"],
    ["00 to 99", "d100\n00-49 A\n50-99 B", "1d100-1: 0..49=A | 50..99=B", ["diceReadAs"]],
    ["0 for ten", "d10\n1-5 A\n6-9 B\n0 C", "1d10: 1..5=A | 6..9=B | 10=C", ["zeroIsTen"]],
    ["a thousand", "1-500 A\n501-999 B\n1,000 C", "1d1000: 1..500=A | 501..999=B | 1000=C"],
    [
      "negative",
      "1d6-1d6 Luck\n-5 to -2 Bad\n−1–1 Even\n+2 to +5 Good",
      "1d6-1d6: -5..-2=Bad | -1..1=Even | 2..5=Good",
    ],
    ["Fate dice", "4dF\n-4--1 Bad\n0 Even\n1-4 Good", "4dF: -4..-1=Bad | 0=Even | 1..4=Good"],
    [
      "rows for a modifier",
      "d6 + Luck\n0 A\n1-6 B\n7 C",
      "1d6: 0=A | 1..6=B | 7=C",
      ["rowNeedsModifier"],
    ],
    [
      "an open end past the dice",
      "d6\n1-3 A\n4-6 B\n7+ C",
      "1d6: 1..3=A | 4..6=B | 7=C",
      ["rowNeedsModifier"],
    ],
  ]);
});

describe("dice", () => {
  reads([
    ["3d6 unnamed", "3-8 A\n9-12 B\n13-18 C", "3d6: 3..8=A | 9..12=B | 13..18=C", ["diceInferred"]],
    ["1d4+1d6 unnamed", "2-5 A\n6-10 B", "1d4+1d6: 2..5=A | 6..10=B", ["diceInferred"]],
    ["d8 + d12", "d8 + d12 Wood\n2-10 A\n11-20 B", "«Wood» 1d8+1d12: 2..10=A | 11..20=B"],
    ["d66 unnamed", "11–36 A\n41–66 B", `${D66}: 11..36=A | 41..66=B`, ["diceInferred"]],
    ["Swedish T66", "T66 Fynd\n11-26 A\n31-66 B", `${D66}: 11..26=A | 31..66=B`],
    ["2d6 that means d66", "2d6\n11-36 A\n41-66 B", `${D66}: 11..36=A | 41..66=B`, ["diceReadAs"]],
    ["d66 that means 1d66", "d66\n1-33 A\n34-66 B", "1d66: 1..33=A | 34..66=B", ["diceReadAs"]],
    ["d666", "d666\n111-366 A\n411-666 B", "1d6*100+1d6*10+1d6: 111..366=A | 411..666=B"],
    [
      "Polish and Russian",
      "2k6\n2-7 A\n8-12 B\n\n2д6\n2-6 C\n7-12 D",
      ["2d6: 2..7=A | 8..12=B", "2d6: 2..6=C | 7..12=D"],
    ],
    [
      "in a sentence",
      "Weather\nEach dawn, roll 1d8+1d12 and look below.\n2-9 A\n10-20 B",
      "«Weather» 1d8+1d12: 2..9=A | 10..20=B",
    ],
    ["a Dice line", "Weather\nDice: 2d10\n2-9 A\n10-20 B", "«Weather» 2d10: 2..9=A | 10..20=B"],
    ["keeping the highest", "2d6kh1 Luck\n1-3 A\n4-6 B", "2d6kh1: 1..3=A | 4..6=B"],
    ["with a space", "2 d6\n2-7 A\n8-12 B", "2d6: 2..7=A | 8..12=B"],
    ["a plain header", `Pets\nRoll Result\n${four((n, text) => `${n} ${text}`)}`, `«Pets» ${FOUR}`],
    [
      "a title with a number",
      `20 Things\n${four((n, text) => `${n} ${text}`)}`,
      `«20 Things» ${FOUR}`,
    ],
    [
      "a numbered section",
      `1. Pets\nd4 Pet\n${four((n, text) => `${n} ${text}`)}`,
      `«1. Pets» ${FOUR}`,
    ],
    ["a title with the count", `4 Pets\n${four((n, text) => `${n} ${text}`)}`, `«4 Pets» ${FOUR}`],
  ]);
});

describe("outcomes that begin with a number", () => {
  reads([
    [
      "after a dash",
      "1 - Rat\n2 - 3 wolves\n3 - Cat\n4 - 2 ogres",
      "1d4: 1=Rat | 2=3 wolves | 3=Cat | 4=2 ogres",
    ],
    [
      "a penalty",
      "1 -2 to hit\n2 +1 sword\n3 -1 morale",
      "1d3: 1=-2 to hit | 2=+1 sword | 3=-1 morale",
    ],
    [
      "an article",
      "1 A 10 foot pole\n2 A 3-headed dog",
      "1d2: 1=A 10 foot pole | 2=A 3-headed dog",
    ],
    [
      "in a list",
      "2 goblins\nA troll\n3 wolves\nRain",
      "1d4: 1=2 goblins | 2=A troll | 3=3 wolves | 4=Rain",
      ["numbersAreText"],
    ],
    ["in bullets", "- 10 gold\n- 2d6 silver\n- 3 gems", "1d3: 1=10 gold | 2=2d6 silver | 3=3 gems"],
    [
      "that count on",
      "1 Gain 4 gold\n2 Gain 5 gold\n3 Gain 6 gold",
      "1d3: 1=Gain 4 gold | 2=Gain 5 gold | 3=Gain 6 gold",
    ],
    ["that are numbers", "d4 Gold\n1 10\n2 20\n3 50\n4 100", "1d4: 1=10 | 2=20 | 3=50 | 4=100"],
    [
      "that repeat the total",
      "1 1 ogre\n2 2 ogres\n3 3 ogres",
      "1d3: 1=1 ogre | 2=2 ogres | 3=3 ogres",
    ],
  ]);
});

describe("text from a PDF", () => {
  reads([
    [
      "a wrap on the next total",
      "1 The toll at the old bridge comes to\n2 silver for each leg.\n2 Rain.\n3 Fog.",
      "1d3: 1=The toll at the old bridge comes to 2 silver for each leg. | 2=Rain. | 3=Fog.",
      ["lineJoined"],
    ],
    [
      "a wrap in the last row",
      "d3\n1 Rain.\n2 Fog.\n3 The toll at the old bridge comes to\n4 silver.",
      "1d3: 1=Rain. | 2=Fog. | 3=The toll at the old bridge comes to 4 silver.",
    ],
    [
      "a wrap on 1",
      "1. Rain.\n2. The road is flooded, which costs\n1 Day of travel.\n3. Fog.",
      "1d3: 1=Rain. | 2=The road is flooded, which costs 1 Day of travel. | 3=Fog.",
    ],
    [
      "a wrap on dice",
      "1 A camp by the road, guarded by\n2d4 Goblins.\n2 Fog.",
      "1d2: 1=A camp by the road, guarded by 2d4 Goblins. | 2=Fog.",
    ],
    [
      "hyphens",
      "1 A sleepy ferry-\nman and a half-\norc\n2 A ﬁne mist",
      "1d2: 1=A sleepy ferryman and a half-orc | 2=A fine mist",
      ["wordJoined"],
    ],
    [
      "a page break",
      "Pets\nd4 Pet\n1 Rat\n2 Bat\n47\nCHAPTER 3: THE WILDS\nd4 Pet\n3 Cat\n4 Owl\n48",
      `«Pets» ${FOUR}`,
      ["lineLeftOut"],
    ],
    [
      "a running head",
      "1 Rat\n2 Bat\n\n48 THE WILD LANDS\n\nPets (continued)\n3 Cat\n4 Owl\nPage 49",
      FOUR,
    ],
    ["a page number above", "47\nPets\n1 Rat\n2 Bat\n3 Cat\n4 Owl", `«Pets» ${FOUR}`],
    [
      "a name before a page number",
      "1 A merchant from the city of\nPort Royal\n12\n2 Bats",
      "1d2: 1=A merchant from the city of Port Royal | 2=Bats",
    ],
    ["a footer", "1 Rat\n2 Bat\n3 Cat\n4 Owl\n\nFrom my blog, with thanks.", FOUR, ["lineLeftOut"]],
    [
      "two columns",
      "d4 Pet d4 Pet\n1 Rat 3 Cat\n2 Bat 4 Owl",
      `«Pet» ${FOUR}`,
      ["columnsUnfolded"],
    ],
    ["three columns", "1 A 3 C 5 E\n2 B 4 D 6 F", "1d6: 1=A | 2=B | 3=C | 4=D | 5=E | 6=F"],
    [
      "two columns of d66",
      "11-16 A 41-46 D\n21-26 B 51-56 E\n31-36 C 61-66 F",
      `${D66}: 11..16=A | 21..26=B | 31..36=C | 41..46=D | 51..56=E | 61..66=F`,
    ],
    ["columns read across", "1 Rat\n3 Cat\n2 Bat\n4 Owl", "1d4: 1=Rat | 3=Cat | 2=Bat | 4=Owl"],
    [
      "aligned columns",
      "d2   Name    Trade\n1    Ann     Baker\n2    Bo      Tin smith",
      ["«Name» 1d2: 1=Ann | 2=Bo", "«Trade» 1d2: 1=Baker | 2=Tin smith"],
    ],
    [
      "terrains",
      "Forest Hills Encounter\n1-2 1 Wolves\n3-6 — Elk\n— 2-6 Goats",
      ["«Forest» 1d6: 1..2=Wolves | 3..6=Elk", "«Hills» 1d6: 1=Wolves | 2..6=Goats"],
    ],
    [
      "tabs and wraps",
      "d2\tEvent\n1\tA bell rings under the\nwater at dusk.\n2\tFog.",
      "1d2: 1=A bell rings under the water at dusk. | 2=Fog.",
    ],
    [
      "tabs, and a wrap in the first row",
      "1\tA camp of men from\nPort Royal\n2\tFog\n3\tRain",
      "1d3: 1=A camp of men from Port Royal | 2=Fog | 3=Rain",
    ],
    [
      "a d66 beneath a d10",
      "## Sky\n1-5 Sun\n6-10 Rain\n## Finds\n11-36 A\n41-66 B",
      ["1d10: 1..5=Sun | 6..10=Rain", `${D66}: 11..36=A | 41..66=B`],
    ],
    [
      "several tables",
      "Pets\n1 Rat\n2 Bat\n3 Cat\n4 Owl\nSky\n1-3 Sun\n4-6 Rain\n\n## Finds\nd66 Find\n11-36 A\n41-66 B",
      [`«Pets» ${FOUR}`, "«Sky» 1d6: 1..3=Sun | 4..6=Rain", `«Finds» ${D66}: 11..36=A | 41..66=B`],
      ["severalTables"],
    ],
  ]);

  test("a line beneath a short row is its description", () => {
    const { design } = parseTable("1 Goblins\nThey are hungry.\n2 Orcs\nThey are lost.");
    expect(withoutIds(design.zones.flatMap((zone) => zone.outcomes))).toEqual([
      { text: "Goblins", description: "They are hungry." },
      { text: "Orcs", description: "They are lost." },
    ]);
  });
});

describe("lists", () => {
  reads([
    ["plain", "Rat\nBat\nCat\nOwl", FOUR, ["readAsList"]],
    ["spaced out", "Rat\n\nBat\n\nCat\n\nOwl\n", FOUR],
    ["on one line", "Rat, Bat, Cat, Owl", FOUR],
    ["with a title", "Pets\n\nRat\nBat\nCat\nOwl", `«Pets» ${FOUR}`],
    ["with dice", "d4 Pets\nRat\nBat\nCat\nOwl", `«Pets» ${FOUR}`],
    ["bullets under a title", "Pets\n• Rat\n• Bat\n• Cat\n• Owl", `«Pets» ${FOUR}`],
    ["on a curve", "2d2 Pets\n* Rat\n* Bat\n* Cat", "2d2: 2=Rat | 3=Bat | 4=Cat", ["listInOrder"]],
    ["dice as the first item", "1d4 wolves\nA bear\nRain", "1d3: 1=1d4 wolves | 2=A bear | 3=Rain"],
    [
      "with commas",
      "A knight, asleep\nA dog, barking\nA cat, wet",
      "1d3: 1=A knight, asleep | 2=A dog, barking | 3=A cat, wet",
    ],
    [
      "with numbers after commas",
      "Rope, 50 feet\nTorch\nOil, 2",
      "1d3: 1=Rope, 50 feet | 2=Torch | 3=Oil, 2",
    ],
    ["of rarities", "Common\nUncommon\nRare\nEpic", "1d4: 1=Common | 2=Uncommon | 3=Rare | 4=Epic"],
    [
      "two of them",
      "Pets:\nRat\nBat\n\nSky:\nSun\nRain",
      ["«Pets» 1d2: 1=Rat | 2=Bat", "«Sky» 1d2: 1=Sun | 2=Rain"],
    ],
    ["percentages first", "25% Rat\n75% Bat", "1d100: 1..25=Rat | 26..100=Bat", ["readAsWeights"]],
    ["percentages last", "Pets\n- Rat (12.5%)\n- Bat (87.5%)", "«Pets» 1d8: 1=Rat | 2..8=Bat"],
  ]);
});

describe("zone lines", () => {
  const ZONES = "2d6: 2,12=A / B | 3,11=C | 4,10=D | 5,9=E | 6..8=F";
  const names = ["Very Rare", "Rare", "Uncommon", "Less Common", "Common"];
  const totals = ["2, 12", "3 or 11", "4/10", "5, 9", "6-8"];
  const zones = (form) =>
    ["A, B", "C", "D", "E", "F"]
      .map((text, i) => form.replace("@", text).replace("$", names[i]).replace("#", totals[i]))
      .join("\n");
  reads(
    [
      "$: @",
      "**$:** @",
      "- **$**: @",
      "$ – @",
      "$\t@",
      "$ (#): @",
      "# $: @",
      "$ (5%): @",
      "$:\n@",
      "$：@",
    ]
      .concat(["| $ | @ |", '$,"@"', "$;@", "$,@", "  $ = @"])
      .map((form) => [form, zones(form), ZONES]),
  );
  reads([
    ["one outcome a line", zones("**$**\n- @").replace("A, B", "A\n- B"), ZONES],
    ["wrapped", zones("$: @").replace("A, B", "A,\nB"), ZONES],
    [
      "two tables",
      `One\n${zones("$: @")}\n\nTwo\n${zones("$: @")}`,
      [`«One» ${ZONES}`, `«Two» ${ZONES}`],
    ],
    ["zones of one's own", "Deadly (1): A, B\nCalm (2-6): C", "1d6: 1=A / B | 2..6=C"],
    [
      "rows that are rarities",
      "1-3 Common\n4-5 Uncommon\n6 Rare",
      "1d6: 1..3=Common | 4..5=Uncommon | 6=Rare",
    ],
  ]);

  test("zones under other dice are spread over those", () => {
    const { design, notes } = parseTable(`Tomb (3d6)\n${zones("$: @")}`);
    expect([design.name, design.formula]).toEqual(["Tomb", "3d6"]);
    expect(notes.map(({ code }) => code)).toEqual(["zonesRescaled"]);
  });
});

test.each(["Boom Fizz Bang", "boom fizz bang"])("rows on exploding dice: %s", (words) => {
  const [title, low, high] = words.split(" ");
  const { design } = parseTable(`1d6x ${title}\n1-5 ${low}\n7+ ${high}`);
  expect([design.name, chancesOf(design)]).toEqual([title, { [low]: "5/6", [high]: "1/6" }]);
});
