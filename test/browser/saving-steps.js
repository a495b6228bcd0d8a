import { NAME } from "../saving/stored.js";
import { TOMB } from "../tables/tomb.js";
import { expect, notifications, tableMenu } from "./browser-test.js";

export * from "../saving/stored.js";

export const ID = "zones-and-odds";

export const builder = (page) => page.locator(".zo-builder");
export const field = (page, zone) =>
  builder(page).getByLabel(zone, { exact: true }).and(page.locator("textarea"));

export function createTable(page, text = TOMB) {
  return page.evaluate(
    async (text) => (await game.modules.get("zones-and-odds").api.createTable(text)).uuid,
    text,
  );
}

/** Runs `work(table, data)` in the page. */
export function withTable(page, name, work, data) {
  const args = `game.tables.getName(${JSON.stringify(name)}), ${JSON.stringify(data)}`;
  return page.evaluate(`(async () => { await (${work})(${args}); })()`);
}

/** As Foundry's own sheet would. */
export function editRow(page, name, total, changes) {
  const edit = (table, { total, changes }) =>
    table.results.find(({ range }) => range[0] === total).update(changes);
  return withTable(page, name, edit, { total, changes });
}

export async function open(page, name = NAME) {
  await tableMenu(page, name, "Edit in Zones & Odds");
}

export async function close(page) {
  await page
    .locator(".zones-and-odds")
    .getByRole("button", { name: "Close Window" })
    .press("Enter");
  await builder(page).waitFor({ state: "detached" });
}

export function pressSave(page) {
  return builder(page).getByRole("button", { name: "Save", exact: true }).press("Enter");
}

export function answer(page, label) {
  return page.locator("dialog").getByRole("button", { name: label, exact: true }).press("Enter");
}

/** Does something, and resolves to the text of the notification that follows. */
export async function toldAfter(page, act) {
  const { length } = await notifications(page);
  await act();
  await page.waitForFunction((length) => standIn.notifications.length > length, length);
  return (await notifications(page))[length].text;
}

export async function save(page, choice) {
  const told = await toldAfter(page, async () => {
    await pressSave(page);
    if (choice) await answer(page, choice);
  });
  expect(told).toMatch(/^Saved/);
}
