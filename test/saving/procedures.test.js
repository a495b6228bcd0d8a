import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { outcomeChances, parseTable } from "../../src/index.ts";
import { compile, compileFlat } from "../../src/tables/native/compile.ts";
import { mergeDesigns } from "../../src/tables/native/merge.ts";
import { fromNativeText, toNativeText } from "../../src/tables/native/procedure-text.ts";
import { byText } from "../tables/tomb.js";
import { adopt, changesFor, rowAt, saveOver } from "./tables.js";

const calls = ["Wares", "Hoard", "Reaction"].map((name) => ({ name, id: name }));
const link = (name) => `@UUID[RollTable.${name}]{${name}}`;
const ALWAYS = `Always also: ${link("Reaction")}`;
const read = (text) => ({ ...parseTable(text, { procedure: true }).design, calls });
const forest = read(`Forest
When: day, night
Very Rare: Old Maren [once, then: Her empty hut], Unicorn
Rare: Robbers [day], Ghosts [night], Pedlar with {2 different Wares}
Uncommon: Bats [night]
Less Common: Deer [day], Owls [night]
Common: 2W4 wolves [weight 3], 1d6 bandits with {30%: 1d4 x Hoard}, Wisps [night, weight 2]
Always also: {Reaction}`);

const firstLine = (row) => row.description.split("<p>")[0];
const texts = (zone) => zone.outcomes.map(({ text }) => text);

/** Over every throw, as Foundry draws: a total whose row is drawn is thrown again. */
function nativeChances(tables, table = tables[0], reach = 1, sums = {}) {
  const [count, faces] = table.formula.split("d").map(Number);
  const die = Array.from({ length: faces }, (_, i) => i + 1);
  const throws = count === 1 ? die : die.flatMap((a) => die.map((b) => a + b));
  const rows = throws.flatMap((total) =>
    table.results.filter(({ range, drawn }) => !drawn && range[0] <= total && total <= range[1]),
  );
  for (const row of rows) {
    const inner = tables.find(({ _id }) => row.documentUuid === `RollTable.${_id}`);
    if (inner) nativeChances(tables, inner, reach / rows.length, sums);
    else sums[firstLine(row)] = (sums[firstLine(row)] ?? 0) + reach / rows.length;
  }
  return sums;
}

const outOf = (all, chances) =>
  Object.fromEntries(Object.entries(chances).map(([text, p]) => [text, +(p * all).toFixed(6)]));

describe("a procedure's native rows", () => {
  test("give the chances of its start, with inline rolls and links, flat or not", () => {
    // By day Uncommon's six throws are made again, which leaves thirty.
    const expected = {
      "Old Maren": 1,
      Unicorn: 1,
      Robbers: 2,
      [`Pedlar with 2 different ${link("Wares")}`]: 2,
      Deer: 8,
      "[[2d4]] wolves": 12,
      [`[[1d6]] bandits with (30%: [[1d4]] × ${link("Hoard")})`]: 4,
    };
    expect(outOf(30, nativeChances(compile(forest)))).toEqual(expected);
    expect(outOf(30, nativeChances([compileFlat(forest)]))).toEqual(expected);
  });

  test("each end in the line of calls that always come too", () => {
    const rows = compile(forest).flatMap(({ results }) => results);
    const shown = rows.filter(({ drawn, type }) => !drawn && type === "text");
    expect(shown.map((row) => row.description.slice(firstLine(row).length))).toEqual(
      Array(8).fill(`<p>${ALWAYS}</p>`),
    );
  });

  test("leave dice and braces alone in a table that is no procedure, and where they are escaped", () => {
    expect(toNativeText("2d4 {Wares}", { calls })).toBe("2d4 {Wares}");
    expect(toNativeText("\\2d4 \\{Wares} {Nobody} (d8) [1d6]", forest)).toBe(
      "2d4 {Wares} {Nobody} (d8) [ [[1d6]] ]",
    );
  });

  test("keep an actor's link beside the dice, which are never in the row's name", () => {
    const design = structuredClone(forest);
    design.zones[4].outcomes[0].link = { uuid: "Actor.wolf", type: "Actor" };
    expect(rowAt(compile(design)[1], 1)).toMatchObject({
      name: "",
      description: `[[2d4]] wolves<p>${ALWAYS}</p>`,
      documentUuid: "Actor.wolf",
    });
  });

  test("need no write when nothing has changed, and put the mark back after a reset", () => {
    const tables = compile(forest);
    expect(saveOver(tables, forest, forest)).toEqual(tables);
    rowAt(tables[0], 4).drawn = false;
    const update = [{ _id: rowAt(tables[0], 4)._id, drawn: true }];
    expect(changesFor(tables, forest, forest)).toEqual({ create: [], update, delete: [] });
  });

  test("are not drawn once their zone has an outcome again", () => {
    const night = { ...forest, switches: [["night", "day"]] };
    const [{ results }] = saveOver(compile(forest), forest, night);
    expect(results.filter(({ drawn }) => drawn)).toEqual([]);
  });

  test("take any weight", () => {
    const heavy = read("1d2 T\n1 A [weight 999999], B\n2 C");
    expect(compile(heavy)[0].results).toHaveLength(2);
  });
});

describe("a procedure's rows edited in the sheet", () => {
  const edited = (edit) => {
    const tables = compile(forest);
    edit(...tables);
    return adopt(forest, tables);
  };
  const reword = (row, from, to) => {
    row.description = `<p>${firstLine(row).replace(from, to)}</p>\n<p>${ALWAYS}</p>`;
  };

  test("give the same design while they are untouched", () => {
    expect(edited(() => undefined)).toEqual(forest);
  });

  test("keep their tags, calls, dice and the outcomes that are switched off", () => {
    const { zones } = edited((main, common) => {
      reword(rowAt(main, 2), "Maren", "Meg");
      reword(rowAt(main, 11), "Pedlar", "Tinker");
      reword(rowAt(common, 1), "wolves", "dogs of 2d6 breeds");
      reword(rowAt(common, 4), "(30%: [[1d4]]", "[[3d6*10]] gp and (50%: 2");
    });
    expect(zones[0].outcomes[0]).toMatchObject({
      text: "Old Meg",
      stock: 1,
      then: "Her empty hut",
    });
    expect(zones[0].outcomes[0].description).toBeUndefined();
    expect(texts(zones[1])).toEqual(["Robbers", "Ghosts", "Tinker with {2 different Wares}"]);
    expect(zones[4].outcomes).toMatchObject([
      { id: forest.zones[4].outcomes[0].id, text: "2W4 dogs of \\2d6 breeds", weight: 3 },
      { text: "1d6 bandits with 3d6*10 gp and {50%: 2 x Hoard}" },
      { text: "Wisps", when: ["night"], weight: 2 },
    ]);
  });

  test("show the line of calls once after the next save", () => {
    const design = edited((main) => reword(rowAt(main, 2), "Maren", "<em>Meg</em>"));
    expect(rowAt(compile(design)[0], 2).description).toBe(
      `<p>Old <em>Meg</em></p>\n<p>${ALWAYS}</p>`,
    );
  });

  test("turn a changed share into a weight", () => {
    const design = edited((_, common) => {
      common.formula = "1d5";
      rowAt(common, 4).range = [4, 5];
    });
    expect(design.zones[4].outcomes.map(({ weight }) => weight)).toEqual([3, 2, 2]);
    expect(byText(outcomeChances(design))["2W4 wolves"]).toBe("8/25");
  });

  test("fill an emptied zone beside what is switched off", () => {
    const design = edited((main) => {
      for (const total of [4, 10]) rowAt(main, total).description = "Boar";
    });
    expect(texts(design.zones[2])).toEqual(["Bats", "Boar"]);
    expect(byText(outcomeChances(design)).Boar).toBe("1/6");
  });

  test("merge with a change of tags in the form", () => {
    const mine = structuredClone(forest);
    mine.zones[4].outcomes[0].stock = 20;
    const theirs = edited((_, common) => reword(rowAt(common, 1), "wolves", "dogs"));
    expect(mergeDesigns(forest, mine, theirs).zones[4].outcomes[0]).toMatchObject({
      text: "2W4 dogs",
      stock: 20,
      weight: 3,
    });
  });

  test("keep a mood's dice", () => {
    const design = structuredClone(forest);
    design.zones[3].outcomes[0].moods = ["alone", "with 1d4 fawns"];
    const tables = compile(design);
    reword(rowAt(tables[1], 2), "fawns", "calves");
    expect(adopt(design, tables).zones[3].outcomes[0].moods).toEqual(["alone", "with 1d4 calves"]);
  });

  test("read back as text that gives the same row again", () => {
    const piece = fc.constantFrom(
      ...[
        "wolves",
        " ",
        " ",
        "2d4",
        "[[2d4]]",
        "[[1d6x]]",
        "{Wares}",
        link("Wares"),
        link("Other"),
      ],
      ...["(30%: ", ")", "3 × ", "2 different ", "\\", ", "],
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 7 }), (pieces) => {
        const text = pieces.join("");
        expect(toNativeText(fromNativeText(text, forest), forest)).toBe(text);
      }),
      { seed: 41, numRuns: 2000 },
    );
  });
});
