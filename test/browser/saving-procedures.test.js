import {
  axeViolations,
  expect,
  notifications,
  openFoundry,
  scriptDice,
  test,
} from "./browser-test.js";
import { answer, createTable, named, names, withTable } from "./saving-steps.js";

const ZONES = "Very Rare: Crown\nRare: Gems\nUncommon: Gold\nLess Common: Silver\nCommon: Copper";
const FOREST = `Forest
When: day, night
Very Rare: Old Maren [once]
Rare: Robbers
Uncommon: Bats [night]
Less Common: Deer [day], Owls [night]
Common: 2d4 wolves with {Hoard} [weight 3], Bandits
Always also: {Reaction}

Hoard
${ZONES}

Spare
${ZONES}`;
const REACTION = "1d2 Reaction\n1 Calm\n2 Angry";

async function withForest() {
  const page = await openFoundry();
  await createTable(page, REACTION);
  await createTable(page, FOREST);
  return page;
}

const roll = (page, name) =>
  withTable(page, name, (table) => game.modules.get("zones-and-odds").api.rollTable(table));
const lastCard = (page) => page.locator(".chat-message").last();

test("a procedure is created with what it calls, and draws with the module off", async () => {
  const page = await withForest();
  expect(names(page)).toEqual(["Forest", "Forest – Common", "Hoard", "Reaction"]);
  expect((await notifications(page)).at(-1).text).toContain("and the tables that it calls");

  const off = await openFoundry({ world: page.world, user: "assistant", module: false });
  // A 4 has nothing by day and is thrown again; then 7, the wolves' share, and their number.
  await scriptDice(off, [2, 2, 3, 4, 3, 1, 4]);
  await withTable(off, "Forest", (table) => table.draw());
  const result = lastCard(off).locator(".table-results");
  expect((await result.innerText()).replace(/\s+/g, " ").trim()).toBe(
    "5 wolves with Hoard Always also: Reaction",
  );
  const links = await result
    .locator("a.content-link")
    .evaluateAll((all) => all.map(({ dataset }) => dataset.uuid));
  expect(links).toEqual(["Hoard", "Reaction"].map((name) => `RollTable.${named(page, name)._id}`));
});

test("a renamed table is still called, and deleting it asks first", async () => {
  const page = await withForest();
  await withTable(page, "Reaction", (table) => table.update({ name: "Mood" }));
  await scriptDice(page, [1, 1, 2]);
  await roll(page, "Forest");
  await lastCard(page).getByText("Angry").first().waitFor();

  const remove = (name) => withTable(page, name, (table) => table.delete());
  await remove("Mood");
  await page.locator("dialog").getByText("“Mood” is called by Forest").waitFor();
  expect(await axeViolations(page, "dialog")).toEqual([]);
  await answer(page, "Keep it");
  await page.locator("dialog").waitFor({ state: "detached" });
  expect(names(page)).toContain("Mood");
  await remove("Mood");
  await answer(page, "Delete anyway");
  await expect.poll(() => names(page)).not.toContain("Mood");
  await expect(roll(page, "Forest")).rejects.toThrow(/Reaction.*deleted/);

  // A table that goes together with its callers needs no question.
  await page.evaluate(async () => {
    await RollTable.deleteDocuments(
      ["Hoard", "Forest"].map((name) => game.tables.getName(name).id),
    );
  });
  await expect.poll(() => names(page)).toEqual([]);
});
