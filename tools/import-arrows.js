import path from "node:path";

const source = path.resolve(import.meta.dirname, "../src");
const pure = ["dice", "year-zero", "systems", "tables"];

/** What each entry of `src` may import, besides itself and `refusal.ts`. */
const arrows = {
  "refusal.ts": ["lang"],
  dice: [],
  "year-zero": ["dice"],
  systems: ["year-zero", "dice"],
  tables: ["dice"],
  ui: [...pure, "templates"],
  foundry: [...pure, "ui", "index.ts"],
  web: ["dice", "year-zero", "tables", "ui", "lang", "module.json", "styles"],
  "index.ts": [...pure, "ui"],
  "main.ts": [...pure, "foundry", "index.ts"],
};

/** The folders of `src/tables`, from the bottom. Each may import only from those before it. */
const floors = "design draw fit programmes native save play write link read audit".split(" ");
/** A design holds each programme's settings, and a draw moves its state. */
const registry = path.join(source, "tables/programmes/index.ts");

function floorOf(file) {
  const [area, folder] = path.relative(source, file).split(path.sep);
  return area === "tables" && floors.includes(folder) ? folder : undefined;
}

function climbs(file, imported) {
  const from = floorOf(file);
  return from && imported !== registry && floors.indexOf(floorOf(imported)) > floors.indexOf(from);
}

/** The entry of `src` that holds a file, or else its top-level folder. */
function areaOf(file) {
  const steps = path.relative(source, file).split(path.sep);
  return steps[0] === ".." ? steps[1] : steps[0];
}

/** An ESLint rule. It resolves each path, since `tables` is also a folder of `foundry`. */
export const importArrows = {
  meta: { type: "problem", messages: { barred: "src/{{from}} may not import from {{to}}." } },
  create(context) {
    const from = areaOf(context.filename);
    const allowed = [from, "refusal.ts", ...(arrows[from] ?? [])];
    function check({ source: node }) {
      if (typeof node?.value !== "string" || !node.value.startsWith(".")) return;
      const imported = path.resolve(path.dirname(context.filename), node.value);
      const report = (data) => context.report({ node, messageId: "barred", data });
      if (!allowed.includes(areaOf(imported))) report({ from, to: areaOf(imported) });
      if (climbs(context.filename, imported)) {
        report({ from: `tables/${floorOf(context.filename)}`, to: floorOf(imported) });
      }
    }
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportAllDeclaration: check,
      ExportNamedDeclaration: check,
    };
  },
};
