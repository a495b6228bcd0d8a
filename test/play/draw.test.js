import fc from "fast-check";
import { expect, test } from "vitest";
import { htmlToText } from "../../src/tables/html.ts";
import { compile } from "../../src/tables/native/compile.ts";
import { designOf, list, procedure, randomPlan } from "../procedures/designs.js";
import { rowsOn } from "../programmes/designs.js";
import { programmeExamples } from "../../src/ui/programmes/examples.ts";
import { ID, join, users } from "../saving/clients.js";

// Foundry's own `roll`, `draw` and `drawMany`, on the stand-in's documents.

const GMS = [users.gm, users.assistant];
const PACK = "world.tables";
const loot = list("Loot", ["a ring [once]", "a rope"]);
const forest = procedure("Forest", [
  [1, "2d4 bandits with {Loot}"],
  [1, "The witch [once]"],
  [2, "Deer"],
]);
const march = rowsOn(
  "2d6",
  [
    [2, 2, { text: "Ambush" }],
    [3, 12, { text: "Onwards", steps: 1, quiet: true }],
  ],
  { name: "March", tension: { start: 4, automatic: true }, journey: { distance: 6 } },
);

async function seed(client, design, { pack, ...fields } = {}) {
  const [main, ...subTables] = compile(design);
  const options = { keepId: true, keepEmbeddedIds: true, ...(pack && { pack }) };
  const sources = [{ ...main, ...fields }, ...subTables];
  return (await client.does(() => client.RollTable.createDocuments(sources, options)))[0];
}

async function inForest(fields) {
  const gm = await join();
  await seed(gm, loot);
  return { gm, table: await seed(gm, forest, fields) };
}

/** A table made elsewhere. Each row is `[low, high, text or table]`. */
function native(client, formula, rows, fields) {
  const results = rows.map(([low, high, what]) => ({
    range: [low, high],
    ...(what.uuid ? { type: "document", documentUuid: what.uuid } : { description: what }),
  }));
  return client.RollTable.create({ name: "Native", formula, results, ...fields });
}

const messages = ({ world }) => world.documents("ChatMessage");
const lastCard = (client) => htmlToText(messages(client).at(-1).content).replaceAll("\n", " ");
const texts = ({ results }) => results.map(({ description }) => description);
const stateOf = (table) => JSON.parse(table.flags[ID].play ?? "{}").now ?? {};
const usedIn = (table) => Object.values(stateOf(table).used ?? {}).reduce((a, b) => a + b, 0);

function thrown(client, faces, act) {
  client.scriptDice(faces);
  return client.does(act);
}

test("a draw makes its calls, uses their stock, and posts our card alone", async () => {
  const { gm, table } = await inForest();
  const drawn = await thrown(gm, [1, 2, 3, 1], () => table.draw());
  expect([drawn.roll.total, texts(drawn)]).toEqual([1, ["5 bandits with a ring"]]);
  expect(drawn.results[0]).toBeInstanceOf(gm.TableResult);
  expect(drawn.results[0]).toMatchObject({ id: table.results.contents[0].id, range: [1, 1] });
  expect(messages(gm).map(({ flags }) => Object.keys(flags))).toEqual([[ID]]);
  expect(usedIn(gm.table("Loot"))).toBe(1);
});

test("roll() writes nothing, and its draw has the same calls and dice", async () => {
  const gm = await join();
  await seed(gm, loot);
  const table = await seed(gm, list("Camp", ["2d4 bandits and {Loot}", "Deer"]));
  const { writes } = gm.world;
  const rolled = await thrown(gm, [1, 2, 3, 1], () => table.roll());
  expect([texts(rolled), gm.world.writes]).toEqual([["5 bandits and a ring"], writes]);
  const drawn = await thrown(gm, [2], () => table.draw(rolled));
  expect([texts(drawn), drawn.roll === rolled.roll]).toEqual([texts(rolled), true]);
  expect([messages(gm).length, usedIn(gm.table("Loot"))]).toEqual([1, 1]);
});

test("what is used up between roll() and its draw does not come twice", async () => {
  const { gm, table } = await inForest();
  const rolled = await thrown(gm, [2], () => table.roll());
  await thrown(gm, [2], () => table.draw());
  expect(texts(await thrown(gm, [3], () => table.draw(rolled)))).toEqual(["Deer"]);
});

test("draws without a card move once for each result", async () => {
  const gm = await join();
  const table = await seed(gm, march);
  await thrown(gm, [3, 3], () => table.draw({ displayChat: false }));
  const many = await thrown(gm, [3, 6, 3, 8], () => table.drawMany(2, { displayChat: false }));
  expect(many.roll.terms[0].rolls.map(({ dice }) => dice.at(-1).faces)).toEqual([6, 8]);
  expect([many.roll.total, texts(many)]).toEqual([20, ["Onwards", "Onwards"]]);
  expect([messages(gm), stateOf(table).progress]).toEqual([[], 3]);
});

test("drawMany gives what is left, and then a draw warns as Foundry's does", async () => {
  const gm = await join();
  const table = await seed(gm, list("Deck", ["Ace [once]", "King [once]"]));
  expect(texts(await gm.does(() => table.drawMany(3))).sort()).toEqual(["Ace", "King"]);
  expect((await gm.does(() => table.draw())).results).toEqual([]);
  expect([messages(gm).length, gm.user.told.at(-1)]).toEqual([1, expect.stringMatching(/Restock/)]);
});

test("drawMany takes more than one card holds", async () => {
  const gm = await join();
  const table = await seed(gm, list("Coin", ["Heads", "Tails"]));
  const { results } = await gm.does(() => table.drawMany(130, { displayChat: false }));
  expect(results).toHaveLength(130);
});

test("a caller's Roll decides, and the chance is that of its dice", async () => {
  const { gm, table } = await inForest();
  const roll = await thrown(gm, [1], () => new gm.Roll("1d2 + 1").evaluate());
  const drawn = await thrown(gm, [], () => table.draw({ roll }));
  expect([drawn.roll === roll, texts(drawn), usedIn(table)]).toEqual([true, ["The witch"], 1]);
  expect(lastCard(gm)).toContain("50.00%");
  // One that is not evaluated can be used again and again.
  const fresh = new gm.Roll("1d2 + 2");
  const totals = [];
  for (const face of [1, 2]) {
    totals.push((await thrown(gm, [face], () => table.draw({ roll: fresh }))).roll.total);
  }
  expect(totals).toEqual([3, 4]);
  expect(texts(await thrown(gm, [], () => table.draw({ roll: new gm.Roll("4") })))).toEqual([
    "Deer",
  ]);
  expect(texts(await thrown(gm, [3], () => table.draw({ roll: true })))).toEqual(["Deer"]);
});

test("a caller's Roll stands in for the tension die too, and the table moves", async () => {
  const gm = await join();
  const table = await seed(gm, march);
  const drawn = await thrown(gm, [9], () => table.draw({ roll: new gm.Roll("1d12") }));
  expect([drawn.roll.total, stateOf(table).progress]).toEqual([9, 1]);
});

test("a row that the caller picks gives its outcome, once", async () => {
  const gm = await join();
  const table = await seed(gm, procedure("Inn", [[1, "Cook", "Bard [once]", "Spy"]]));
  const shared = gm.game.tables.find((each) => each !== table);
  const results = [shared.results.find(({ description }) => description.includes("Bard"))];
  expect(texts(await gm.does(() => table.draw({ results })))).toEqual(["Bard"]);
  await expect(table.draw({ results })).rejects.toMatchObject({ code: "rowOutOfPlay" });
  expect([usedIn(table), messages(gm).length]).toEqual([1, 1]);
  // The two that are left share a smaller die.
  const spy = shared.results.filter(({ description }) => description.includes("Spy"));
  expect(texts(await thrown(gm, [1], () => table.draw({ results: spy })))).toEqual(["Spy"]);

  const { gm: other, table: woods } = await inForest();
  const picked = await thrown(other, [4, 4, 2], () =>
    woods.draw({ results: woods.getResultsForRoll(1) }),
  );
  expect(texts(picked)).toEqual(["8 bandits with a rope"]);
});

test("results keep their links, their “Always also” and a flower's hex", async () => {
  const gm = await join();
  const link = { uuid: "Actor.goblin0000000000", type: "Actor" };
  const monsters = await seed(
    gm,
    rowsOn("1d1", [[1, 1, { text: "Goblin", link }]], { name: "Monsters" }),
  );
  const cave = await seed(gm, list("Cave", ["A sleeping {Monsters}"], { always: "1d1 bats" }));
  const [goblin] = (await gm.does(() => monsters.draw())).results;
  expect(goblin).toMatchObject({ type: "document", name: "Goblin", documentUuid: link.uuid });
  expect(texts(await gm.does(() => cave.draw()))).toEqual([
    `A sleeping @UUID[${link.uuid}]{Goblin}<p>1 bats</p>`,
  ]);
  const weather = programmeExamples().find(({ flower }) => flower);
  const flower = await seed(gm, weather);
  const [hex] = texts(await thrown(gm, [6, 6], () => flower.draw()));
  expect(htmlToText(hex)).toContain(weather.flower.hexes[stateOf(flower).hex].text);
});

test("a result has the “Always also” of the tables that it calls", async () => {
  const gm = await join();
  await seed(gm, list("Beasts", ["bear"], { always: "It is hungry" }));
  const cave = await seed(gm, list("Cave", ["A {Beasts}"], { always: "It is dark" }));
  const [text] = texts(await gm.does(() => cave.draw()));
  expect(text.match(/A bear|It is \w+/g)).toEqual(["A bear", "It is dark", "It is hungry"]);
});

test("the Roll of one table's roll() decides a draw from another", async () => {
  const { gm, table } = await inForest();
  const coin = await seed(gm, list("Coin", ["Heads", "Tails"]));
  const { roll } = await thrown(gm, [2], () => coin.roll());
  const drawn = await thrown(gm, [3], () => table.draw({ roll }));
  expect([drawn.roll === roll, texts(drawn)]).toEqual([true, ["The witch"]]);
});

test("an observer's draw without replacement uses the row up", async () => {
  const gm = await join();
  const fields = { replacement: false, ownership: { default: 2 } };
  const table = await seed(gm, list("Deck", ["Ace", "King"]), fields);
  const player = await join({ world: gm.world, user: "player" });
  const deck = player.table("Deck");
  await thrown(player, [2], async () => deck.draw(await deck.roll()));
  expect(table.results.map(({ drawn }) => drawn)).toEqual([false, true]);
});

test("a system's draw for a player who cannot see the table is a trial", async () => {
  const { gm, table } = await inForest();
  const player = await join({ world: gm.world, user: "player" });
  expect(texts(await thrown(player, [2], () => player.table("Forest").draw()))).toEqual([
    "The witch",
  ]);
  expect([usedIn(table), lastCard(gm)]).toEqual([0, expect.stringContaining("Limited access")]);
});

test.each([
  [13, { rollMode: "selfroll" }, { rollMode: "publicroll" }],
  [14, { messageMode: "self" }, { messageMode: "public" }],
])("v%i: a caller's mode holds, but shows no private table", async (version, self, open) => {
  const gm = await join({ version });
  const secret = await seed(gm, list("Villain", ["Duke"], { secret: true }));
  const table = await seed(gm, loot);
  await gm.does(() => table.draw(self));
  await gm.does(() => table.draw(open));
  await gm.does(() => secret.draw(open));
  expect(messages(gm).map(({ whisper }) => whisper)).toEqual([[users.gm], [], GMS]);
});

test("another table is whispered if it can reach a private one in an unopened compendium", async () => {
  const first = await join({ packs: [{ id: PACK, type: "RollTable" }] });
  const villain = await seed(first, list("Villain", ["Duke"], { secret: true }), { pack: PACK });
  await native(first, "1d2", [
    [1, 1, villain],
    [2, 2, "Rain"],
  ]);
  const gm = await first.reload();
  expect(texts(await thrown(gm, [2], () => gm.table("Native").draw()))).toEqual(["Rain"]);
  expect(messages(gm).map(({ whisper }) => whisper)).toEqual([GMS]);
});

test("another table draws as ever, from our rows, and its roll notes the chance from before", async () => {
  const { gm, table } = await inForest();
  const noted = ({ options }) => options[ID].map(({ fraction }) => fraction);
  const outer = await native(gm, "2d2", [
    [2, 2, "Rain"],
    [3, 3, table],
    [4, 4, "Rain"],
  ]);
  const linked = await thrown(gm, [1, 2, 2], () => outer.draw());
  expect(linked.results).toEqual([table.results.contents[1]]);
  expect([noted(linked.roll), usedIn(table)]).toEqual([["1/8"], 0]);
  expect(noted((await thrown(gm, [1, 1], () => outer.draw())).roll)).toEqual(["1/2"]);
  expect(messages(gm).map(({ flags }) => flags.core.RollTable)).toEqual([outer.id, outer.id]);

  const deck = await native(
    gm,
    "1d3",
    [
      [1, 1, "Ace"],
      [2, 2, "King"],
      [3, 3, "Jack"],
    ],
    { replacement: false },
  );
  const { roll } = await thrown(gm, [1, 1, 3], () => deck.drawMany(2));
  expect(roll.terms[0].rolls.flatMap(noted)).toEqual(["1/3", "1/2"]);
});

test("a write that fails rejects with a Refusal, and is told", async () => {
  const { gm, table } = await inForest();
  gm.world.failWrite();
  const failure = await thrown(gm, [2], () => table.draw().catch((error) => error));
  expect([failure.name, usedIn(table), gm.user.told.length]).toEqual(["Refusal", 0, 1]);
});

test("with the same dice, a draw and roll() before a draw give the card and state of rollTable", async () => {
  const ways = [
    (client, table) => client.rollTable(table),
    (_, table) => table.draw(),
    async (_, table) => table.draw(await table.roll()),
  ];
  // Every client's dice start from the same seed, so equal play keeps them in step.
  const clients = [await join(), await join(), await join()];
  await fc.assert(
    fc.asyncProperty(randomPlan, async (plan) => {
      const ends = [];
      for (const [i, client] of clients.entries()) {
        await client.does(() => client.RollTable.deleteDocuments([...client.game.tables.keys()]));
        const tables = [];
        for (const each of plan) tables.push(await seed(client, designOf(each)));
        const { length } = messages(client);
        for (let turn = 0; turn < 3; turn++) {
          await client.does(() =>
            ways[i](client, tables[0]).catch((error) => expect(error.name).toBe("Refusal")),
          );
        }
        ends.push([
          messages(client)
            .slice(length)
            .map(({ content }) => content),
          tables.map(usedIn),
        ]);
      }
      expect(ends.slice(1)).toEqual([ends[0], ends[0]]);
    }),
    { seed: 19, numRuns: 15, endOnFailure: true },
  );
});

test.each([
  ["extends ours", ({ CONFIG }) => CONFIG.RollTable.documentClass],
  ["takes the place of ours", ({ RollTable }) => RollTable],
])("a package whose class %s hears of a draw, which moves once", async (_, baseIn) => {
  const gm = await join();
  const heard = [];
  gm.CONFIG.RollTable.documentClass = class extends baseIn(gm) {
    async draw(options) {
      const drawn = await super.draw(options);
      heard.push(...texts(drawn));
      return drawn;
    }
  };
  gm.Hooks.callAll("i18nInit");
  const table = await seed(gm, march);
  await thrown(gm, [3, 3], () => table.draw());
  const other = await native(gm, "1d1", [[1, 1, "Rain"]]);
  await gm.does(() => other.draw());
  expect([heard, stateOf(table).progress, messages(gm).length]).toEqual([
    ["Onwards", "Rain"],
    1,
    2,
  ]);
});

test("a blind roll() gives the sheet no row to light up", async () => {
  const gm = await join();
  await seed(gm, list("Villain", ["Duke"], { secret: true }));
  await seed(gm, list("Inn", ["{Villain}", "Cook"]), { ownership: { default: 2 } });
  const player = await join({ world: gm.world, user: "player" });
  const inn = player.table("Inn");
  const rolled = await thrown(player, [2], () => inn.roll());
  expect(inn.results.has(rolled.results[0].id)).toBe(false);
  await player.does(() => inn.draw(rolled));
  expect([lastCard(gm), messages(gm)[0].blind]).toEqual([expect.stringContaining("Cook"), true]);
});

const OBSERVED = { ownership: { default: 2 } };

test.each([["Inn"], ["Native"]])(
  "a player's draw from %s, which is blind, returns nothing of what came up",
  async (name) => {
    const gm = await join();
    const villain = await seed(gm, list("Villain", ["Duke"], { secret: true }));
    await seed(gm, list("Inn", ["A {Villain}"]), OBSERVED);
    await native(gm, "1d1", [[1, 1, villain]], OBSERVED);
    const player = await join({ world: gm.world, user: "player" });
    const table = player.table(name);
    const rolled = await player.does(() => table.roll());
    const draws = [rolled];
    for (const way of [() => table.draw(rolled), () => table.draw(), () => table.drawMany(1)]) {
      draws.push(await player.does(way));
    }
    expect(draws.map((draw) => [draw.roll.total, ...texts(draw)])).toEqual(
      Array(4).fill([0, "???"]),
    );
    expect(messages(gm).map(({ blind, content }) => blind && content.includes("Duke"))).toEqual([
      true,
      true,
      true,
    ]);
  },
);

test("after a hidden roll a player's roll() tells nothing, and their draw shows no dice", async () => {
  const { gm, table: forest } = await inForest(OBSERVED);
  await thrown(gm, [2], () => forest.draw({ messageMode: "blind" }));
  const player = await join({ world: gm.world, user: "player" });
  const table = player.table("Forest");
  for (const roll of [undefined, new player.Roll("2"), new player.Roll("3")]) {
    const rolled = await player.does(() => table.roll({ roll }));
    expect([rolled.roll.formula, texts(rolled)]).toEqual(["0", ["???"]]);
  }
  const drawn = await thrown(player, [3], async () => table.draw(await table.roll()));
  expect([drawn.roll.formula, texts(drawn)]).toEqual(["0", ["Deer"]]);
  for (const total of [2, 3]) {
    const picked = await player.does(() => table.draw({ results: table.getResultsForRoll(total) }));
    expect([texts(picked), player.user.told.at(-1)]).toEqual([
      [],
      expect.stringMatching(/Ask the GM/),
    ]);
  }
});

test("a switch that a hidden roll turned holds, but players are not shown it until that is revealed", async () => {
  const gm = await join();
  const switches = [["calm", "coup"]];
  await seed(
    gm,
    procedure(
      "Fair",
      [
        [1, "Jugglers [calm]", "Guards [coup]"],
        [1, "Rain"],
      ],
      { switches },
    ),
    OBSERVED,
  );
  const player = await join({ world: gm.world, user: "player" });
  const type = async (mode, typed) => {
    await gm.game.settings.set("core", "messageMode", mode);
    await gm.does(() => gm.Hooks.call("chatMessage", undefined, typed));
  };
  const known = () => [gm, player].map(({ worldPlay }) => worldPlay.when()[0]);
  await type("public", "/zone Fair calm");
  await type("blind", "/zone Fair coup");
  expect(known()).toEqual(["coup", "calm"]);
  expect(texts(await player.does(() => player.table("Fair").roll()))).toEqual(["???"]);
  await thrown(player, [1], () => player.rollTable(player.table("Fair")));
  expect(lastCard(gm)).toBe("Guards Fair");

  await gm.does(() => gm.game.messages.contents[1].update({ whisper: [], blind: false }));
  expect(known()).toEqual(["coup", "coup"]);
  // A hidden roll that names the value which is on anyway hides nothing.
  await type("blind", "/zone Fair coup");
  await thrown(player, [1], () => player.rollTable(player.table("Fair")));
  expect(lastCard(gm)).toMatch(/50\.00%.*coup/);
});

test("the sheet's Reset restocks a table with replacement too", async () => {
  const { gm, table } = await inForest();
  await thrown(gm, [2], () => table.draw());
  expect(usedIn(table)).toBe(1);
  await gm.does(() => table.resetResults());
  expect(usedIn(table)).toBe(0);
});

test("a given total is kept when another roll gets there first", async () => {
  const gm = await join();
  await seed(gm, march, { ownership: { default: 1 } });
  const player = await join({ world: gm.world, user: "player" });
  const draws = await gm.does(() =>
    Promise.all(
      [gm, player].map(async (client) => {
        const roll = await new client.Roll("1d9 + 3").evaluate();
        return (await client.table("March").draw({ roll })).roll === roll;
      }),
    ),
  );
  expect([draws, stateOf(gm.table("March")).progress]).toEqual([[true, true], 2]);
});
