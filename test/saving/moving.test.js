import { afterEach, describe, expect, test, vi } from "vitest";
import { OUR_WRITE } from "../../src/foundry/tables/writer.ts";
import { reachOf } from "../../src/tables/play/play-host.ts";
import { compileFlat } from "../../src/tables/native/compile.ts";
import { parseTable } from "../../src/tables/read/parse-table.ts";
import { TOMB, TOMB_CHANCES } from "../tables/tomb.js";
import { intoCompendium, outOfCompendium, throughCompendium, worldWith } from "./compendium.js";
import { chances, duplicate, ID, join, NAME, named, names, RARE, tables } from "./steps.js";
import { withModuleOff, withTomb } from "./steps.js";

const native = (name, ...texts) => ({
  name,
  formula: `1d${texts.length}`,
  results: texts.map((description, i) => ({ range: [i + 1, i + 1], description })),
});

async function edit(gm, table, change) {
  const form = await gm.open(table);
  const design = structuredClone(form.builder.design);
  change(design);
  form.builder.change(design);
  await form.save();
  await form.close();
}

/**
 * Forest calls Hoard, which is private, has a sub-table and has been renamed since. Hoard calls the
 * native Gems. Forest also links to the native Ruins, and calls itself.
 */
async function makeSet(gm, pack) {
  const folder = pack && (await gm.Folder.create({ name: "Set", type: "RollTable" }, { pack }));
  const create = (text) => gm.does(() => gm.createTable(text, { procedure: true, folder }));
  const createNative = (...data) => gm.does(() => gm.RollTable.create(native(...data), { pack }));
  const gems = await createNative("Gems", "Opal", "Jade");
  const ruins = await createNative("Ruins", "Tower", "Well");
  const hoard = await create(TOMB.replace(NAME, "Hoard").replace("Ghosts", "{Gems}"));
  await edit(gm, hoard, (design) => void (design.secret = true));
  const forest = await create(
    "1d4 Forest\n1 Witch [once] \n2 Ogre with {Hoard}\n3 Ruins\n4 {Forest}",
  );
  await edit(gm, forest, ({ zones }) => {
    zones[2].outcomes[0].link = { uuid: ruins.uuid, type: "RollTable" };
  });
  await gm.does(() => hoard.update({ name: "Treasure" }));
  return [forest, hoard, gems, ruins];
}

const uuids = (list) => list.map(({ uuid }) => uuid).sort();
const reached = async (gm, { uuid }) => (await reachOf(gm.worldPlay, { uuid })).tables;

/** Our roll reaches just these tables, and their rows name only each other and their sub-tables. */
async function expectWhole(gm, set) {
  expect(gm.user.told.filter((text) => !text.startsWith("Saved"))).toEqual([]);
  expect(uuids(await reached(gm, set[0]))).toEqual(uuids(set));
  const stored = tables(gm, set[0].pack ?? undefined);
  const ids = set.map(({ id }) => id);
  const family = stored.filter(({ _id, flags }) => ids.includes(flags[ID]?.owner ?? _id));
  const inRows = JSON.stringify(family.map(({ results }) => results));
  const prefix = set[0].uuid.slice(0, -16);
  expect([...new Set(inRows.match(/[\w.]*RollTable\.\w{16}/g))].sort()).toEqual(
    family.map(({ _id }) => prefix + _id).sort(),
  );
  expect(family).toHaveLength(5);
}

const ways = [false, true].flatMap((keepId) =>
  [false, true].flatMap((elsewhere) =>
    ["together", "callers first", "callers last"].map((order) => [keepId, elsewhere, order]),
  ),
);

describe("a procedure taken through a compendium", () => {
  test.each(ways.filter(([keepId, elsewhere]) => elsewhere || !keepId))(
    "with keepId %s, elsewhere %s, %s, calls the copies, is as private, and starts afresh",
    async (keepId, elsewhere, order) => {
      const gm = await join();
      const set = await makeSet(gm);
      await gm.does(() => set[0].update({ replacement: false }));
      gm.scriptDice([1]);
      await gm.does(() => gm.rollTable(set[0]));
      const before = tables(gm);
      const inOrder = (list) => (order === "callers last" ? list.toReversed() : list);
      const options = { keepId, elsewhere, oneByOne: order !== "together" };
      const { client, packed, copies } = await throughCompendium(gm, inOrder(set), options);
      for (const each of [inOrder(packed), inOrder(copies)]) {
        await expectWhole(client, each);
        const all = await reached(client, each[0]);
        expect(all.filter(({ secret }) => secret).map(({ name }) => name)).toEqual(["Treasure"]);
        expect(all.map(({ state }) => state.used)).toEqual(Array(4).fill(undefined));
        expect(each[0].results.some(({ drawn }) => drawn)).toBe(false);
      }
      expect(Object.values((await reached(gm, set[0]))[0].state.used)).toEqual([1]);
      expect(tables(gm)).toEqual(expect.arrayContaining(before));
    },
  );

  test.each([false, true])("from where it was written, with keepId %s", async (keepId) => {
    const gm = await join({ packs: [{ id: "world.set" }] });
    const set = await makeSet(gm, "world.set");
    await gm.game.packs.get("world.set").configure({ locked: true });
    const all = await gm.game.packs.get("world.set").getDocuments();
    await outOfCompendium(gm, all, { keepId });
    expect(names(gm)).toEqual(names(gm, "world.set"));
    await expectWhole(
      gm,
      set.map(({ name }) => gm.table(name)),
    );
  });

  test("twice, makes two sets that keep to themselves", async () => {
    const gm = await join();
    const { packed, copies } = await throughCompendium(gm, await makeSet(gm));
    gm.world.now = () => Date.now() + 3_600_000;
    const again = await outOfCompendium(gm, packed, { oneByOne: true });
    await expectWhole(gm, copies);
    await expectWhole(gm, again);
  });

  test("again and again by “Merge by name”, leaves no old sub-tables there", async () => {
    const gm = await withTomb();
    const [packed] = await intoCompendium(gm, [gm.table(NAME)]);
    await gm.does(() => packed.importFromJSON(gm.table(NAME).exportData()));
    expect(names(gm, packed.pack)).toEqual([NAME, RARE]);
    expect((await gm.open(packed)).view.status).toBe("Saved");
  });

  test("alone, goes on calling the originals, and not a stranger of their name", async () => {
    const gm = await join({ packs: [{ id: "world.set" }] });
    const [forest, ...called] = await makeSet(gm);
    await gm.RollTable.create(native("Treasure", "Tin"), { pack: "world.set" });
    const [packed] = await intoCompendium(gm, [forest], { pack: "world.set" });
    expect(uuids(await reached(gm, packed))).toEqual(uuids([packed, ...called]));
  });

  test("leaves alone a table that calls into the compendium, and a duplicate", async () => {
    const gm = await join({ packs: [{ id: "world.set" }] });
    const [, , gems] = await makeSet(gm, "world.set");
    const mine = await gm.createTable("1d2 Mine\n1 {Gems}\n2 Mud", { procedure: true });
    await outOfCompendium(gm, [gems]);
    for (const table of [mine, await duplicate(gm, "Mine")]) {
      expect(uuids(await reached(gm, table))).toEqual(uuids([table, gems]));
    }
  });

  test("calls its neighbours when the compendium has moved into a module", async () => {
    const gm = await join();
    const [{ pack }] = await intoCompendium(gm, await makeSet(gm));
    const { stores } = gm.world.saved();
    const other = await join({
      packs: [{ id: "sold.set", locked: true }],
      stores: { world: { User: stores.world.User }, "sold.set": stores[pack] },
    });
    const all = await other.game.packs.get("sold.set").getDocuments();
    const set = ["Forest", "Treasure", "Gems", "Ruins"].map((name) =>
      all.find((each) => each.name === name),
    );
    expect(uuids(await reached(other, set[0]))).toEqual(uuids(set));
    await expectWhole(other, await outOfCompendium(other, set, { oneByOne: true }));
  });

  test("with the module off, calls by name what came with it", async () => {
    const gm = await join();
    const gems = await gm.RollTable.create(native("Gems", "Opal"));
    const mine = await gm.createTable("1d2 Mine\n1 {Gems}\n2 Mud", { procedure: true });
    const exported = await intoCompendium(await withModuleOff(gm), [mine, gems]);
    const other = await worldWith(gm, exported[0].pack);
    const packed = await Promise.all(exported.map(({ uuid }) => other.fromUuid(uuid)));
    for (const set of [packed, await outOfCompendium(other, packed, { oneByOne: true })]) {
      expect(uuids(await reached(other, set[0]))).toEqual(uuids(set));
    }
  });
});

test.each([[undefined], ["world.set"]])(
  "an Adventure of tables from %s arrives whole and unplayed, though it leaves sub-tables out",
  async (pack) => {
    const gm = await join({ packs: [{ id: "world.set" }] });
    const set = await makeSet(gm, pack);
    gm.scriptDice([1]);
    await gm.does(() => gm.rollTable(set[0]));
    // An Adventure keeps ids, and its documents as they are.
    const data = set.map((table) => ({ ...table.toObject(), folder: null }));
    const other = await join();
    const options = { keepId: true, keepEmbeddedIds: true };
    const copies = await other.does(() => other.RollTable.createDocuments(data, options));
    await expectWhole(other, copies);
    expect((await reached(other, copies[0]))[0].state).toEqual({});
  },
);

describe("Import Data", () => {
  const importInto = async (gm, json) => {
    const empty = await gm.does(() => gm.RollTable.create({ name: "Empty" }));
    await gm.does(async () => {
      await empty.importFromJSON(json);
      // Foundry's export notes this field. (T: common/data/fields, `exportSource`)
      await empty.update({ _stats: { exportSource: { worldId: "other" } } });
    });
  };

  test("rebuilds the sub-tables of an export and of a download", async () => {
    const exported = (await withTomb()).table(NAME).exportData();
    for (const json of [exported, JSON.stringify(compileFlat(parseTable(TOMB).design))]) {
      const gm = await join();
      await importInto(gm, json);
      expect([names(gm), named(gm).formula]).toEqual([[NAME, RARE], "2d6"]);
      expect(chances(gm)).toEqual(TOMB_CHANCES);
    }
  });

  test.each([["first"], ["last"]])("binds calls and links, with the caller %s", async (order) => {
    const gm = await join();
    const gems = await gm.RollTable.create(native("Gems", "Opal"));
    const ruins = await gm.RollTable.create(native("Ruins", "Well"));
    const mine = await gm.createTable("1d2 Mine\n1 {Gems}\n2 Ruins", { procedure: true });
    await edit(gm, mine, ({ zones }) => {
      zones[1].outcomes[0].link = { uuid: ruins.uuid, type: "RollTable" };
    });
    const other = await join();
    for (const table of order === "first" ? [mine, gems, ruins] : [gems, ruins, mine]) {
      await importInto(other, table.exportData());
    }
    expect(uuids(await reached(other, other.table("Mine")))).toEqual(uuids([...other.game.tables]));
  });
});

describe("a table that arrives", () => {
  afterEach(() => vi.useRealTimers());

  function aDayLater(gm) {
    vi.setSystemTime(Date.now() + 86_400_000);
    gm.world.now = () => Date.now();
  }

  const caller = (gm, options) =>
    gm.does(() =>
      gm.createTable("1d2 Mine\n1 {Gems}\n2 Witch [once]", { procedure: true, ...options }),
    );
  const calledBy = async (gm, table) => uuids((await reached(gm, table)).slice(1));

  async function packedPair(gm) {
    const pack = "world.set";
    const folder = await gm.Folder.create({ name: "Set", type: "RollTable" }, { pack });
    const gems = await gm.does(() => gm.RollTable.create(native("Gems", "Opal"), { pack }));
    return [await caller(gm, { folder }), gems];
  }

  test("a second time does not take over the calls of a table in play", async () => {
    const gm = await join({ packs: [{ id: "world.set" }] });
    const [mine, gems] = await packedPair(gm);
    const [first] = await outOfCompendium(gm, [gems]);
    aDayLater(gm);
    aDayLater(gm);
    const [copy] = await outOfCompendium(gm, [mine]);
    aDayLater(gm);
    await gm.does(() => gems.update({ name: "Gems, revised" }));
    await outOfCompendium(gm, [gems]);
    expect(await calledBy(gm, copy)).toEqual([first.uuid]);
  });

  test("a day after its caller is called in place of the compendium's", async () => {
    const gm = await join({ packs: [{ id: "world.set" }] });
    const [mine, gems] = await packedPair(gm);
    const [copy] = await outOfCompendium(gm, [mine]);
    aDayLater(gm);
    const [late] = await outOfCompendium(gm, [gems]);
    expect(await calledBy(gm, copy)).toEqual([late.uuid]);
  });

  test.each([false, true])("is not taken for a deleted namesake, later: %s", async (later) => {
    const gm = await join({ packs: [{ id: "world.set" }, { id: "world.other" }] });
    const [copy, gems] = await outOfCompendium(gm, await packedPair(gm));
    await gm.does(() => gems.delete({ ...OUR_WRITE }));
    const tin = native("Gems", "Tin");
    const stranger = await gm.does(() => gm.RollTable.create(tin, { pack: "world.other" }));
    const before = copy.toObject();
    if (later) aDayLater(gm);
    await outOfCompendium(gm, [stranger]);
    if (later) await gm.does(() => gm.RollTable.create(tin));
    expect(copy.toObject()).toEqual(before);
  });

  test("does not call a namesake of the same shape with other outcomes", async () => {
    const gm = await join({ packs: [{ id: "world.set" }] });
    const folder = await gm.Folder.create({ name: "S", type: "RollTable" }, { pack: "world.set" });
    // Outcomes that come without ids get those of their places.
    const gemsOf = (text) => ({
      name: "Gems",
      formula: "1d1",
      zones: [{ name: "", ranges: [[1, 1]], outcomes: [{ text }] }],
    });
    const gems = await gm.does(() => gm.createTable(gemsOf("Opal"), { folder }));
    const mine = await caller(gm, { folder });
    await gm.does(() => gm.createTable(gemsOf("Tin")));
    const [copy] = await outOfCompendium(gm, [mine]);
    expect(await calledBy(gm, copy)).toEqual([gems.uuid]);
  });

  test("as a backup goes on calling the table that it names", async () => {
    const gm = await join();
    const gems = await gm.does(() => gm.RollTable.create(native("Gems", "Opal")));
    aDayLater(gm);
    const mine = await caller(gm);
    await gm.does(() => gm.RollTable.create(native("Gems", "Opal")));
    aDayLater(gm);
    await gm.does(() => mine.importFromJSON(mine.exportData()));
    expect(await calledBy(gm, mine)).toEqual([gems.uuid]);
  });

  test("keeps its play in a compendium when a macro writes its own design again", async () => {
    const gm = await join({ packs: [{ id: "world.set" }] });
    const [mine] = await packedPair(gm);
    gm.scriptDice([2]);
    await gm.does(() => gm.rollTable(mine));
    await gm.does(() => mine.update({ [`flags.${ID}.design`]: `${mine.flags[ID].design} ` }));
    expect(Object.values((await reached(gm, mine))[0].state.used ?? {})).toEqual([1]);
  });
});
