import type Handlebars from "handlebars";
import { withNames } from "./links.ts";
import { say } from "./words.ts";

const FOLDER = "../../templates/";
const sources = import.meta.glob<string>("../../templates/**/*.hbs", {
  query: "?raw",
  import: "default",
  eager: true,
});

/** Handlebars passes its own options as the last argument. */
const operands = (values: unknown[]) => values.slice(0, -1);

const HELPERS = {
  say: (key: string) => say(key),
  withNames,
  checked: (value: unknown) => (value ? "checked" : ""),
  disabled: (value: unknown) => (value ? "disabled" : ""),
  eq: (a: unknown, b: unknown) => a === b,
  ne: (a: unknown, b: unknown) => a !== b,
  not: (value: unknown) => !value,
  and: (...values: unknown[]) => operands(values).every(Boolean),
  or: (...values: unknown[]) => operands(values).some(Boolean),
};

/**
 * By template, the type of its view. The file that makes a view adds it here, and ESLint holds the
 * template and its partials to that type.
 */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
export interface Views {}

const templates = new Map<string, Handlebars.TemplateDelegate>();

/**
 * Our templates get an environment of their own. In Foundry's, any package may register a helper,
 * and a helper beats a property of the same name.
 */
export function compileTemplates(library: Pick<typeof Handlebars, "create">): void {
  const handlebars = library.create();
  handlebars.registerHelper(HELPERS);
  for (const [path, source] of Object.entries(sources)) {
    const name = path.slice(FOLDER.length, -".hbs".length);
    // Indenting a partial would change the text of a text area.
    const template = handlebars.compile(source, { preventIndent: true });
    templates.set(name, template);
    handlebars.registerPartial(name, template);
  }
}

/** Renders `templates/<name>.hbs`, which is also the partial `<name>`. */
export function render<Name extends keyof Views>(name: Name, view: Views[Name]): string {
  const template = templates.get(name);
  if (!template) throw new Error(`There is no template ${name}.`);
  return template(view, { allowProtoPropertiesByDefault: true });
}

/** The one root element of a template. */
export function renderElement<Name extends keyof Views>(
  name: Name,
  view: Views[Name],
): HTMLElement {
  const holder = document.createElement("template");
  holder.innerHTML = render(name, view);
  const element = holder.content.firstElementChild;
  if (!element) throw new Error(`The template ${name} rendered no element.`);
  return document.adoptNode(element as HTMLElement);
}
