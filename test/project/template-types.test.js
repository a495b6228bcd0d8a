import ts from "typescript";
import { expect, test } from "vitest";
import { filesUnder, readText } from "../../tools/project.js";
import { checkTemplate } from "../../tools/template-types.js";

const SOURCE = `
  interface Array<Item> { length: number; [index: number]: Item }
  declare const isLate: boolean;
  type List = { title: string; rows: { text: string; mend?: { action: "join" | "split" } }[] };
  const misspelt = isLate ? { problem: "a" } : { problme: "b" };
  type Misspelt = typeof misspelt;
`;
const file = ts.createSourceFile("views.ts", SOURCE, ts.ScriptTarget.Latest);
const options = { strict: true, noLib: true, types: [] };
const host = { ...ts.createCompilerHost(options), getSourceFile: () => file };
const checker = ts.createProgram(["views.ts"], options, host).getTypeChecker();

function check(main, view = "List") {
  const declared = file.statements.find(({ name }) => name?.text === view);
  const templates = { main, row: "{{text}}{{label}}" };
  return checkTemplate(
    checker,
    "main",
    checker.getTypeAtLocation(declared),
    (name) => templates[name],
  );
}

test.each([
  ['{{title}}{{#each rows}}{{> row label="x"}}{{../title}}{{@index}}{{/each}}', []],
  ["{{titel}}", ["main.hbs:1: The view has no titel."]],
  ["{{#each rows}}\n{{title}}{{/each}}", ["main.hbs:2: The view has no title."]],
  ["{{#each rows}}{{else}}{{text}}{{/each}}", ["main.hbs:1: The view has no text."]],
  ["{{#each rows}}{{> row}}{{/each}}", ["row.hbs:1: The view has no label."]],
  ["{{#if (and title row)}}{{/if}}", ["main.hbs:1: The view has no row."]],
  ["{{#each title}}{{/each}}", ["main.hbs:1: title is no list."]],
  ["{{rows}}", ["main.hbs:1: rows is no text."]],
  ["{{upper title}}", ["main.hbs:1: upper is no helper."]],
  ['<b data-do="{{title}}">', ["main.hbs:1: A data-do needs a type that lists its names."]],
])("%j", (template, faults) => {
  expect(check(template).faults).toEqual(faults);
});

test("a field that one branch of a view misspells is found", () => {
  expect(check("{{problem}}", "Misspelt").faults).toEqual(["main.hbs: Nothing shows problme."]);
});

test("actions and fields are listed, also where the view names them", () => {
  const { names } = check(
    '<b data-do="save" data-field="name">{{#each rows}}<b data-do="{{mend.action}}">{{/each}}',
  );
  expect(names).toEqual({
    "data-do": new Set(["save", "join", "split"]),
    "data-field": new Set(["name"]),
  });
});

test("every template has a declared view, or is a partial of one that has", () => {
  const source = filesUnder("src").map(readText).join("\n");
  const names = filesUnder("templates").map((path) => path.replace(/^templates\/|\.hbs$/g, ""));
  const checked = new Set(names.filter((name) => source.includes(`    "${name}": `)));
  for (const name of checked) {
    for (const [, partial] of readText(`templates/${name}.hbs`).matchAll(/\{\{~?#?> *([\w/-]+)/g))
      checked.add(partial);
  }
  expect(names.filter((name) => !checked.has(name))).toEqual([]);
});
