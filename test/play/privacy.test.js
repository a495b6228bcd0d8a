import fc from "fast-check";
import { expect, test } from "vitest";
import { ownDice } from "../../src/dice/throw.ts";
import { Refusal } from "../../src/refusal.ts";
import { reachOf } from "../../src/tables/play/play-host.ts";
import { privateTables } from "../../src/tables/play/privacy.ts";
import { list, procedure } from "../procedures/designs.js";
import { asNative, codeOf, memoryHost } from "./memory-host.js";
import { seeded } from "./tables.js";

const lair = list("Lair", ["Dragon"], { secret: true });

test("a table that calls a private one is whispered, whichever way the roll goes", async () => {
  const host = memoryHost(list("Road", ["{30%: Lair}", "Dust"]), lair);
  const modes = [];
  for (const faces of [[1, 30, 1], [1, 31], [2]]) modes.push((await host.roll(faces)).mode);
  expect(modes).toEqual(["gm", "gm", "gm"]);
});

test("the tables that make a table private are named, a carried one by its own name", async () => {
  const road = list("Road", ["{Camp}", "Cave"]);
  road.zones[1].outcomes[0].table = list("Cavern", ["Bats"], { secret: true });
  const host = memoryHost(road, list("Camp", ["{Lair}"]), lair, list("Inn", ["Ale"]));
  const named = async (uuid) =>
    privateTables((await reachOf(host, { uuid })).tables).map(({ name }) => name);
  expect([await named("Road"), await named("Lair"), await named("Inn")]).toEqual([
    ["Cavern", "Lair"],
    ["Lair"],
    [],
  ]);
});

test("a reroll hides a card whose table has turned private, from its author too", async () => {
  const host = memoryHost(list("Road", ["{Camp}"]), list("Camp", ["Ashes", "Tent"]));
  const player = host.player({ Road: "observer" });
  const played = await player.roll([1, 1]);
  expect((await host.reroll(played, "0.0.0", [2], player)).mode).toBe("public");
  host.tables.set("Camp", asNative(list("Camp", ["Ashes", "Spy"], { secret: true })));
  expect((await host.reroll(played, "0.0.0", [1], player)).mode).toBe("blind");
  expect((await host.reroll(played, "0.0.0", [1])).mode).toBe("gm");
});

test("a refusal tells a player nothing of a table that is kept from them", async () => {
  const calls = [{ name: "Gone", id: "gone000000000000", uuid: "Deleted" }];
  const plot = list("Plot", ["Poison {Gone}", "Peace"], { calls, secret: true });
  const host = memoryHost(list("Walk", ["{Plot}", "Dust"]), plot);
  const told = (client) => client.roll([]).catch(({ message }) => message);
  expect(await told(host)).toMatch(/^“Poison \{Gone\}” in “Plot” calls/);
  expect(await told(host.player({ Walk: "observer", Plot: "observer" }))).toMatch(
    /^“…” in “Plot” calls/,
  );
  const blind = await told(host.player({ Walk: "observer" }));
  expect(blind).toMatch(/^“…” in “…” calls/);
  expect(blind).not.toMatch(/Gone|Plot|Poison/);
});

test("a refusal does not tell a player how much is left of a private table", async () => {
  const host = memoryHost(list("Clues", ["Glove [stock 3]"], { secret: true }));
  const open = memoryHost(list("Clues", ["Glove [stock 3]"]));
  const told = (client) => client.roll([1, 1, 1], { times: 9 }).catch(({ message }) => message);
  expect(await told(host)).toContain("after roll 3,");
  expect(await told(open.player({ Clues: "limited" }))).toContain("after roll 3,");
  expect(await told(host.player({ Clues: "observer" }))).toContain("after roll …,");
  expect(await told(host.player({ Clues: "limited" }))).toContain("after roll …,");
});

test("a player may roll, and may neither undo, reroll nor use the GM's controls", async () => {
  const host = memoryHost(list("Road", ["{Hut}"]), list("Hut", ["Witch [once]", "Cat [stock 9]"]));
  const player = host.player({ Road: "limited" });
  const played = await player.roll([1, 1]);
  const refused = [
    await codeOf(player.undo()),
    await codeOf(player.reroll(played, "0.0.0", [2])),
    await codeOf(player.control("restock", undefined, "Hut")),
    await codeOf(player.roll([2], { table: "Hut" })),
  ];
  expect(refused).toEqual([...Array(3).fill("onlyGmControls"), "mayNotRollTable"]);
  expect(host.now("Hut")).toEqual({ used: { "0-0": 1 } });
  await host.undo("Road");
  expect([host.now("Hut"), [...host.undone]]).toEqual([{}, [played.cause.roll]]);
});

// Random sets of tables, as plain descriptions. A table leads only to later ones.

const NAMES = ["A", "B", "C", "D"];
const ROUTES = ["call", "rareCall", "nightCall", "successor", "link", "always"];
const STOCK = 50;

const randomWorld = fc.tuple(
  ...NAMES.map((name, index) =>
    fc.record({
      name: fc.constant(name),
      isSet: fc.constantFrom(false, false, false, true),
      carriesPrivate: fc.constantFrom(...Array(7).fill(false), true),
      right: fc.constantFrom(undefined, "limited", "observer", "observer"),
      leadsTo: fc.subarray(NAMES.slice(index + 1)),
      routes: fc.array(fc.constantFrom(...ROUTES), { minLength: 3, maxLength: 3 }),
    }),
  ),
);

/** Its first outcome has a stock, and is known by the table's name and a 0. */
function designOf({ name, isSet, carriesPrivate, leadsTo, routes }) {
  const typed = (to, i) =>
    ({
      call: `way {${to}}`,
      rareCall: `way {1%: ${to}}`,
      nightCall: `way {${to}} [night]`,
      successor: `way [once, then: {${to}}]`,
    })[routes[i]] ?? "way";
  const rows = [`${name}0 [stock ${STOCK}]`, "cave", ...leadsTo.map(typed)];
  const always = leadsTo.flatMap((to, i) => (routes[i] === "always" ? `{${to}}` : [])).join(" ");
  const design = procedure(
    name,
    rows.map((row) => [1, row]),
    { secret: isSet, switches: [["day", "night"]], always: always || undefined },
  );
  const outcomeAt = (row) => design.zones[row].outcomes[0];
  if (carriesPrivate) outcomeAt(1).table = list("Cave", ["bats"], { secret: true });
  for (const [i, uuid] of leadsTo.entries()) {
    if (routes[i] === "link") outcomeAt(i + 2).link = { uuid, type: "RollTable" };
  }
  return design;
}

function privateIn(world, name) {
  const table = world.find((each) => each.name === name);
  const own = table.isSet || table.carriesPrivate ? [table] : [];
  return [...own, ...table.leadsTo.flatMap((next) => privateIn(world, next))];
}

const randomRolls = fc.array(
  fc.record({
    table: fc.constantFrom(...NAMES),
    isGm: fc.boolean(),
    mode: fc.constantFrom("public", "public", "gm", "blind", "self"),
  }),
  { minLength: 1, maxLength: 6 },
);
const randomSeed = fc.integer({ min: 1000, max: 1e9 });

function play(world, rolls, more) {
  const host = memoryHost(...world.map((table) => asNative(designOf(table), more)));
  const rights = world.flatMap(({ name, right }) => (right ? [[name, right]] : []));
  const player = host.player(Object.fromEntries(rights));
  const allowed = rolls
    .filter(({ table, isGm }) => isGm || world[NAMES.indexOf(table)].right)
    .map((roll) => ({ ...roll, client: roll.isGm ? host : player }));
  return { host, allowed };
}

test("who may read a roll follows from the tables, the roller and the mode, and never from the dice", async () => {
  const seen = new Set();
  const holds = async (world, rolls, seed) => {
    const dice = ownDice(seeded(seed));
    for (const { table, isGm, mode, client } of play(world, rolls).allowed) {
      const secrets = privateIn(world, table);
      const isKept = !isGm && secrets.some(({ right }) => right !== "observer");
      const whispered = secrets.length > 0 && mode === "public" ? "gm" : mode;
      const played = await client.roll(dice, { table, mode });
      expect(played.mode).toBe(isKept ? "blind" : whispered);
      seen.add(`${mode} to ${played.mode}`);

      const isRead = isGm ? false : played.mode !== "blind";
      // The ids of rolls are random, and may begin with any letter.
      const card = { ...played.card, hiddenRolls: Object.keys(played.card.hiddenRolls) };
      for (const { name, isSet, right } of world) {
        const isHidden = played.mode === "public" || (isRead && right !== "observer");
        if (isSet && isHidden) expect(JSON.stringify(card)).not.toContain(`"${name}`);
      }
    }
  };
  await fc.assert(fc.asyncProperty(randomWorld, randomRolls, randomSeed, holds), {
    seed: 6,
    numRuns: 150,
  });
  expect([...seen].filter((each) => each.startsWith("public")).sort()).toEqual([
    "public to blind",
    "public to gm",
    "public to public",
  ]);
});

const usedBy = (host) => NAMES.map((name) => host.now(name).used?.["0-0"] ?? 0);

test("rolls that meet all count, whoever makes them, and the GM can undo each", async () => {
  let counted = 0;
  const holds = async (world, rolls, seed) => {
    const { host, allowed } = play(world, rolls);
    const dice = ownDice(seeded(seed));
    const played = await Promise.all(
      allowed.map(({ client, table }) => client.roll(dice, { table })),
    );
    const texts = played.flatMap(({ rolls }) => rolls[0].draws).flatMap(({ keys }) => keys);
    const cameUp = NAMES.map((name) => texts.filter((text) => text === `${name}0`).length);
    expect(usedBy(host)).toEqual(cameUp);
    counted += cameUp.reduce((sum, count) => sum + count);

    // The newest roll can always be undone, from the table that was rolled.
    const moving = played.filter(({ moved }) => moved.length > 0);
    for (let round = 0; round < moving.length; round++) {
      for (const { card } of moving) await codeOf(host.undo(card.name));
    }
    expect([NAMES.map((name) => host.now(name)), host.undone.size]).toEqual([
      [{}, {}, {}, {}],
      moving.length,
    ]);
  };
  await fc.assert(fc.asyncProperty(randomWorld, randomRolls, randomSeed, holds), {
    seed: 7,
    numRuns: 60,
  });
  expect(counted).toBeGreaterThan(50);
});

test("with no GM nothing is written, and a roll that would have moved a table says so", async () => {
  const holds = async (world, rolls, seed) => {
    const { host, allowed } = play(world, rolls, { locked: new Refusal("noGmStaysPut") });
    const dice = ownDice(seeded(seed));
    for (const { client, table } of allowed) {
      const { card, rolls } = await client.roll(dice, { table });
      const usesUp = rolls[0].draws.some(({ used }) => used.length > 0);
      expect(card.notices.map(({ code }) => code)).toEqual(usesUp ? ["noGmStaysPut"] : []);
    }
    expect(host.plays.size).toBe(0);
  };
  await fc.assert(fc.asyncProperty(randomWorld, randomRolls, randomSeed, holds), {
    seed: 8,
    numRuns: 30,
  });
});
