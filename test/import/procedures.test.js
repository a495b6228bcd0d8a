import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { drawTable, outcomeChances, tallyTable } from "../../src/tables/api.ts";
import { problemsOf } from "../../src/tables/draw/problems.ts";
import { parseTable } from "../../src/tables/read/parse-table.ts";
import { readTables } from "../../src/tables/read/read-tables.ts";
import { formatTable, FORMATS } from "../../src/tables/write/format-table.ts";
import { withoutIds } from "../tables/without-ids.js";
import { anyDesign } from "./designs.js";

const read = (text) => parseTable(text, { procedure: true });
const outcomesOf = ({ zones }) => withoutIds(zones.flatMap((zone) => zone.outcomes));
const textsOf = (design) => outcomesOf(design).map(({ text }) => text);

const FOREST = `Forest
When: day, night
Very Rare: Old Maren [once, then: Her empty hut], Unicorn
Rare: Robbers [day], Ghosts [night], Pedlar with {2 different Wares}
Uncommon: Boar
Less Common: Deer [day], Owls [night]
Common: 2d4 wolves [weight 3], 1d6 bandits with {30%: Wares}
Always also: {Reaction}, {Distance}`;
const OTHERS = "Wares\n1-2 Pots\n3 Pins\n4 Lace\n\nReaction\n1 Calm\n2 Cross\n\nUnused\n1 A\n2 B";

describe("a When line and an Always also line declare a procedure", () => {
  const rows = [
    ["1", "Maren [once, then: Her hut]"],
    ["2", "Ghosts [night]"],
    ["3-4", "2d4 wolves"],
  ];
  const lines = (row) => rows.map(([totals, text]) => row(totals, text)).join("\n");
  const [when, always] = ["When: day, night", "Always also: {Mood}, {Range}"];
  const html = lines((totals, text) => `<tr><td>${totals}<td>${text}`).replaceAll("\n", "");
  test.each([
    ["numbered rows", `Wood\n${when}\n${lines((n, text) => `${n} ${text}`)}\n${always}`],
    ["When above the title", `${when}\nWood\n${always}\n${lines((n, text) => `${n}. ${text}`)}`],
    ["CSV", `Wood,\n"${when}",\nd4,Result\n${lines((n, text) => `${n},"${text}"`)}\n"${always}",`],
    [
      "CSV without quotes",
      `Wood\n${when}\nd4,Result,Notes\n${lines((n, text) => `${n},${text},`)}\n${always}`,
    ],
    [
      "cells of their own",
      `Wood\t\nWhen:\tday\tnight\n${lines((n, text) => `${n}\t${text}`)}\n${always}\t`,
    ],
    [
      "Markdown",
      `## Wood\n\n**When:** day, night\n\n|d4|Result|\n|-|-|\n${lines((n, text) => `|${n}|${text}|`)}\n\n${always}`,
    ],
    ["HTML", `<h2>Wood</h2><p>${when}</p><table>${html}</table><p>${always}</p>`],
  ])("in %s", (_, text) => {
    const { design, others } = parseTable(text);
    expect(others).toEqual([]);
    expect(design).toMatchObject({ name: "Wood", formula: "1d4", procedure: true });
    expect([design.switches, design.always]).toEqual([[["day", "night"]], "{Mood}, {Range}"]);
    expect(outcomesOf(design)).toEqual([
      { text: "Maren", stock: 1, then: "Her hut" },
      { text: "Ghosts", when: ["night"] },
      { text: "2d4 wolves" },
    ]);
  });

  test("each belongs to the table that it stands in", () => {
    const { design, others } = parseTable(
      "One\n1 A\n2 B\nAlways also: {Two}\n\nTwo\nWhen: wet, dry\n1 C [dry]\n2 D",
    );
    expect([design.always, design.switches]).toEqual(["{Two}", undefined]);
    expect([others[0].always, others[0].switches]).toEqual([undefined, [["wet", "dry"]]]);
    expect(design.calls).toEqual([{ name: "Two", id: others[0].id }]);
  });

  test.each([
    "1 Ambush\nWhen: at dusk\n2 2d4 wolves [once]",
    'd2,Result,Description\n1,Ambush,"Orcs\nWhen: dusk, dawn"\n2,2d4 wolves [once],',
  ])("a description is no such line: %j", (text) => {
    const { design } = parseTable(text);
    expect([design.procedure, textsOf(design)[1]]).toEqual([undefined, "2d4 wolves [once]"]);
  });
});

test.each([
  "\n\nWares\n1 Pins\n2 Salt",
  "\nWares\n1 Pins\n2 Salt",
  "\n\n1d2 Wares\n1 Pins\n2 Salt",
  "\n\nWares\n\n- Pins\n- Salt",
  "\n\nWares\nPins\nSalt",
  "\n\nWares\n|d2|Result|\n|-|-|\n|1|Pins|\n|2|Salt|",
])("zone lines may be followed by a table of another kind: %j", (wares) => {
  const { design, others } = parseTable(FOREST + wares);
  expect([design.name, design.always, textsOf(design).length]).toEqual([
    "Forest",
    "{Reaction}, {Distance}",
    10,
  ]);
  expect(others.map((table) => [table.name, table.procedure, ...textsOf(table)])).toEqual([
    ["Wares", true, "Pins", "Salt"],
  ]);
  expect(design.calls).toEqual([{ name: "Wares", id: others[0].id }]);
  expect(parseTable(`${wares}\n\n${FOREST}`).others[0].switches).toEqual([["day", "night"]]);
});

test.each(["", "1 ", "- "])("a table of a single outcome may call lists and rows: %j", (start) => {
  const { design, others: tables } = read(
    `Travel day\n${start}{Weather}. {Voyage}\n\nWeather\nSun\nRain\n\nVoyage\n1-3 Calm\n4-6 Storm`,
  );
  expect([design, ...tables].map(({ name, formula }) => `${name} ${formula}`)).toEqual([
    "Travel day 1d1",
    "Weather 1d2",
    "Voyage 1d6",
  ]);
  expect(drawTable(design, { tables, random: () => 0.9 }).text).toBe("Rain. Storm");
});

test("braces, brackets and dice stay text unless they are asked for", () => {
  const text = "Loot\n1 {Gems} [once]\n2 2d4 coins\n3 Roll twice\n\nGems\n1 Jet\n2 Opal";
  const { design } = parseTable(text);
  expect(textsOf(design)).toEqual(["{Gems} [once]", "2d4 coins", "Roll twice"]);
  expect([design.procedure, design.calls]).toEqual([undefined, undefined]);
  for (const format of FORMATS) {
    const back = parseTable(formatTable(design, format)).design;
    expect(drawTable(back, { random: () => 0.5 }).text).toBe("2d4 coins");
    expect(textsOf(back)).toEqual(textsOf(design));
  }
  expect(textsOf(read(text).design)).toEqual(["{Gems}", "2d4 coins", "{2 x Loot}"]);
});

test("dice can be left as text while calls are read", () => {
  const text = "Loot\n1 2d4 coins and {1d2 x Gems}\n2 Dust\n\nGems\n1 Jet\n2 Opal";
  const [loot, gems] = readTables(text, { procedure: true, leaveDice: true }).tables;
  const drawn = drawTable(loot.design, { tables: [gems.design], random: () => 0 });
  expect(drawn.text).toBe("2d4 coins and Jet");
});

test.each([
  ["Roll twice", "{2 x Loot}"],
  ["Roll twice on this table, ignoring this result.", "{2 x Loot}"],
  ["Roll again twice and combine the results", "{2 x Loot}"],
  ["Roll three times, rerolling duplicates", "{3 different Loot}"],
  ["A double cache: roll twice.", "A double cache: {2 x Loot}"],
  ["Reroll", "{Loot}"],
  ["Würfle zweimal", "{2 x Loot}"],
  ["Lancez deux fois sur cette table", "{2 x Loot}"],
  ["Roll twice on the Gems table", "Roll twice on the Gems table"],
  ["Roll twice and take the worse", "Roll twice and take the worse"],
  ["Cursed dice that roll twice", "Cursed dice that roll twice"],
  ["Roll", "Roll"],
])("%s is read as %s", (typed, text) => {
  expect(textsOf(read(`Loot\n1-2 Copper\n3 Silver\n4 ${typed}`).design)[2]).toBe(text);
});

test("a table without a name can roll on itself, also after an export", () => {
  const { design } = read("1-2 Copper\n3 Silver\n4 Roll twice");
  for (const table of [
    design,
    ...FORMATS.map((format) => parseTable(formatTable(design, format)).design),
  ]) {
    // 1/4 at once, or 1/4 × (1 − (2/3)²) through the call.
    const silver = tallyTable(table).find(({ text }) => text === "Silver");
    expect(silver.atLeastOnce.fraction).toBe("7/18");
  }
});

describe.each(FORMATS)("export as %s", (format) => {
  const { design: forest } = parseTable(FOREST);
  const { design: wares, others } = parseTable(OTHERS);

  test("keeps tags, calls and the tables that are called", () => {
    const back = parseTable(formatTable(forest, format, { tables: [wares, ...others] }));
    expect(withoutIds({ ...back.design, calls: undefined })).toEqual(withoutIds(forest));
    expect(back.others.map(({ name }) => name)).toEqual(["Wares", "Reaction"]);
    expect(back.design.calls).toEqual(back.others.map(({ name, id }) => ({ name, id })));
    expect(back.others.map(({ id }) => id)).not.toContain(wares.id);
    expect(back.notes.map(({ code }) => code)).toEqual(["severalTables"]);
  });

  test("follows a renamed table, and keeps a plain table's braces and dice as text", () => {
    const { design } = read("Hoard\n1 {2 x Gems} \\[once]\n2 Dust");
    const gems = { ...parseTable("1 1d6 {Hoard} [once]\n2 Opal").design, name: "Jewels" };
    const hoard = { ...design, calls: [{ name: "Gems", id: gems.id }] };
    const back = parseTable(formatTable(hoard, format, { tables: [gems] }));
    expect(drawTable(back.design, { tables: back.others, random: () => 0 }).text).toMatch(
      /^1d6 \{Hoard\} \[once\].* \[once\]$/,
    );
  });

  test("keeps the chances of any tags in every scene", () => {
    const tags = fc.oneof(
      fc.constant({}),
      fc.record(
        {
          when: fc.constantFrom(["day"], ["night"]),
          stock: fc.constantFrom(1, 5),
          weight: fc.constant(3),
        },
        { requiredKeys: [] },
      ),
    );
    const tagged = fc.tuple(anyDesign, fc.array(tags, { minLength: 1 })).map(([design, all]) => {
      let count = 0;
      const zones = design.zones.map((zone) => ({
        ...zone,
        outcomes: zone.outcomes.map((each) => ({ ...each, ...all[count++ % all.length] })),
      }));
      return { ...design, zones, procedure: true, switches: [["day", "night"]] };
    });
    const chances = (design, when) => {
      try {
        return Object.fromEntries(
          outcomeChances(design, { when }).map(({ text, chance }) => [text, chance.fraction]),
        );
      } catch ({ code }) {
        return code;
      }
    };
    fc.assert(
      fc.property(tagged, (design) => {
        fc.pre(problemsOf(design).length === 0 && typeof chances(design, []) === "object");
        const text = formatTable(design, format);
        const back = parseTable(text).design;
        for (const when of [["day"], ["night"]])
          expect(chances(back, when), text).toEqual(chances(design, when));
      }),
      { seed: 7, numRuns: Number(process.env.RUNS ?? 60) },
    );
  });
});

test("an export states the chances at the start of play, and five plain zones get no mark", () => {
  const csv = formatTable(parseTable(FOREST).design, "csv");
  expect(csv).toContain("Ghosts [night],0%");
  expect(csv).toContain("2d4 wolves [weight 3],33.33%");
  const plain = "Tomb\nVery Rare: A\nRare: B\nUncommon: C\nLess Common: D\nCommon: E\n";
  expect(formatTable(read(plain).design, "text")).toBe(plain);
});
