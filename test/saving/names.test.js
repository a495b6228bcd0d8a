import { expect, test } from "vitest";
import { parseTable } from "../../src/index.ts";

const rows = (first) => `\n1-3 ${first}\n4-6 Nothing\n`;
const caller = (heading) => `${heading}${rows("Ogre with {Loot}")}`;

/** The names of a page's tables, and for each caller the first outcome of the table that it calls. */
function read(...parts) {
  const { design, others } = parseTable(parts.join("\n"), { procedure: true });
  const all = [design, ...others];
  const called = all.flatMap(({ calls = [] }) =>
    calls.map(({ id }) => all.find((each) => each.id === id).zones[0].outcomes[0].text),
  );
  return { names: all.map(({ name }) => name), called };
}

test.each([
  [
    "beneath its caller",
    [
      caller("## Forest"),
      `### Loot${rows("Acorn")}`,
      caller("## Desert"),
      `### Loot${rows("Sand")}`,
    ],
    ["Forest", "Forest: Loot", "Desert", "Desert: Loot"],
  ],
  [
    "beside its caller, in either order",
    [
      ...["## Forest", caller("### Foes"), `### Loot${rows("Acorn")}`],
      ...["## Desert", `### Loot${rows("Sand")}`, caller("### Foes")],
    ],
    ["Forest: Foes", "Forest: Loot", "Desert: Loot", "Desert: Foes"],
  ],
  [
    "after its caller, with no levels",
    [caller("Forest"), `Loot${rows("Acorn")}`, caller("Desert"), `Loot${rows("Sand")}`],
    ["Forest", "Forest: Loot", "Desert", "Desert: Loot"],
  ],
  [
    "before its caller, with no levels",
    [`Loot${rows("Acorn")}`, caller("Forest"), `Loot${rows("Sand")}`, caller("Desert")],
    ["Forest: Loot", "Forest", "Desert: Loot", "Desert"],
  ],
])("each call takes the nearest Loot, which stands %s", (_, parts, names) => {
  expect(read(...parts)).toEqual({ names, called: ["Acorn", "Sand"] });
});

test("tables that nothing else tells apart are numbered", () => {
  expect(read(`Loot${rows("Acorn")}`, `LOOT${rows("Sand")}`).names).toEqual(["Loot", "LOOT (2)"]);
});
