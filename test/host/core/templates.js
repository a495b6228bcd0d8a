import { i18n } from "./i18n.js";
import { strict } from "./strict.js";

/** The part of core's helpers that the web page has too. (T: client/applications/handlebars) */
Handlebars.registerHelper({
  localize: (key, { hash }) =>
    Object.keys(hash).length ? i18n.format(key, hash) : i18n.localize(key),
  checked: (value) => (value ? "checked" : ""),
  disabled: (value) => (value ? "disabled" : ""),
  concat: (...values) => new Handlebars.SafeString(values.slice(0, -1).join("")),
  eq: (a, b) => a === b,
  ne: (a, b) => a !== b,
  gt: (a, b) => a > b,
  gte: (a, b) => a >= b,
  lt: (a, b) => a < b,
  not: (value) => !value,
  and: (...values) => values.slice(0, -1).every(Boolean),
  or: (...values) => values.slice(0, -1).some(Boolean),
});

/** A template is fetched once, and is then a partial under its id or path. */
async function getTemplate(path, id = path) {
  if (!(id in Handlebars.partials)) {
    const response = await fetch(path);
    if (!response.ok) throw new Error(`There is no template at ${path}.`);
    Handlebars.registerPartial(id, Handlebars.compile(await response.text()));
  }
  return Handlebars.partials[id];
}

export const handlebars = strict("foundry.applications.handlebars", {
  loadTemplates: (paths) =>
    Promise.all(
      Object.entries(paths).map(([id, path]) =>
        getTemplate(path, Array.isArray(paths) ? path : id),
      ),
    ),
  async renderTemplate(path, data = {}) {
    const template = await getTemplate(path);
    return template(data, {
      allowProtoMethodsByDefault: true,
      allowProtoPropertiesByDefault: true,
    });
  },
});
