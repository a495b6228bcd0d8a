import { list } from "../procedures/designs.js";
import { frozen, RELEASES } from "../released/frozen.js";
import {
  axeViolations,
  expect,
  openFoundry,
  scriptDice,
  test,
  testBothVersions,
} from "./browser-test.js";
import { button, eventually, nextCard, press, seed, words } from "./play-steps.js";

const added = (page) => page.locator(".zo-card-native");

/** A table made elsewhere on 1d4, whose last row may link to another. */
function native(page, { link, ...fields } = {}) {
  const last = link ? { type: "document", documentUuid: link } : { description: "Snow" };
  const results = [
    { range: [1, 3], description: "Rain" },
    { range: [4, 4], ...last },
  ];
  const data = { name: "Weather", formula: "1d4", results, ...fields };
  return page.evaluate(async (data) => void (await RollTable.create(data)), data);
}

async function draw(page, faces, number) {
  await scriptDice(page, faces);
  await page.evaluate(async (number) => {
    const table = game.tables.getName("Weather");
    await (number ? table.drawMany(number) : table.draw());
  }, number);
}

const set = (page, key, value) =>
  page.evaluate(([key, value]) => game.settings.set("zones-and-odds", key, value), [key, value]);

testBothVersions("the sheet's button posts the very result that it rolled", async () => {
  const page = await openFoundry();
  await seed(page, list("Loot", ["a ring", "a rope"]));
  await seed(page, list("Camp", ["2d4 bandits, [[1d20]] dogs and {Loot}", "Deer"]));
  await page.evaluate(async () => void (await game.tables.getName("Camp").sheet.render(true)));
  await scriptDice(page, [1, 2, 3, 2, 17]);
  const card = await nextCard(page, () => button(page, "Draw Result").press("Enter"));
  expect(await words(card)).toMatch(/5 bandits, ?17 dogs and a rope/);

  await scriptDice(page, [1, 1, 1, 1, 9]);
  const text = await page.evaluate(
    async () => (await game.tables.getName("Camp").draw()).results[0].description,
  );
  expect(text).toBe("2 bandits, 9 dogs and a ring");
});

test("a result has an inline roll as it fell on the card, though nothing else is filled in", async () => {
  const page = await openFoundry();
  await seed(page, list("Cave", ["[[1d4]] goblins", "Bats"]));
  await scriptDice(page, [1, 3]);
  const text = await page.evaluate(
    async () => (await game.tables.getName("Cave").draw()).results[0].description,
  );
  expect(text).toBe("3 goblins");
});

test("another table's card gains its chance, under the readout's settings", async () => {
  const gm = await openFoundry();
  await native(gm);
  const player = await openFoundry({ world: gm.world, user: "player" });
  await draw(gm, [2]);
  await draw(gm, [4, 1], 2);
  await eventually(async () => Promise.all((await added(player).all()).map(words))).toEqual([
    "Chance of this result: 75.00%",
    "Chance of each result, in order: 25.00% · 75.00%",
  ]);
  expect(await axeViolations(gm)).toEqual([]);

  await set(gm, "readoutAudience", "gm");
  await set(gm, "readoutWording", "words");
  await draw(gm, [2]);
  await eventually(() => added(gm).count()).toBe(3);
  expect(await words(added(gm).last())).toMatch(/^Chance of this result: \D+$/);
  await eventually(() => player.locator(".chat-message").count()).toBe(3);
  expect(await added(player).count()).toBe(2);
});

test("a card that may lead to a private table shows a player nothing until it is revealed", async () => {
  const gm = await openFoundry();
  await native(gm, { link: await seed(gm, list("Villain", ["Duke", "Spy"], { secret: true })) });
  const player = await openFoundry({ world: gm.world, user: "player" });
  await draw(gm, [4, 1]);
  await player.locator(".chat-message").waitFor();
  expect(await words(player.locator(".chat-message"))).not.toMatch(/Duke|%/);
  await press(added(gm), "Reveal");
  expect(await words(added(player))).toBe("Chance of this result: 12.50%");
});

test("a card tells a player no chance that hidden draws from a linked table have changed", async () => {
  const gm = await openFoundry();
  const link = await gm.evaluate(async () => {
    const results = ["Ace", "King", "Jack"].map((description, i) => ({
      range: [i + 1, i + 1],
      description,
    }));
    const data = { name: "Deck", formula: "1d3", results, replacement: false };
    const deck = await RollTable.create(data);
    const self = game.release.generation < 14 ? { rollMode: "selfroll" } : { messageMode: "self" };
    await deck.draw({ results: [deck.results.contents[0]], ...self });
    return deck.uuid;
  });
  await native(gm, { link });
  const player = await openFoundry({ world: gm.world, user: "player" });
  await draw(gm, [4, 2]);
  await eventually(() => words(added(gm).last())).toBe("Chance of this result: 12.50%");
  await eventually(() => words(player.locator(".chat-message").last())).toContain("King");
  expect(await added(player).count()).toBe(0);
});

test("after a hidden roll the GM is told what the players miss, until it is revealed", async () => {
  const gm = await openFoundry();
  await seed(gm, list("Weather", ["Comet [once]", "Rain", "Snow"]));
  const player = await openFoundry({ world: gm.world, user: "player" });
  await scriptDice(gm, [1]);
  await gm.evaluate(
    async () => void (await game.tables.getName("Weather").draw({ rollMode: "gmroll" })),
  );
  await draw(gm, [2]);
  const card = (page) => page.locator(".zo-card").last();
  await eventually(() => words(card(gm))).toMatch(/50\.00%.*Players see no dice or chances here/);
  await eventually(() => words(card(player))).toMatch(/^Rain Weather/);
  expect(await words(card(player))).not.toMatch(/%|hidden/);
  await press(gm.locator(".zo-card").first(), "Reveal");
  await eventually(() => words(card(gm))).not.toContain("Players see");
  await eventually(() => words(card(player))).toContain("50.00%");
});

test.for(RELEASES)("a card of Foundry's own draw from %s keeps its zone", async ([, format]) => {
  const page = await openFoundry(frozen("world.json", format));
  expect(await words(added(page))).toBe("Zone Less Common 22.22%");
});
