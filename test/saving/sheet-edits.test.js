import { describe, expect, test } from "vitest";
import { outcomeChances } from "../../src/index.ts";
import { byText } from "../tables/tomb.js";
import { editRow, join, named, rowAt, update } from "./steps.js";

const FOREST = `Forest
Very Rare: Witch with {Gems} [once, then: Her hut]
Rare: Robbers [stock 2], Ghosts, Pedlar
Uncommon: Deer [stock 3]
Less Common: Owls [stock 4], Bats
Common: 2d4 wolves
Always also: {10%: Gems}`;

/** Deer have moods, and Owls and Bats come together. The witch has come up. */
async function playedForest() {
  const gm = await join();
  await gm.createTable("1d2 Gems\n1 Opal\n2 Jade");
  const table = await gm.createTable(FOREST, { procedure: true });
  const form = await gm.open(table);
  const design = structuredClone(form.builder.design);
  design.zones[2].outcomes[0].moods = ["shy", "bold"];
  design.zones[3].sharing = "together";
  form.builder.change(design);
  await form.save();
  await form.close();
  gm.scriptDice([1, 1]);
  await gm.does(() => gm.rollTable(table));
  return { gm, load: () => gm.worldPlay.load({ uuid: table.uuid }) };
}

const outcomes = ({ zones }) => zones.flatMap((zone) => zone.outcomes);
const rules = (design) =>
  outcomes(design).map(({ id, text, stock, then, moods }) => ({ id, text, stock, then, moods }));

describe("an edit in Foundry's sheet is taken in, with no save and no question", () => {
  const places = [
    ["one of an outcome's two rows", "Forest", 12, 0],
    ["a shared zone's row", "Forest – Rare", 1, 1],
    ["a mood's row", "Forest – Deer", 2, 4],
    ["a row of outcomes that come together", "Forest", 9, 5],
  ];

  test.each(places)("a picture and a description on %s", async (_, name, total, index) => {
    const { gm, load } = await playedForest();
    const before = await load();
    const { description } = rowAt(named(gm, name), total);
    await editRow(gm, name, total, {
      img: "new.webp",
      description: description.replace("<p>Always", "<p>In the rain.</p>$&"),
    });
    const { design, state } = await load();
    expect([rules(design), state]).toEqual([rules(before.design), before.state]);
    expect(outcomes(design)[index]).toMatchObject({ img: "new.webp", description: "In the rain." });

    gm.scriptDice([6, 6]);
    const { results } = await gm.does(() => gm.rollTable(gm.table("Forest")));
    expect(results[0].text).toBe("Her hut");
    const form = await gm.open("Forest");
    expect(form.view.status).toBe("Saved");
    await form.save();
    expect(rowAt(named(gm, name), total).img).toBe("new.webp");
    expect(rules((await load()).design)).toEqual(rules(before.design));
  });

  test("new words and a new name, whose stock goes on counting", async () => {
    const { gm, load } = await playedForest();
    const { id } = outcomes((await load()).design)[1];
    await editRow(gm, "Forest – Rare", 1, { description: "Thieves" });
    await update(gm, "Forest", { name: "Wood" });
    gm.scriptDice([1, 2, 1]);
    const { results } = await gm.does(() => gm.rollTable(gm.table("Wood")));
    const { state, design } = await load();
    expect([results[0].text, design.name, state.used[id]]).toEqual(["Thieves", "Wood", 1]);
    expect((await gm.open("Wood")).text("Rare")).toBe("Thieves [stock 2], Ghosts, Pedlar");
  });

  test("but two pictures on one outcome's rows are both kept", async () => {
    const { gm, load } = await playedForest();
    await editRow(gm, "Forest", 2, { img: "a.webp" });
    await editRow(gm, "Forest", 12, { img: "b.webp" });
    expect(outcomes((await load()).design).flatMap(({ img }) => img ?? [])).toEqual([
      "a.webp",
      "b.webp",
    ]);
  });
});

test("a table with a blank formula goes by its weights, rolled, called or opened", async () => {
  const gm = await join();
  const results = [
    { range: [9, 9], weight: 3, description: "Opal" },
    { range: [9, 9], weight: 1, description: "Jade" },
  ];
  const gems = await gm.RollTable.create({ name: "Gems", results });
  const mine = await gm.createTable("1d2 Mine\n1 {Gems}\n2 Mud", { procedure: true });
  const roll = async (table, ...faces) => {
    gm.scriptDice(faces);
    return (await gm.does(() => gm.rollTable(table))).results[0].text;
  };
  expect([await roll(gems, 3), await roll(gems, 4), await roll(mine, 1, 4)]).toEqual([
    "Opal",
    "Jade",
    "Jade",
  ]);
  const form = await gm.open("Gems");
  expect(byText(outcomeChances(form.builder.design))).toEqual({ Opal: "3/4", Jade: "1/4" });
  await form.save();
  expect(named(gm, "Gems")).toMatchObject({
    formula: "1d4",
    results: [{ range: [1, 3] }, { range: [4, 4] }],
  });
});

test.each([
  ["1000d2", "(999d2+1d2)", [1000, 1500, 2000]],
  ["1d20%3", "1d20 % 3", [0, 1, 2]],
])("%s is stored as Foundry needs it, and reopens as saved", async (formula, stored, totals) => {
  const gm = await join();
  const [low, middle, high] = totals;
  const zone = (text, range) => ({ name: "", ranges: [range], outcomes: [{ text }] });
  const zones = [zone("2000d4 ants", [low, middle]), zone("Bees", [middle + 1, high])];
  await gm.createTable({ name: "Odd", formula, zones, procedure: true });
  expect(named(gm, "Odd").formula).toBe(stored);
  expect(named(gm, "Odd").results[0].description).toBe("[[(999d4+999d4+2d4)]] ants");
  await editRow(gm, "Odd", middle + 1, { description: "Wasps" });
  const form = await gm.open("Odd");
  expect([form.view.status, form.builder.design.formula]).toEqual(["Saved", formula]);
  await form.save();
  expect(named(gm, "Odd").formula).toBe(stored);
});
