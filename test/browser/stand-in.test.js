import {
  axeViolations,
  chat,
  closePages,
  describe,
  expect,
  notifications,
  openFoundry,
  openWeb,
  reload,
  scriptDice,
  tableMenu,
  takeErrors,
  test,
  testBothVersions,
} from "./browser-test.js";

// Other tests lean on the stand-in to catch mistakes, so these show that it does.

const loot = {
  _id: "loot000000000000",
  name: "Loot",
  formula: "1d2",
  results: [
    { range: [1, 1], description: "Rope<svg></svg>" },
    { range: [2, 2], description: "[[2d4]] coins" },
  ],
};

describe("the stand-in", () => {
  test("sets Foundry's traps for a writer", async () => {
    const page = await openFoundry({ module: false });
    const seen = await page.evaluate(async (loot) => {
      const renamed = await RollTable.create(loot);
      const table = await RollTable.create(loot, { keepId: true });
      await table.setFlag("world", "design", { a: 1 });
      await table.setFlag("world", "design", { b: 2 });
      Hooks.once("preUpdateRollTable", () => false);
      return {
        keptIds: [renamed.id === loot._id, table.id === loot._id],
        flag: table.getFlag("world", "design"),
        cancelled: await table.update({ name: "Other" }),
        text: table.results.contents[0].description,
      };
    }, loot);
    expect(seen).toEqual({
      keptIds: [false, true],
      flag: { a: 1, b: 2 },
      cancelled: undefined,
      text: "Rope",
    });

    page.world.failWrite(2);
    const create = () => page.evaluate(() => Folder.create({ name: "A", type: "RollTable" }));
    await create();
    await expect(create()).rejects.toThrow("could not write");
    await expect(page.evaluate(() => game.playlists)).rejects.toThrow(
      "does not model game.playlists",
    );
    expect(takeErrors(page)).toHaveLength(1);
  });

  testBothVersions(
    "shares one world between users, and keeps a blind roll from its roller",
    async () => {
      const gm = await openFoundry({ module: false });
      const roller = await openFoundry({
        world: gm.world,
        user: "roller",
        module: false,
        theme: "light",
      });
      await expect(roller.evaluate((loot) => RollTable.create(loot), loot)).rejects.toThrow(
        "permission",
      );
      await gm.evaluate((loot) => RollTable.create(loot), loot);
      await scriptDice(gm, [2, 3, 4]);
      await tableMenu(gm, "Loot", "Draw Result");
      await roller.getByText("7 coins").waitFor();

      await scriptDice(roller, [6, 1, 5, 3]);
      await chat(roller, "/br 4d6kh3 * 2 + (1 - 4)");
      await gm.locator(".dice-total", { hasText: "25" }).waitFor();
      await reload(roller);
      expect(await roller.locator(".dice-total").allTextContents()).toEqual(["2", "?"]);

      await gm.evaluate(() => void (CONFIG.queries.twice = (number) => number * 2));
      await roller.evaluate(() => void (CONFIG.queries.twice = () => 0));
      expect(await roller.evaluate(() => game.users.activeGM.query("twice", 4))).toBe(8);

      await chat(roller, "/nonsense");
      await expect.poll(() => notifications(roller)).toMatchObject([{ type: "error" }]);
      await gm.getByRole("button", { name: "Loot" }).click();
      await gm.getByRole("button", { name: "Draw Result" }).waitFor();
      expect([await axeViolations(gm), await axeViolations(roller)]).toEqual([[], []]);
    },
  );
});

test("the module runs once, and answers, when a query is added to its address", async () => {
  const page = await openFoundry();
  await chat(page, "/odds 3d6>=11");
  await page.locator(".chat-message", { hasText: "50.00%" }).waitFor();
  const scripts = await page.evaluate(() =>
    performance
      .getEntriesByType("resource")
      .flatMap(({ name }) => /\/dist\/module\/(main.*)/.exec(name)?.[1] ?? []),
  );
  expect(scripts).toEqual(["main.js?v=1"]);
  expect(page.world.documents("ChatMessage")).toHaveLength(1);
});

test("a page shares no storage with another, and inherits nothing from an earlier one", async () => {
  const found = (page) =>
    page.evaluate(() => ({
      stored: localStorage.getItem("left"),
      dark: matchMedia("(prefers-color-scheme: dark)").matches,
      width: innerWidth,
    }));
  const untouched = { stored: null, dark: false, width: 1440 };
  const first = await openWeb({ theme: "dark", viewport: { width: 400, height: 700 } });
  await first.evaluate(() => localStorage.setItem("left", "behind"));
  expect(await found(first)).toEqual({ stored: "behind", dark: true, width: 400 });
  expect(await found(await openWeb())).toEqual(untouched);

  await closePages();
  const later = [await openWeb(), await openWeb()];
  expect(later.map((page) => page.context())).toContain(first.context());
  for (const page of later) expect(await found(page)).toEqual(untouched);
});
