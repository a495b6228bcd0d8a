import { expand, merge } from "./merge.js";
import { strict } from "./strict.js";
import { getProperty } from "./utils.js";

const translations = {};

/** Every file that a manifest lists for the language is merged in. */
export async function loadLanguage(urls) {
  const files = await Promise.all(urls.map(async (url) => (await fetch(url)).json()));
  for (const file of files) merge(translations, expand(file), false);
}

/** (T: client/helpers/localization) */
export const i18n = strict("game.i18n", {
  lang: "en",
  has: (key) => typeof getProperty(translations, key) === "string",
  localize: (key) => (i18n.has(key) ? getProperty(translations, key) : key),
  format: (key, data = {}) => i18n.localize(key).replace(/\{([^}]+)\}/g, (_, name) => data[name]),
});
