import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseTable } from "../../src/tables/read/parse-table.ts";
import { calledBy, heldBack } from "../../src/tables/save/gather.ts";
import { planWaitingCalls, prepareSave, saveNewTables } from "../../src/tables/save/plan.ts";
import { say } from "../../src/ui/words.ts";
import { memoryStorage } from "./memory-storage.js";

/** A table of one outcome. `calls` binds names to ids. */
const table = (id, name, text, calls = {}, outcome = {}) => ({
  id,
  name,
  formula: "1d1",
  procedure: true,
  zones: [{ name: "", ranges: [[1, 1]], outcomes: [{ id: `${id}1`, text, ...outcome }] }],
  calls: Object.entries(calls).map(([name, id]) => ({ name, id })),
});
const namesOf = (designs) => designs.map(({ name }) => name);
const saveNew = (storage, tables, called = []) => saveNewTables(storage, { tables, called }, say);

test("a new table brings the tables that it calls, and binds the rest to those that are there", async () => {
  const { design, others } = parseTable(
    "1d2 Camp\n1 {Gems} and {Weather}\n2 {2 x Camp} {Nobody}\n\n1d2 Gems\n1 Opal\n2 {Cut}\n\n1d2 Cut\n1 Round\n2 Square\n\n1d2 Spare\n1 A\n2 B",
    { procedure: true },
  );
  const storage = memoryStorage(table("world", "Weather", "rain"));
  const [camp, gems, cut, ...more] = await saveNew(storage, [design], others);
  expect([camp.name, gems.name, cut.name, more]).toEqual(["Camp", "Gems", "Cut", []]);
  expect(camp.calls).toEqual([
    { name: "Gems", id: gems.id },
    { name: "Weather", id: "world" },
    { name: "Camp", id: camp.id },
  ]);
  expect(gems.calls).toEqual([{ name: "Cut", id: cut.id }]);
  expect([design, ...others].map(({ id }) => id)).not.toContain(gems.id);
  expect(storage.designs().slice(1)).toEqual([camp, gems, cut]);
});

test("the calls of a carried table are gathered and bound too", async () => {
  const carrier = table("c", "Chest", "Open", {}, { table: table("i", "Inside", "{Gems}") });
  const [chest, gems] = await saveNew(memoryStorage(), [carrier], [table("g", "Gems", "opal")]);
  expect(chest.zones[0].outcomes[0].table.calls).toEqual([{ name: "Gems", id: gems.id }]);
});

test("a call from another world goes by its name, and is refused if that finds nothing", async () => {
  const road = table("r", "Road", "{Gems}", { Gems: "elsewhere" });
  const [saved] = await saveNew(memoryStorage(table("G", "Gems", "opal")), [road]);
  expect(saved.calls).toEqual([{ name: "Gems", id: "G" }]);
  await expect(saveNew(memoryStorage(), [road])).rejects.toThrow(/Gems.*deleted/);
});

test("a stored table's call of a deleted one does not turn to another of that name", async () => {
  const road = table("r", "Road", "{Gems}", { Gems: "gone" });
  const storage = memoryStorage(road, table("G", "Gems", "opal"));
  const set = { tables: [road], called: [] };
  await expect(prepareSave(storage, set, say)).rejects.toThrow(/Gems.*deleted/);
  // A table that only calls the faulty one can still be saved.
  expect(namesOf(await saveNew(storage, [table("t", "Trip", "{Road}")]))).toEqual(["Trip"]);
});

test("a table keeps the name that it was given, and one without gets a free one", async () => {
  const storage = memoryStorage(table("a", "Loot", "x"), table("b", "untitled table", "x"));
  const asked = [table("1", "Loot", "y"), table("2", "", "y"), table("3", "", "y")];
  expect(namesOf(await saveNew(storage, asked))).toEqual([
    "Loot",
    "Untitled table 2",
    "Untitled table 3",
  ]);
});

describe("a called table that is stored already", () => {
  const brought = [table("h", "Hoard", "{Gems}", { Gems: "g" }), table("g", "Gems", "opal")];
  const lair = table("l", "Lair", "{Hoard}");

  test("stands in if it reads the same, also under a numbered name", async () => {
    const storage = memoryStorage(
      table("mine", "Gems", "glass"),
      table("G", "Gems 2", "opal"),
      table("H", "Hoard", "{Gems}", { Gems: "G" }),
    );
    expect(await saveNew(storage, [lair], brought)).toMatchObject([{ calls: [{ id: "H" }] }]);
    const chest = table("c", "Chest", "{Gems}");
    expect(await saveNew(storage, [chest], brought)).toMatchObject([{ calls: [{ id: "G" }] }]);
  });

  test("but not if what it calls differs, or it is private, or draws without replacement", async () => {
    const hoard = table("H", "Hoard", "{Gems}", { Gems: "G" });
    const gems = table("G", "Gems", "opal");
    for (const other of [
      table("G", "Gems", "glass"),
      { ...gems, secret: true },
      { ...gems, cover: { replacement: false } },
    ]) {
      const saved = await saveNew(memoryStorage(hoard, other), [lair], brought);
      expect(namesOf(saved)).toEqual(["Lair", "Hoard 2", "Gems 2"]);
      expect(saved[1].calls).toEqual([{ name: "Gems", id: saved[2].id }]);
    }
  });

  test("may call itself, but not the new table", async () => {
    const twice = (id) => ({
      ...parseTable("1d2 Twice\n1 Gold\n2 {Twice}", { procedure: true }).design,
      id,
      calls: [{ name: "Twice", id }],
    });
    const saved = await saveNew(
      memoryStorage(twice("T")),
      [table("m", "M", "{Twice}")],
      [twice("t")],
    );
    expect(saved).toMatchObject([{ calls: [{ id: "T" }] }]);

    const back = (id, to) => table(id, "Back", "{Main}", { Main: to });
    const storage = memoryStorage(back("B", "old"), table("old", "Main", "x"));
    const asked = [table("f", "Front", "{Back}"), table("new", "Main", "x")];
    const [, main, second] = await saveNew(storage, asked, [back("b", "new")]);
    expect(second).toMatchObject({ name: "Back 2", calls: [{ id: main.id }] });
  });
});

describe("a player", () => {
  const calling = (id) => table("Mine", "Mine", "{Drink}", { Drink: id });
  const poisons = { ...table("Poisons", "Poisons", "hemlock"), hidden: true };
  const check = (design, ...stored) =>
    prepareSave(memoryStorage(poisons, ...stored), { tables: [design], called: [] }, say).then(
      () => "allowed",
      ({ code }) => code,
    );

  test("may not call an unseen table, also from inside a carried table", async () => {
    const caller = table("Inner", "Inner", "{Poisons}");
    expect(await check(caller)).toBe("mayNotCallTable");
    expect(await check(table("Mine", "Mine", "On", {}, { table: caller }))).toBe("mayNotCallTable");
  });

  test("may keep a saved call, but may not bind it to an unseen table afterwards", async () => {
    expect(await check(calling("Poisons"), calling("Poisons"))).toBe("allowed");
    expect(await check(calling("Poisons"), calling("Wines"))).toBe("mayNotCallTable");
  });
});

test("a waiting call is bound only in a table that a save would not otherwise change", async () => {
  const callers = [
    table("a", "A", "{Gems} {Rain}"),
    table("b", "B", "{Gems}"),
    table("c", "C", "{Rain}"),
  ];
  const storage = memoryStorage(...callers, table("G", "Gems", "opal"));
  const read = async (id) => ({ ...(await storage.read(id)), needsSaving: id === "b" });
  expect(await planWaitingCalls(callers, storage.play.load, read)).toEqual([
    {
      design: { ...callers[0], calls: [{ name: "Gems", id: "G" }] },
      over: (await read("a")).version,
    },
  ]);
});

test("in any set, just what is reached is gathered, and just what leads to a fault or a circle is held back", () => {
  const graphs = fc.array(fc.uniqueArray(fc.nat(5), { maxLength: 2 }), {
    minLength: 6,
    maxLength: 6,
  });
  fc.assert(
    fc.property(graphs, fc.nat(9), (edges, faulty) => {
      const onward = (from) => edges[from].filter((to) => to !== from);
      const designs = edges.map((_, i) =>
        table(
          `${i}`,
          `T${i}`,
          `x ${onward(i)
            .map((to) => `{T${to}}`)
            .join(" ")}`,
        ),
      );
      // Among six tables, any walk of six steps has met one twice.
      const walks = (from, steps) =>
        steps === 0
          ? [[from]]
          : [
              [from],
              ...onward(from).flatMap((to) => walks(to, steps - 1).map((walk) => [from, ...walk])),
            ];
      const reached = new Set(walks(0, 6).flat());
      expect(calledBy([designs[0]], designs)).toEqual(
        designs.filter((_, i) => i > 0 && reached.has(i)),
      );
      const isHeld = (i) => walks(i, 6).some((walk) => walk.length > 6 || walk.includes(faulty));
      const held = heldBack(designs, ({ id }) => id === `${faulty}`);
      expect(designs.map(({ id }) => held.has(id))).toEqual(designs.map((_, i) => isHeld(i)));
    }),
    { seed: 61, numRuns: 100 },
  );
});

test("a large set lists the storage twice, and loads each outside table once", async () => {
  const storage = memoryStorage(table("G", "Gems", "opal"));
  const { list } = storage;
  let listed = 0;
  storage.list = () => ((listed += 1), list());
  const many = Array.from({ length: 300 }, (_, i) => table(`${i}`, "", "{Gems} {Nobody}"));
  const saved = await saveNew(storage, many);
  expect(saved.at(-1)).toMatchObject({ name: "Untitled table 300", calls: [{ id: "G" }] });
  expect([listed, storage.loads]).toEqual([2, 2]);
});
