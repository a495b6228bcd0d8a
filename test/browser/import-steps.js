import { openFoundry, openWeb } from "./harness.js";

const inFoundry = (version, theme) => async (options) => {
  const page = await openFoundry({ version, theme, ...options });
  await page.evaluate(() => game.modules.get("zones-and-odds").api.openBuilder());
  return page;
};

/** Each gives a page with the builder open. */
export const HOSTS = {
  "the v13 stand-in": inFoundry(13, "light"),
  "the v14 stand-in": inFoundry(14, "dark"),
  "the web page": (options) => openWeb(options),
};

export const button = (page, name) =>
  page.locator(".zo-builder").getByRole("button", { name, exact: true });

export async function openSection(page, title) {
  await page.locator(".zo-fold > summary", { hasText: title }).press("Enter");
}

/** "Name formula" for each table that the host keeps. */
export async function savedTables(page) {
  const designs = page.world
    ? page.world.documents("RollTable")
    : await page.evaluate(() =>
        Object.values(localStorage).flatMap((text) => JSON.parse(text).design ?? []),
      );
  return designs.map(({ name, formula }) => `${name} ${formula}`).sort();
}
