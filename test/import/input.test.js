import { expect, test } from "vitest";
import { ImportInput } from "../../src/ui/import/input.ts";
import { previewView } from "../../src/ui/import/preview.ts";

function typed(text, input = new ImportInput()) {
  input.type(text);
  input.read();
  return input;
}

const HOARD = "Hoard\n1 {Gems}\n2 {Coins}\n\nGems\n1 Jet\n2 Opal\n\nCoins\n1 Gold\n2 Tin\n4 Lead";

test("called tables are saved first, and a mended one joins those that are saved", async () => {
  const saved = [];
  const save = async (design) => saved.push(design);
  const input = typed(HOARD);
  expect(await input.saveAll(save)).toBe(1);
  expect(saved.map(({ name }) => name)).toEqual(["Gems"]);

  typed(HOARD.replace("4 Lead", "3 {Gems}"), input);
  expect(await input.saveAll(save)).toBe(2);
  expect(saved[1]).toMatchObject({ name: "Coins", calls: [{ name: "Gems", id: saved[0].id }] });
  expect(saved[2].calls).toEqual([
    { name: "Gems", id: saved[0].id },
    { name: "Coins", id: saved[1].id },
  ]);
});

test.each([
  ["a gap", "1 Gold\n2 Tin\n4 Lead"],
  ["an empty zone", "Rare: Gold\nCommon: Tin"],
])("a table with %s holds back its callers at any remove, which say so", async (_, rows) => {
  const input = typed(
    `Cave\n1 Bats\n2 {Hoard}\n\nHoard\n1 Dust\n2 {coins}\n\nCoins\n${rows}\n\nSky\n1 Sun\n2 {Wind}`,
  );
  const names = [];
  await input.saveAll(async ({ name }) => names.push(name));
  expect(names).toEqual(["Sky"]);
  const problemsOf = (chosen) => previewView(Object.assign(input, { chosen })).problems;
  expect(problemsOf(0)).toEqual([expect.stringContaining("“Hoard”, which needs mending")]);
  expect(problemsOf(1)).toEqual([expect.stringContaining("“coins”, which needs mending")]);
  expect(problemsOf(3)).toEqual([]);
});

test("a save that fails half way is finished without copies", async () => {
  const saved = [];
  const input = typed(HOARD.replace("4 Lead", "3 Lead"));
  const failing = async (design) =>
    saved.length > 0 ? Promise.reject(new Error("full")) : saved.push(design);
  await expect(input.saveAll(failing)).rejects.toThrow("full");
  input.read();
  await input.saveAll(async (design) => saved.push(design));
  expect(saved.map(({ name }) => name)).toEqual(["Gems", "Coins", "Hoard"]);
  expect(saved[2].calls[0].id).toBe(saved[0].id);
});

test("joining one grid's columns leaves the other's parted, and stays with it", () => {
  const grid = (name) => `## ${name}\n|d2|Name|Effect|\n|-|-|-|\n|1|A|x|\n|2|B|y|\n`;
  const input = typed(grid("One") + grid("Two"));
  input.chosen = 3;
  input.joinColumns(true);
  expect(input.tables.map(({ name }) => name)).toEqual(["One: Name", "One: Effect", "Two"]);
  expect(input.design().zones[0].outcomes[0].text).toBe("A: x");
  input.joinColumns(false);
  expect(input.design().name).toBe("Two: Name");
});

test("tables whose calls lead into a circle are kept only once it is mended", async () => {
  const rows = { Road: "{Inn}", Inn: "{Cellar}", Cellar: "{Inn}", Sky: "{Sky} and hail" };
  const text = Object.entries(rows)
    .map(([name, row]) => `${name}\n1 Nothing\n2 ${row}`)
    .join("\n\n");
  const names = [];
  const save = async ({ name }) => names.push(name);
  const input = typed(text);
  await input.saveAll(save);
  expect(names).toEqual(["Sky"]);

  await typed(text.replace("2 {Inn}\n\nSky", "2 Rats\n\nSky"), input).saveAll(save);
  expect(names).toEqual(["Sky", "Cellar", "Inn", "Road"]);
});
