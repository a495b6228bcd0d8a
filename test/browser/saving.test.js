import { TOMB, TOMB_CHANCES } from "../tables/tomb.js";
import {
  axeViolations,
  describe,
  dropDocument,
  expect,
  openFoundry,
  reload,
  scriptDice,
  skipPause,
  takeErrors,
  test,
  testBothVersions,
} from "./browser-test.js";
import {
  answer,
  builder,
  chances,
  close,
  createTable,
  editRow,
  field,
  NAME,
  named,
  names,
  open,
  pressSave,
  RARE,
  save,
  snapshot,
  tables,
  toldAfter,
  withTable,
} from "./saving-steps.js";

describe("saving and saving again", () => {
  testBothVersions("the tomb is typed, saved, drawn natively, reopened and edited", async () => {
    const page = await openFoundry({ theme: "light" });
    await page.locator("#tables").getByRole("button", { name: "Zone Table" }).press("Enter");
    await builder(page).getByLabel("Table name").and(page.locator(":focus")).fill(NAME);
    for (const line of TOMB.split("\n").slice(1)) {
      const [zone, outcomes] = line.split(": ");
      await field(page, zone).fill(outcomes);
    }
    await save(page);
    expect(await axeViolations(page, ".zones-and-odds")).toEqual([]);
    await close(page);
    expect(chances(page)).toEqual(TOMB_CHANCES);
    const [folder] = page.world.documents("Folder");
    expect([named(page).formula, named(page).folder]).toEqual(["2d6", null]);
    expect(named(page, RARE).folder).toBe(folder._id);

    const off = await openFoundry({ world: page.world, user: "assistant", module: false });
    const drawn = await off.evaluate(async (name) => {
      const counts = {};
      for (let way = 0; way < 108; way += 1) {
        const dice = [(way % 6) + 1, (Math.floor(way / 6) % 6) + 1];
        const rare = [3, 11].includes(dice[0] + dice[1]);
        standIn.scriptDice(rare ? [...dice, Math.floor(way / 36) + 1] : dice);
        const { results } = await game.tables.getName(name).draw({ displayChat: false });
        for (const { description } of results) counts[description] = (counts[description] ?? 0) + 1;
      }
      return counts;
    }, NAME);
    expect(drawn).toEqual({
      Lich: 3,
      Occultist: 3,
      Robbers: 4,
      Ghosts: 4,
      "Cult initiates": 4,
      Zombies: 9,
      Spiders: 9,
      Ghouls: 24,
      Skeletons: 48,
    });
    await off.close();

    await reload(page);
    await withTable(page, NAME, (table) => table.sheet.render({ force: true }));
    await page
      .locator(".roll-table-sheet")
      .getByRole("button", { name: "Toggle Controls" })
      .press("Enter");
    await page.getByRole("menuitem", { name: "Edit in Zones & Odds" }).press("Enter");
    expect(await field(page, "Rare").inputValue()).toBe("Robbers, Ghosts, Cult initiates");
    await field(page, "Rare").fill("Robbers, Ghosts");
    await save(page);
    expect(chances(page)).toMatchObject({ Robbers: "1/18", Ghosts: "1/18" });
    expect([names(page), page.world.documents("Folder")]).toEqual([[NAME], []]);
  });

  test("markup in an outcome shows as characters in the native rows", async () => {
    const page = await openFoundry();
    const hostile = "<img src=x onerror=alert(1)>";
    await createTable(page, TOMB.replace("Lich", hostile).replace("Ghosts", hostile));
    await withTable(page, NAME, (table, name) => table.update({ name }), hostile);
    await open(page, hostile);
    expect(await toldAfter(page, () => pressSave(page))).toBe(`Saved “${hostile}”.`);
    for (const name of names(page)) {
      await withTable(page, name, (table) => table.sheet.render({ force: true }));
    }
    expect(await page.locator(".roll-table-sheet td", { hasText: hostile }).count()).toBe(2);
    expect(await page.locator("img[src=x]").count()).toBe(0);
  });
});

describe("saving", () => {
  test("the window names its table and leaves the chat in view, and sub-tables follow a new name", async () => {
    const page = await openFoundry({ viewport: { width: 1366, height: 768 } });
    await createTable(page);
    await open(page);
    const frame = page.locator(".zones-and-odds");
    const { x, y, width, height } = await frame.boundingBox();
    expect(x + width).toBeLessThanOrEqual(1366 - 300);
    expect(y + height).toBeLessThanOrEqual(768);
    expect(await frame.locator(".window-title").innerText()).toBe(`Table Builder: ${NAME}`);
    await withTable(page, NAME, (table) => table.update({ name: "Crypt" }));
    await expect.poll(() => names(page)).toEqual(["Crypt", "Crypt – Rare"]);
    await page.getByText("Table Builder: Crypt").waitFor();
    expect(await builder(page).getByLabel("Table name").inputValue()).toBe("Crypt");
    await save(page);
    expect(await frame.locator(".window-title").innerText()).toBe("Table Builder: Crypt");
  });

  test("closing with unsaved work asks first, and a second opening finds the window", async () => {
    const page = await openFoundry();
    await createTable(page);
    await open(page);
    await field(page, "Common").fill("Mummies");
    await withTable(page, RARE, (table) =>
      game.modules.get("zones-and-odds").api.openBuilder(table),
    );
    expect(await builder(page).count()).toBe(1);
    await page
      .locator(".zones-and-odds")
      .getByRole("button", { name: "Close Window" })
      .press("Enter");
    await answer(page, "Keep editing");
    await page.locator("dialog").waitFor({ state: "detached" });
    expect(await field(page, "Common").inputValue()).toBe("Mummies");
    expect(await page.locator(".zones-and-odds :focus").count()).toBe(1);
  });

  test("dropped documents become outcomes, but not a table that leads back", async () => {
    const page = await openFoundry();
    const home = await createTable(page);
    const uuids = await page.evaluate(async () => {
      const results = [{ range: [1, 1], description: "Gold" }];
      return [
        await Actor.create({ name: "Bear, cave", type: "character" }),
        await Item.create({ name: "Lamp", type: "item" }),
        await JournalEntry.create({ name: "Rumour" }),
        await RollTable.create({ name: "Loot", formula: "1d1", results }),
      ].map(({ uuid }) => uuid);
    });
    await open(page);
    for (const [i, uuid] of uuids.entries()) {
      await dropDocument(field(page, "Common"), uuid);
      await expect
        .poll(() => field(page, "Common").inputValue())
        .toContain(["Bear", "Lamp", "Rumour", "Loot"][i]);
    }
    expect(await toldAfter(page, () => dropDocument(field(page, "Rare"), home))).toContain(
      "leads back",
    );
    const rare = `RollTable.${named(page, RARE)._id}`;
    expect(await toldAfter(page, () => dropDocument(field(page, "Common"), rare))).toContain(
      "is a sub-table",
    );
    await save(page);
    const { results } = named(page, `${NAME} – Common`);
    expect(results.slice(1).map(({ documentUuid }) => documentUuid)).toEqual(uuids);
    expect(chances(page)).toMatchObject({ "Bear, cave": "4/45", Gold: "4/45" });
    await withTable(page, NAME, (table) => table.delete());
    await expect.poll(() => names(page)).toEqual(["Loot"]);
  });
});

describe("what goes wrong", () => {
  test("edited rows, a failed write and a conflict are each told, and the form stays filled in", async () => {
    const page = await openFoundry();
    await createTable(page);
    await editRow(page, RARE, 2, { description: "<p>Wraiths</p>" });
    // Ghouls are on 5 too, so this adds an outcome, and the builder asks.
    await editRow(page, NAME, 9, { description: "Ghasts" });
    await open(page);
    await page.locator("dialog").getByText("edited outside the builder").waitFor();
    expect(await axeViolations(page, "dialog")).toEqual([]);
    await answer(page, "Keep the edits");
    expect(await field(page, "Rare").inputValue()).toBe("Robbers, Wraiths, Cult initiates");

    await field(page, "Common").fill("Mummies & <moths>");
    const before = snapshot(page);
    page.world.failWrite(3);
    expect(await toldAfter(page, () => pressSave(page))).toMatch(/as it was.*could not write/);
    expect([takeErrors(page).length, snapshot(page)]).toEqual([1, before]);

    await editRow(page, NAME, 2, { description: "Dragon" });
    await skipPause(page);
    await pressSave(page);
    await answer(page, "Keep both");
    await expect.poll(() => field(page, "Very Rare").inputValue()).toBe("Dragon, Occultist");
    await skipPause(page);
    await save(page);
    expect(chances(page)).toMatchObject({ Dragon: "1/36", "Mummies & <moths>": "4/9" });
  });

  test("a table with a gap opens in the audit", async () => {
    const page = await openFoundry();
    const results = [{ range: [1, 3], description: "Rope" }];
    await page.evaluate(
      async (results) => void (await RollTable.create({ name: "Holed", formula: "1d4", results })),
      results,
    );
    expect(await toldAfter(page, () => open(page, "Holed"))).toContain("a roll of 4");
    await page.locator(".zones-and-odds").getByText("Rope").first().waitFor();
    expect(await builder(page).count()).toBe(0);
  });

  test("a player has no button for a new table, and draws from one that is shared", async () => {
    const pack = "world.tables";
    const gm = await openFoundry({ packs: [{ id: pack, type: "RollTable", locked: false }] });
    await createTable(gm);
    await withTable(
      gm,
      NAME,
      (table, pack) => RollTable.create({ ...table.toObject(), name: "Packed" }, { pack }),
      pack,
    );
    await gm.evaluate((pack) => void standIn.openPack(pack), pack);
    await open(gm, "Packed");
    await close(gm);
    await open(gm);
    await builder(gm).getByRole("button", { name: "Let players see it" }).click();
    await expect.poll(() => tables(gm).map(({ ownership }) => ownership.default)).toEqual([2, 2]);
    await builder(gm).getByText("Players can").waitFor({ state: "detached" });

    const player = await openFoundry({ world: gm.world, user: "roller" });
    expect(await player.getByRole("button", { name: "Zone Table" }).count()).toBe(0);
    await scriptDice(player, [1, 2, 2]);
    await withTable(player, NAME, (table) => table.draw());
    await player.locator(".chat-message").getByText("Ghosts").first().waitFor();
  });
});
