import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import ts from "typescript-eslint";
import { importArrows } from "./tools/import-arrows.js";
import { importCircles } from "./tools/import-circles.js";
import { templateTypes } from "./tools/template-types.js";

const foundryGlobals = [
  ...["foundry", "game", "ui", "canvas", "CONFIG", "CONST", "Hooks", "Handlebars", "Roll"],
  ...["fromUuid", "fromUuidSync", "Actor", "ChatMessage", "Folder", "Item", "JournalEntry"],
  ...["JournalEntryPage", "Macro", "RollTable", "Scene", "TableResult", "TokenDocument", "User"],
];
const domGlobals = Object.keys(globals.browser).filter(
  (name) => name === "navigator" || name === "localStorage" || !(name in globals.nodeBuiltin),
);

const banned = (names, message) => names.map((name) => ({ name, message }));
const noFoundry = banned(foundryGlobals, "Only src/foundry touches Foundry.");
const noDom = banned(domGlobals, "This folder also runs in Node, without a DOM.");

export default defineConfig(
  { ignores: ["dist", "test/data"] },
  {
    files: ["**/*.js"],
    extends: [js.configs.recommended],
    languageOptions: { globals: globals.nodeBuiltin },
  },
  {
    // These hold functions that run in the page.
    files: ["{test,bench,tools}/**/*.js"],
    languageOptions: {
      globals: {
        ...globals.browser,
        ...Object.fromEntries([...foundryGlobals, "standIn"].map((name) => [name, "readonly"])),
      },
    },
    rules: { "no-redeclare": ["error", { builtinGlobals: false }] },
  },
  { files: ["vite.config.ts"], extends: [js.configs.recommended, ts.configs.strict] },
  {
    files: ["src/**/*.ts"],
    extends: [js.configs.recommended, ts.configs.strictTypeChecked],
    languageOptions: {
      parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname },
    },
    plugins: {
      local: {
        rules: {
          "import-arrows": importArrows,
          "import-circles": importCircles,
          "template-types": templateTypes,
        },
      },
    },
    rules: {
      "local/import-arrows": "error",
      "local/import-circles": "error",
      "local/template-types": "error",
      "no-restricted-globals": ["error", ...noFoundry],
      "no-restricted-syntax": [
        "error",
        {
          selector: `:matches(
            VariableDeclarator[id.type=ArrayPattern][init.type=ArrayExpression],
            AssignmentExpression[left.type=ArrayPattern][right.type=ArrayExpression]
          ):not(:has(ArrayExpression > SpreadElement))`.replace(/\s+/g, " "),
          message: "Give each variable a statement of its own.",
        },
      ],
      "@typescript-eslint/restrict-template-expressions": [
        "error",
        {
          allowNumber: true,
          allowAny: false,
          allowBoolean: false,
          allowNullish: false,
          allowRegExp: false,
        },
      ],
    },
  },
  {
    files: ["src/{dice,year-zero,systems,tables}/**/*.ts", "src/{index,refusal}.ts"],
    rules: { "no-restricted-globals": ["error", ...noFoundry, ...noDom] },
  },
  {
    files: ["src/foundry/**/*.ts", "src/main.ts"],
    rules: {
      "no-restricted-globals": "off",
      // Foundry's types spell a stored document as a mapped type, which this rule takes for a fake.
      "@typescript-eslint/no-unsafe-class-instance-assignment": "off",
    },
  },
);
