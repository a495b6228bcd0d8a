import { openFoundry, openWeb } from "./browser-test.js";

export const HOSTS = {
  "the web page": openWeb,
  Foundry: async (options) => {
    const page = await openFoundry(options);
    await openInFoundry(page);
    return page;
  },
};

export function openInFoundry(page, name) {
  return page.evaluate(async (name) => {
    await game.modules.get("zones-and-odds").api.openBuilder(name && game.tables.getName(name));
  }, name);
}

export const builder = (page) => page.locator(".zo-builder");
export const section = (page) => page.locator("[data-section=programmes]");
export const control = (page, label) => section(page).getByLabel(label, { exact: true });
export const press = (page, name) =>
  builder(page).getByRole("button", { name, exact: true }).click();
export const shows = (page, text) => section(page).getByText(text).first().waitFor();

export async function openSection(page, option) {
  if ((await section(page).getAttribute("open")) === null)
    await section(page).locator("summary").click();
  if (option)
    await section(page)
      .getByRole("button", { name: new RegExp(`^${option}`) })
      .first()
      .click();
}

export async function loadExample(page, name) {
  await builder(page).getByText("Examples", { exact: true }).click();
  await press(page, name);
  await openSection(page);
}

/** The percentage that the builder's list of chances gives an outcome. */
export function listed(page, text) {
  const row = page.locator(".zo-views .zo-results tr", {
    has: page.getByText(text, { exact: true }),
  });
  return row.locator(".zo-chance").textContent();
}
