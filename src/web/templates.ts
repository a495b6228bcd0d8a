import Handlebars from "handlebars";
import { english } from "../refusal.ts";

const sources = import.meta.glob<string>("../../templates/**/*.hbs", {
  query: "?raw",
  import: "default",
  eager: true,
});

const handlebars = Handlebars.create();

/** Handlebars passes its own options as the last argument. */
const operands = (values: unknown[]) => values.slice(0, -1);

// The helpers of Foundry's that our templates use.
handlebars.registerHelper({
  localize: (key: string) => english(key.replace("ZONES_AND_ODDS.", "")),
  checked: (value: unknown) => (value ? "checked" : ""),
  disabled: (value: unknown) => (value ? "disabled" : ""),
  concat: (...values: unknown[]) => operands(values).join(""),
  eq: (a: unknown, b: unknown) => a === b,
  ne: (a: unknown, b: unknown) => a !== b,
  gt: (a: number, b: number) => a > b,
  gte: (a: number, b: number) => a >= b,
  lt: (a: number, b: number) => a < b,
  not: (value: unknown) => !value,
  and: (...values: unknown[]) => operands(values).every(Boolean),
  or: (...values: unknown[]) => operands(values).some(Boolean),
});

const templates = new Map<string, Handlebars.TemplateDelegate>();
for (const [path, source] of Object.entries(sources)) {
  const name = path.slice("../../templates/".length, -".hbs".length);
  // As in Foundry, a partial is not indented, which would change the text of a text area.
  const template = handlebars.compile(source, { preventIndent: true });
  templates.set(name, template);
  if (name.startsWith("partials/")) {
    handlebars.registerPartial(name.replace("partials/", "zones-and-odds."), template);
  }
}

export function renderTemplate(name: string, context: object): string {
  const template = templates.get(name);
  if (!template) throw new Error(`There is no template ${name}.`);
  return template(context, { allowProtoPropertiesByDefault: true });
}
