import { describe, expect, test } from "vitest";
import { TOMB, TOMB_CHANCES } from "../tables/tomb.js";
import {
  chances,
  COPY,
  duplicate,
  editRow,
  join,
  NAME,
  named,
  names,
  RARE,
  remove,
  rowAt,
  update,
  withModuleOff,
  withTomb,
} from "./steps.js";

const linkTo = ({ uuid }) => ({
  formula: "1d1",
  results: [{ range: [1, 1], type: "document", name: "On", documentUuid: uuid }],
});

describe("a sub-table whose outcomes change", () => {
  test("keeps its id, also where a journal links to it or all of its outcomes are new", async () => {
    const gm = await withTomb();
    const { id, uuid } = gm.table(RARE);
    await gm.JournalEntry.create({
      name: "Notes",
      pages: [{ name: "One", text: { content: `@UUID[${uuid}]` } }],
    });
    const form = await gm.open(NAME);
    form.type({ Rare: "Robbers, Ghosts, Moths, Bats" });
    await form.save();
    expect(named(gm, RARE)).toMatchObject({ _id: id, formula: "1d4" });

    const { design } = form.builder;
    const outcomes = ["A", "B", "C"].map((text) => ({ id: text, text }));
    form.builder.change({
      ...design,
      zones: design.zones.with(1, { ...design.zones[1], outcomes }),
    });
    await form.save();
    expect([names(gm), named(gm, RARE)._id, chances(gm).C]).toEqual([[NAME, RARE], id, "1/27"]);
    await form.close();
    expect((await gm.open(NAME)).view.status).toBe("Saved");
  });

  test.each([
    [NAME, COPY],
    [COPY, NAME],
  ])(
    "in %s leaves %s alone, if they were duplicated with the module off",
    async (first, second) => {
      const gm = await withTomb();
      await duplicate(await withModuleOff(gm), NAME);
      const form = await gm.open(first);
      form.type({ Rare: "Rats, Bats, Cats" });
      await form.save();
      expect([chances(gm, first).Cats, chances(gm, second)]).toEqual(["1/27", TOMB_CHANCES]);
      await (await gm.open(second)).save();
      expect(names(gm)).toEqual([NAME, COPY, `${COPY} – Rare`, RARE]);
      expect(chances(gm, second)).toEqual(TOMB_CHANCES);
    },
  );

  test.each([[null], ["world.tables"]])(
    "gets a new id if any table in %s draws from it",
    async (pack) => {
      const gm = await withTomb({
        packs: [{ id: "world.tables", type: "RollTable", locked: false }],
      });
      const before = named(gm, RARE);
      await gm.RollTable.create({ name: "Mine", ...linkTo(gm.table(RARE)) }, { pack });
      await gm.game.packs.get("world.tables").configure({ locked: true });
      const form = await gm.open(NAME);
      form.type({ Common: "Mummies" });
      await form.save();
      expect(rowAt(named(gm), 3).documentUuid).toBe(`RollTable.${before._id}`);
      form.type({ Rare: "Rats, Bats, Cats" });
      await form.save();
      expect([chances(gm).Cats, gm.game.tables.get(before._id).toObject()]).toEqual([
        "1/27",
        before,
      ]);
    },
  );

  test("gets a new id if a table draws from the one that leads to it", async () => {
    const gm = await withTomb();
    const form = await gm.open(NAME);
    const setMoods = (moods) => {
      const design = structuredClone(form.builder.design);
      design.zones[1].outcomes[0].moods = moods;
      form.builder.change(design);
      return form.save();
    };
    await setMoods(["bold", "shy"]);
    await gm.RollTable.create({ name: "Mine", ...linkTo(gm.table(RARE)) });
    await setMoods(["bold", "sly"]);
    expect([chances(gm)["Robbers: sly"], chances(gm, "Mine")["Robbers: shy"]]).toEqual([
      "1/54",
      "1/6",
    ]);
  });

  test("goes back to its older rows when an older export of its table is imported", async () => {
    const gm = await withTomb();
    const backup = gm.table(NAME).exportData();
    const form = await gm.open(NAME);
    form.type({ Rare: "Rats, Bats, Cats" });
    await form.save();
    await form.close();
    await gm.does(() => gm.table(NAME).importFromJSON(backup));
    expect([chances(gm), names(gm)]).toEqual([TOMB_CHANCES, [NAME, RARE]]);
  });
});

describe("sub-tables", () => {
  test("are copied at once for a duplicate, edits and all", async () => {
    const gm = await withTomb();
    await duplicate(gm, NAME);
    expect(names(gm)).toContain(`${COPY} – Rare`);
    await (await gm.open(COPY)).close();
    await editRow(gm, `${COPY} – Rare`, 1, { description: "Thieves" });
    expect([chances(gm), chances(gm, COPY).Thieves]).toEqual([TOMB_CHANCES, "1/27"]);

    await duplicate(gm, COPY);
    expect(names(gm)).toContain(`${COPY} (Copy) – Rare`);
    const form = await gm.open(`${COPY} (Copy)`);
    expect(form.text("Rare")).toBe("Thieves, Ghosts, Cult initiates");
  });

  test("go with their table, unless something still links to them or the user copied them", async () => {
    const gm = await withTomb();
    await duplicate(await withModuleOff(gm), NAME);
    await duplicate(gm, RARE);
    await remove(gm, NAME);
    await gm.createTable(TOMB.replace(NAME, "Later").replace("Robbers, ", ""));
    expect(chances(gm, COPY)).toEqual(TOMB_CHANCES);
    await remove(gm, COPY);
    expect(names(gm)).toEqual(["Later", `${RARE} (Copy)`]);

    await gm.createTable(TOMB);
    const content = `@UUID[${gm.table(RARE).uuid}]`;
    const notes = await gm.JournalEntry.create({
      name: "Notes",
      pages: [{ name: "One", text: { content } }],
    });
    await remove(gm, NAME);
    const form = await gm.open("Later");
    await form.save();
    expect(names(gm)).toContain(RARE);
    await notes.delete();
    await form.save();
    expect(names(gm)).not.toContain(RARE);
  });

  test("stay while an actor, an item or a scene links to them, from before the start or since", async () => {
    const first = await withTomb();
    const { id, uuid } = first.table(RARE);
    await first.Actor.create({ name: "Bear", system: { notes: `<p>@UUID[${uuid}]</p>` } });
    await first.Item.create({ name: "Wand" });
    await first.Scene.create({ name: "Cave", tokens: [{ name: "Bear" }] });
    const gm = await first.reload();
    const { actors, items, scenes } = gm.game;
    const form = await gm.open(NAME);
    form.type({ Rare: "Rats" });
    const isKept = async () => (await form.save(), names(gm).includes(RARE));
    expect(await isKept()).toBe(true);
    await items.getName("Wand").update({ system: { table: id } });
    await actors.getName("Bear").update({ system: { notes: "" } });
    expect(await isKept()).toBe(true);
    await scenes.getName("Cave").tokens.contents[0].update({ flags: { world: { uuid } } });
    await items.getName("Wand").delete();
    expect(await isKept()).toBe(true);
    await scenes.getName("Cave").delete();
    expect(await isKept()).toBe(false);
  });

  test("of many tables that are deleted together cost one search for links", async () => {
    const gm = await join();
    const ids = [];
    for (const name of ["A", "B", "C"])
      ids.push((await gm.createTable(TOMB.replace(NAME, name))).id);
    const actor = await gm.Actor.create({ name: "Bear" });
    let reads = 0;
    actor.toObject = () => ({ read: ++reads });
    await gm.does(() => gm.RollTable.deleteDocuments(ids));
    expect([names(gm), reads]).toEqual([[], 1]);
  });

  test("are missed at once when deleted, and rebuilt by a save", async () => {
    const gm = await withTomb();
    await remove(gm, RARE);
    expect(gm.user.told.at(-1)).toContain("needs the deleted sub-table");
    const form = await gm.open(NAME);
    expect(form.notices).toContain("Save to rebuild it");
    await form.save();
    expect(chances(gm)).toEqual(TOMB_CHANCES);
  });

  test("are shared along with their table, which the builder offers until a player can see it", async () => {
    const gm = await withTomb();
    await update(gm, NAME, { replacement: false });
    const form = await gm.open(NAME);
    const offers = () => form.view.actions.filter(({ notice }) => notice).map(({ label }) => label);
    expect(offers()).toEqual(["Let players see it"]);
    await gm.does(() => form.builder.actions.hostAction({ dataset: { index: 0 } }));
    expect([NAME, RARE].map((name) => named(gm, name).ownership.default)).toEqual([2, 2]);
    expect(offers()).toEqual([]);
  });
});
