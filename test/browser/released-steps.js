import { frozen } from "../released/frozen.js";
import { expect, notifications, openWeb, reload, scriptDice, skipPause } from "./browser-test.js";

export const ID = "zones-and-odds";

export const button = (within, name) => within.getByRole("button", { name, exact: true });
export const words = async (locator) => (await locator.innerText()).replace(/\s+/g, " ");
export const shows = (locator, text) => expect.poll(() => words(locator)).toMatch(text);
export const stored = (page, name, pack) =>
  page.world.documents("RollTable", pack).find((table) => table.name === name);

export async function press(within, name) {
  const target = button(within, name);
  await skipPause(target.page());
  // A card far up the log may wait for its buttons until it is seen.
  await within.scrollIntoViewIfNeeded?.();
  await target.press("Enter");
}

export async function roll(page, { table, faces, options }) {
  await scriptDice(page, faces);
  return page.evaluate(
    async ([table, options]) => {
      const { rollTable } = game.modules.get("zones-and-odds").api;
      const { total, results, hex } = await rollTable(game.tables.getName(table) ?? table, options);
      const told = results.map(({ text, chance }) => ({ text, chance: chance?.fraction }));
      return { total, results: told, hex };
    },
    [table, options],
  );
}

export async function expectRollsAsFrozen(page, format) {
  for (const each of frozen("rolls.json", format)) {
    expect(await roll(page, each), each.table).toEqual(each.gives);
  }
}

/** `table` is a name or a UUID. Resolves to the builder, or to the question that comes before it. */
export async function openBuilder(page, table) {
  await page.evaluate((table) => {
    void game.modules.get("zones-and-odds").api.openBuilder(game.tables.getName(table) ?? table);
  }, table);
  const opened = page.locator(".zo-builder, dialog[open]");
  await opened.first().waitFor();
  return opened;
}

export async function saveAndClose(page) {
  const builder = page.locator(".zo-builder");
  const { length } = await notifications(page);
  await press(builder, "Save");
  await page.waitForFunction((length) => standIn.notifications.length > length, length);
  expect((await notifications(page))[length].text).toMatch(/^Saved/);
  await button(page, "Close Window").press("Enter");
  await builder.waitFor({ state: "detached" });
}

export async function openWebWith(storage) {
  const page = await openWeb();
  await page.evaluate((storage) => void Object.assign(localStorage, storage), storage);
  await reload(page);
  return page;
}

/** Opens each stored table by its address, and saves it under a new name. */
export async function expectEachTableSavesOnThePage(page, storage) {
  for (const [key, text] of Object.entries(storage).filter(([key]) => key.includes(".table."))) {
    const { design } = JSON.parse(text);
    await page.goto(`/web/?table=${key.split(".").at(-1)}`);
    const builder = page.locator(".zo-builder");
    const name = builder.getByLabel("Table name", { exact: true });
    await expect.poll(() => name.inputValue()).toBe(design.name);
    await name.fill(`${design.name} II`);
    await button(builder, "Save").press("Enter");
    await expect
      .poll(async () => JSON.parse(await page.evaluate((key) => localStorage[key], key)).design)
      .toMatchObject({ ...design, name: `${design.name} II` });
  }
}
