import { expect, test } from "vitest";
import { textsOf } from "../../src/tables/design/calls.ts";
import { outcomesOf } from "../../src/tables/design/outcomes.ts";
import { formatTable } from "../../src/tables/write/format-table.ts";
import { ImportInput } from "../../src/ui/import/input.ts";
import { previewView } from "../../src/ui/import/preview.ts";
import { expectRead } from "./helpers.js";

const TWO = "1d2: 1=1,5 kg d’or | 2=2,5 kg d’argent";

test.each([
  ["Une épée, 1,5 kg d’or, un bouclier", "1d3: 1=Une épée | 2=1,5 kg d’or | 3=un bouclier"],
  ["1,5 kg d’or\n2,5 kg d’argent", TWO],
  ["- 1,5 kg d’or\n- 2,5 kg d’argent", TWO],
  ["1. 1,5 kg d’or\n2. 2,5 kg d’argent", TWO],
  ["1 1,5 kg d’or\n2 2,5 kg d’argent", TWO],
  ["1;1,5 kg d’or\n2;2,5 kg d’argent", TWO],
  ["d2,Butin\n1,1,5 kg d’or\n2,2,5 kg d’argent", TWO],
  ["d2,Butin\n1,5 kg d’or\n2,5 kg d’argent", "1d2: 1=5 kg d’or | 2=5 kg d’argent"],
  ["1. 1,5 Unzen Gold\n2. 2,5 Fuß Seil", "1d2: 1=1,5 Unzen Gold | 2=2,5 Fuß Seil"],
  ["1. 1,500 gp\n2. 2,500 sp", "1d2: 1=1,500 gp | 2=2,500 sp"],
  ["Or 1,5 kg\nFer 2,5 kg\nSel 7,25 kg", "1d3: 1=Or 1,5 kg | 2=Fer 2,5 kg | 3=Sel 7,25 kg"],
  ["1,Sword\n2,3 wolves\n3,50 gp", "1d3: 1=Sword | 2=3 wolves | 3=50 gp"],
])("a comma inside a number parts nothing, and one between cells does: %j", (text, rows) => {
  expectRead(text, rows);
});

async function imported(text) {
  const input = new ImportInput();
  await input.load(text);
  return input;
}
const textsIn = (input) => outcomesOf(input.design()).flatMap(textsOf);
const listed = (input) =>
  previewView(input).boxes.procedure.prose?.items.map(
    ({ before, dice, after, ticked }) => `${ticked ? "x" : "-"} ${before}<${dice}>${after}`,
  );

const PROSE = "1 2d4 wolves and 1d8 cubs\n2 Roll a d20 for luck\n3 Longsword, 1d8 slashing";

test("only dice that open an outcome are rolled, and each of the others can be ticked", async () => {
  const input = await imported(PROSE);
  expect(textsIn(input)).toEqual([
    "2d4 wolves and \\1d8 cubs",
    "Roll a \\d20 for luck",
    "Longsword, \\1d8 slashing",
  ]);
  const [cubs] = input.found.proseDice.keys();
  input.read({ proseDice: new Set([cubs]) });
  expect(textsIn(input)[0]).toBe("2d4 wolves and 1d8 cubs");
  expect(textsIn(input)[2]).toBe("Longsword, \\1d8 slashing");
  expect(listed(input)).toEqual([
    "x 2d4 wolves and <1d8> cubs",
    "- Roll a <d20> for luck",
    "- Longsword, <1d8> slashing",
  ]);
});

test.each(["text", "markdown", "csv", "json"])(
  "our own export as %s keeps the dice that were rolled, and those that were not",
  async (format) => {
    const input = await imported(PROSE);
    input.read({ proseDice: new Set([...input.found.proseDice.keys()].slice(0, 1)) });
    const back = await imported(formatTable(input.design(), format));
    expect(textsIn(back)).toEqual(textsIn(input));
  },
);

test("a generator rolls the dice in its brackets, and those in its prose are listed", async () => {
  const input = await imported("Table: Loot\nA rack of {1d8} swords, 1d8 slashing\n2d4 rats");
  expect(textsIn(input)).toEqual(["A rack of 1d8 swords, \\1d8 slashing", "2d4 rats"]);
  expect(listed(input)).toEqual(["- A rack of 1d8 swords, <1d8> slashing"]);
});
