import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { outcomeChances } from "../../src/tables/api.ts";
import { compile, compileFlat } from "../../src/tables/native/compile.ts";
import { mergeDesigns } from "../../src/tables/native/merge.ts";
import { nativeChances } from "../tables/native-draw.js";
import { byText, TOMB_CHANCES } from "../tables/tomb.js";
import {
  adopt,
  anyDesign as randomDesign,
  changesFor,
  lines,
  rowAt,
  saveOver,
  tomb,
  tombWith,
  withoutRowIds,
} from "./tables.js";

describe("adopting rows edited in the sheet", () => {
  test("rows that nobody touched give the same design back", () => {
    fc.assert(
      fc.property(randomDesign, (design) => {
        expect(adopt(design, compile(design))).toEqual(design);
      }),
      { seed: 21, numRuns: 60 },
    );
  });

  test("after any rewording or added share, the design draws as the edited rows do", () => {
    const edit = fc.record({ table: fc.nat(), row: fc.nat(), grow: fc.boolean() });
    fc.assert(
      fc.property(randomDesign, fc.array(edit, { maxLength: 4 }), (design, edits) => {
        const tables = compile(design);
        for (const [i, { table: which, row, grow }] of edits.entries()) {
          const table = tables[which % tables.length];
          const words = { type: "text", name: "", description: `New ${i}`, documentUuid: null };
          if (grow && table !== tables[0]) {
            const face = table.results.push({ ...words, weight: 1 });
            table.results.at(-1).range = [face, face];
            table.formula = `1d${face}`;
          } else Object.assign(table.results[row % table.results.length], words);
        }
        expect(byText(outcomeChances(adopt(design, tables)))).toEqual(nativeChances(tables));
      }),
      { seed: 22, numRuns: 150 },
    );
  });

  test("zones keep their names, and outcomes their part in play", () => {
    const design = structuredClone({ ...tomb, secret: true });
    design.zones[4].outcomes[0].quiet = true;
    const tables = compile(design);
    rowAt(tables[0], 6).description = "<p>Mummies</p>";
    rowAt(tables[0], 12).description = "Vampire";
    rowAt(tables[1], 2).description = "Wraiths";
    const adopted = adopt(design, tables);
    expect(lines(adopted)).toEqual([
      "Very Rare: Lich, Vampire",
      "Rare: Robbers, Wraiths, Cult initiates",
      "Uncommon: Zombies, Spiders",
      "Less Common: Ghouls",
      "Common: Mummies",
    ]);
    expect([adopted.secret, adopted.zones[4].outcomes[0].quiet]).toEqual([true, true]);
  });

  test("a reworded outcome keeps its id and all that its row does not show, wherever it moves", () => {
    const design = structuredClone(tomb);
    Object.assign(design.zones[0].outcomes[0], { steps: 2, stock: 3 });
    const tables = compile(design);
    const [lich, occultist] = [rowAt(tables[0], 2), rowAt(tables[0], 12)];
    Object.assign(lich, { range: [12, 12], description: "Wight" });
    occultist.range = [2, 2];
    expect(adopt(design, tables).zones[0].outcomes).toMatchObject([
      { id: "Occultist", text: "Occultist" },
      { id: "Lich", text: "Wight", steps: 2, stock: 3 },
    ]);
  });

  test("when one of an outcome's two rows is reworded, the other keeps the id", () => {
    const tables = compile(tomb);
    rowAt(tables[0], 5).description = "Rats";
    const [rats, ghouls] = adopt(tomb, tables).zones[3].outcomes;
    expect([rats.text, rats.id, ghouls.id]).toEqual(["Rats", rowAt(tables[0], 5)._id, "Ghouls"]);
  });

  test("rows without ids are known by their words, or else by their totals", () => {
    const tables = withoutRowIds(compile(tomb));
    expect(adopt(tomb, tables)).toEqual(tomb);
    const [lich, occultist] = [rowAt(tables[0], 2), rowAt(tables[0], 12)];
    [lich.range, occultist.range] = [occultist.range, lich.range];
    rowAt(tables[1], 2).description = "Wraiths";
    const ids = adopt(tomb, tables).zones.map(({ outcomes }) => outcomes.map(({ id }) => id));
    expect(ids.slice(0, 2)).toEqual([
      ["Occultist", "Lich"],
      ["Robbers", "Ghosts", "Cult initiates"],
    ]);
  });

  test("a reworded mood is still a mood", () => {
    const design = structuredClone(tomb);
    design.zones[3].outcomes[0].moods = ["hungry", "asleep"];
    const tables = compile(design);
    rowAt(tables[2], 2).description = "Ghouls: singing";
    expect(adopt(design, tables).zones[3].outcomes).toEqual([
      { id: "Ghouls", text: "Ghouls", moods: ["hungry", "singing"] },
    ]);
  });

  test("a deleted sub-table comes back from the design", () => {
    const [main, rare] = compile(tomb);
    rowAt(main, 2).description = "Dragon";
    const adopted = adopt(tomb, [main], [`RollTable.${rare._id}`]);
    expect(lines(adopted).slice(0, 2)).toEqual([
      "Very Rare: Dragon, Occultist",
      "Rare: Robbers, Ghosts, Cult initiates",
    ]);
  });

  test("an edited flat import keeps its chances", () => {
    const flat = compileFlat(tomb);
    rowAt(flat, 1).description = "Dragon";
    const { Lich: Dragon, ...others } = TOMB_CHANCES;
    expect(byText(outcomeChances(adopt(tomb, [flat])))).toEqual({ Dragon, ...others });
  });

  test("a sub-table that links to itself ends in a plain link", () => {
    const tables = compile(tomb);
    const loop = { type: "document", name: "Again", documentUuid: `RollTable.${tables[1]._id}` };
    Object.assign(rowAt(tables[1], 1), loop);
    expect(JSON.stringify(adopt(tomb, tables))).toContain(loop.documentUuid);
  });

  test("goes by the weights if the formula is blank", () => {
    const tables = compile(tomb);
    tables[0].formula = "";
    rowAt(tables[0], 2).weight = 5;
    const design = adopt(tomb, tables);
    expect(design.formula).toBe("1d40");
    expect(byText(outcomeChances(design))).toMatchObject({ Lich: "1/8", Skeletons: "2/5" });
  });

  test.each([
    ["totalInNoRow", (table) => table.results.pop()],
    ["totalInTwoRows", (table) => table.results.push({ ...rowAt(table, 2), description: "Too" })],
    ["totalInTwoRows", (table) => table.results.push({ ...rowAt(table, 2) })],
  ])("refuses with %s", (code, spoil) => {
    const tables = compile(tomb);
    spoil(tables[0]);
    expect(() => adopt(tomb, tables)).toThrow(expect.objectContaining({ code }));
  });
});

describe("merging the form with the table", () => {
  test("a side that changed nothing gives way to the other", () => {
    fc.assert(
      fc.property(randomDesign, randomDesign, (base, other) => {
        expect(mergeDesigns(base, base, other)).toEqual(other);
        expect(mergeDesigns(base, other, base)).toEqual(other);
      }),
      { seed: 23, numRuns: 30 },
    );
  });

  test("changes to different outcomes of one zone keep their totals", () => {
    const merged = mergeDesigns(tomb, tombWith("Occultist", "Witch"), tombWith("Lich", "Wight"));
    expect(lines(merged)[0]).toBe("Very Rare: Wight, Witch");
  });

  test("two changes to one outcome are both kept", () => {
    const merged = mergeDesigns(tomb, tombWith("Ghouls", "Rats"), tombWith("Ghouls", "Bats"));
    expect(lines(merged)[3]).toBe("Less Common: Rats, Bats");
  });

  test("a rewording follows an outcome that the other side moved to another zone", () => {
    const moved = structuredClone(tomb);
    moved.zones[4].outcomes.push(moved.zones[1].outcomes.pop());
    const merged = mergeDesigns(tomb, moved, tombWith("Cult initiates", "Monks"));
    expect([lines(merged)[1], lines(merged)[4]]).toEqual([
      "Rare: Robbers, Ghosts",
      "Common: Skeletons, Monks",
    ]);
  });

  test("changes to different properties of an outcome join, and a change outlives a deletion", () => {
    const mine = structuredClone(tomb);
    mine.zones[3].outcomes[0].steps = 2;
    mine.zones[1].outcomes.shift();
    const theirs = tombWith("Robbers", "Thieves", tombWith("Ghouls", "Rats"));
    const merged = mergeDesigns(tomb, mine, theirs);
    expect(merged.zones[3].outcomes).toEqual([{ id: "Ghouls", text: "Rats", steps: 2 }]);
    expect(lines(merged)[1]).toBe("Rare: Thieves, Ghosts, Cult initiates");
  });

  test("moved totals merge with edits to other zones, but not to their own", () => {
    const moved = structuredClone(tomb);
    moved.zones[3].ranges = [[9, 9]];
    moved.zones[4].ranges = [[5, 8]];
    const merged = mergeDesigns(tomb, tombWith("Lich", "Wight"), moved);
    expect(byText(outcomeChances(merged))).toMatchObject({ Wight: "1/36", Skeletons: "5/9" });
    expect(mergeDesigns(tomb, tombWith("Ghouls", "Rats"), moved)).toBeUndefined();
  });
});

describe("the writes for a table's rows", () => {
  test("turn any rows into any others", () => {
    const shown = (rows) =>
      rows.map((row) => [row.range, row.weight, row.name, row.description].join("|")).sort();
    fc.assert(
      fc.property(randomDesign, randomDesign, (first, second) => {
        const tables = compile(first);
        const { create, update, delete: remove } = changesFor(tables, first, second);
        const kept = tables[0].results
          .filter(({ _id }) => !remove.some((row) => row._id === _id))
          .map((row) => ({ ...row, ...update.find(({ _id }) => _id === row._id) }));
        expect(shown([...kept, ...create])).toEqual(shown(compile(second)[0].results));
      }),
      { seed: 24, numRuns: 60 },
    );
  });

  test("are none for the same design, which keeps its sub-tables too", () => {
    fc.assert(
      fc.property(randomDesign, (design) => {
        const tables = compile(design);
        expect(saveOver(tables, design, design)).toEqual(tables);
      }),
      { seed: 25, numRuns: 40 },
    );
  });

  test("only add the ids to rows that have none", () => {
    const tables = withoutRowIds(compile(tomb));
    const { create, update, delete: remove } = changesFor(tables, tomb, tomb);
    expect([create, remove, update.length]).toEqual([[], [], 7]);
    const flags = { "zones-and-odds": { outcomes: ["Lich"] } };
    expect(update[0]).toEqual({ _id: rowAt(tables[0], 2)._id, flags });
    expect(saveOver(tables, tomb, tomb)[1]._id).toBe(tables[1]._id);
  });

  test("let a row follow its outcome to another total", () => {
    const tables = compile(tomb);
    const swapped = structuredClone(tomb);
    swapped.zones[0].outcomes.reverse();
    const { create, update, delete: remove } = changesFor(tables, tomb, swapped);
    expect([create, remove]).toEqual([[], []]);
    expect(update).toContainEqual({ _id: rowAt(tables[0], 2)._id, range: [12, 12] });
  });

  test("reword a row in place, so that it keeps its id and its drawn mark", () => {
    const tables = compile(tomb);
    rowAt(tables[0], 5).drawn = true;
    const {
      create,
      update,
      delete: remove,
    } = changesFor(tables, tomb, tombWith("Ghouls", "Hungry ghouls"));
    expect([create, remove]).toEqual([[], []]);
    for (const { _id } of [rowAt(tables[0], 5), rowAt(tables[0], 9)]) {
      expect(update).toContainEqual({ _id, name: "", description: "Hungry ghouls" });
    }
  });

  test("carry a drawn mark and other modules' flags into a sub-table", () => {
    const tables = compile(tomb);
    Object.assign(rowAt(tables[0], 2), { drawn: true }).flags.world = { seen: 1 };
    const [main, ...subTables] = saveOver(tables, tomb, tombWith("Lich", "Lich, Wraith"));
    const marked = [main, ...subTables].flatMap(({ results }) => results.filter((r) => r.drawn));
    expect(marked).toMatchObject([{ description: "Lich", flags: { world: { seen: 1 } } }]);
  });

  test.each([
    ["beside an outcome", "Ghouls, Rats", ["Rats"]],
    ["beside a reworded outcome", "Gouls, Rats", ["Rats"]],
    ["as one of several shares", "Gouls, Rats, Bats", ["Less Common", "Less Common"]],
  ])("give an outcome added %s a row that is not drawn", (_how, typed, created) => {
    const tables = compile(tomb);
    for (const row of tables[0].results) row.drawn = true;
    const { create } = changesFor(tables, tomb, tombWith("Ghouls", typed));
    expect(create.map((row) => [row.name || row.description, row.drawn])).toEqual(
      created.map((text) => [text, false]),
    );
  });
});
