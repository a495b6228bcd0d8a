import { expect, test } from "vitest";
import { ownDice } from "../../src/dice/throw.ts";
import { Refusal } from "../../src/refusal.ts";
import { playRoll, trialHost } from "../../src/tables/play/play-roll.ts";
import { readState, UNPLAYED, writeState } from "../../src/tables/play/state.ts";
import { directionZones } from "../../src/tables/programmes/flower/flower.ts";
import { rowsOn } from "../programmes/designs.js";
import { asNative, codeOf, memoryHost, rollerWith } from "./memory-host.js";
import { fractions, native, plausible, seeded } from "./tables.js";

const watch = rowsOn(
  "2d6",
  [
    [2, 3, { text: "Encounter" }],
    [4, 10, { text: "Quiet", quiet: true }],
    [11, 12, { text: "Encounter" }],
  ],
  { tension: { start: 4, automatic: true } },
);
const voyage = rowsOn(
  "1d3",
  [
    [1, 1, { steps: -1 }],
    [2, 2, { steps: 0 }],
    [3, 3, { steps: 2 }],
  ],
  {
    journey: { distance: 3 },
  },
);

const first = async (rolling) => (await rolling).rolls[0];

test("tension rises after each quiet roll, stops at d12 and resets on an encounter", async () => {
  const host = memoryHost(watch);
  const quiet = [];
  for (let i = 0; i < 6; i++) quiet.push(fractions(await first(host.roll([3, 3]))).Quiet);
  expect(quiet).toEqual(["7/8", "5/6", "35/48", "3/5", "1/2", "1/2"]);
  expect((await first(host.roll([6, 12]))).advance.tension).toEqual({ from: 12, to: 4 });
});

test("tension that the GM moves is rolled at, and no roll writes it", async () => {
  const host = memoryHost({ ...watch, tension: { start: 6, automatic: false } });
  expect(await host.control("raise")).toEqual({ tension: 8 });
  const { rolls, moved } = await host.roll([1, 1]);
  expect([fractions(rolls[0]), moved]).toEqual([{ Encounter: "13/48" }, []]);
  expect(await host.control("calm")).toEqual({});
  await host.control("lower");
  const { writes } = host;
  expect([await host.control("lower"), host.writes]).toEqual([{ tension: 4 }, writes]);
});

test("a journey never goes behind the start, and ends at its destination", async () => {
  const host = memoryHost(voyage);
  const legs = [];
  for (const face of [1, 3, 1, 2, 3, 1])
    legs.push((await first(host.roll([face]))).advance.journey.to);
  expect(legs).toEqual([0, 2, 1, 1, 3, 3]);
  expect(host.now()).toEqual({ progress: 3, rolls: 5 });
});

test("undo takes back one roll at a time, even one that made no headway, and a reset", async () => {
  const host = memoryHost(voyage);
  for (const face of [3, 2]) await host.roll([face]);
  expect(await host.control("restart")).toEqual({});
  expect(await host.undo()).toEqual({ progress: 2, rolls: 2 });
  expect(await host.undo()).toEqual({ progress: 2, rolls: 1 });
  expect(await host.undo()).toEqual({});
  const { writes } = host;
  expect([await host.undo(), host.writes, host.undone.size]).toEqual([{}, writes, 2]);
});

test("an undo that a roll has overtaken is refused", async () => {
  const host = memoryHost(voyage);
  await host.roll([3]);
  const order = { kind: "undo", table: "Test", seen: host.stored().changes };
  await host.roll([2]);
  expect([await codeOf(host.send(order)), host.now().rolls]).toEqual(["tableMovedOn", 2]);
});

test("simulated journeys arrive as often as worked out by hand", async () => {
  // In two rolls only 3, 3 arrives. In three, so do 1 or 2 first, and 3, 1 or 2, 3: 1/9 + 4/27.
  const [dice, tries] = [ownDice(seeded(5)), 800];
  let arrived = 0;
  for (let i = 0; i < tries; i++) {
    const host = memoryHost(voyage);
    await host.roll(dice, { times: 3 });
    if (host.now().progress === 3) arrived++;
  }
  expect(plausible(arrived, tries, 7 / 27)).toBe(true);
});

test("a flower's marker moves, wraps and is blocked", async () => {
  const hexes = Array.from({ length: 19 }, (_, i) => ({
    text: "",
    blocked: i === 11 ? ["down"] : [],
  }));
  const host = memoryHost({
    name: "Sky",
    formula: "2d6",
    zones: directionZones(),
    flower: { hexes, start: 8 },
  });
  const moves = [];
  for (const face of [6, 6, 3]) moves.push((await first(host.roll([face, face]))).advance.flower);
  expect(moves.map(({ hex, how }) => `${hex} ${how}`)).toEqual([
    "7 moved",
    "11 wrapped",
    "11 blocked",
  ]);
});

test("rolls that meet lose no step, and each is made at the tension the last one left", async () => {
  const host = memoryHost(watch);
  const threes = ownDice(() => 2);
  const rolls = await Promise.all([1, 2, 3, 4].map(() => first(host.roll(threes))));
  expect(rolls.map(({ throws }) => throws[0].formula).sort()).toEqual([
    "1d6+1d10",
    "1d6+1d4",
    "1d6+1d8",
    "2d6",
  ]);
  expect(host.stored().past).toHaveLength(4);
});

test.each([
  ["noGmStaysPut", { locked: new Refusal("noGmStaysPut") }],
  ["lockedStaysPut", { locked: new Refusal("lockedStaysPut") }],
  ["editedStaysPut", { design: undefined, saved: voyage }],
])("with %s the roll stands and nothing is written", async (code, table) => {
  const host = memoryHost(asNative(voyage, table));
  const { card, rolls } = await host.roll([3]);
  expect([card.notices.map((reason) => reason.code), host.plays.size]).toEqual([[code], 0]);
  // A trial shows the move that it would have made. Edited rows make none.
  expect(card.draws[0].moves.journey?.to).toBe(table.locked && 2);
  expect(rolls[0].results).toHaveLength(1);
});

test("only tables without replacement get marks, linked ones too, and Undo takes them back", async () => {
  const rows = [
    [1, 1, "Ace", { drawn: true }],
    [2, 2, "King"],
  ];
  const host = memoryHost(
    native("A", "1d1", [[1, 1, "@Deck"]]),
    native("Deck", "1d2", rows, { replacement: false }),
  );
  await host.roll([1, 2]);
  expect([host.drawn(), host.drawn("RollTable.Deck")]).toEqual([[], [0, 1]]);
  await host.undo();
  expect(host.drawn("RollTable.Deck")).toEqual([0]);
});

test("a trial roll shows its move but keeps nothing, and marks nothing in a table that it draws from", async () => {
  const host = memoryHost(native("Deck", "1d1", [[1, 1, "Ace"]], { replacement: false }));
  const link = { uuid: "RollTable.Deck", type: "RollTable" };
  const design = rowsOn("1d1", [[1, 1, { link, steps: 1 }]], {
    id: "new",
    journey: { distance: 3 },
  });
  const { locked, rolls } = await playRoll(
    trialHost(host, [design]),
    "new",
    {},
    rollerWith([1, 1]),
  );
  expect([host.writes, locked.code]).toEqual([0, "unsavedStaysPut"]);
  expect(fractions(rolls[0])).toEqual({ Ace: "1/1" });
  expect(rolls[0].advance.journey).toMatchObject({ from: 0, to: 1 });
});

test("state stored in format 1 is read", () => {
  const text =
    '{"format":1,"now":{"tension":8,"hex":3},"past":[{"before":{},"roll":"a"}],"changes":1}';
  expect(readState(text).now).toEqual({ tension: 8, hex: 3 });
});

test("format 1 keeps only the marks that this table's own rolls made", () => {
  const marks = [{ table: "RollTable.deck", rows: ["r"] }];
  const past = ["RollTable.mine", "RollTable.original"].map((by) => ({ before: {}, marks, by }));
  const text = JSON.stringify({ format: 1, now: {}, past, changes: 2 });
  expect(readState(text, "mine").past).toEqual([{ before: {}, marks }, { before: {} }]);
});

test("state that another table wrote is no progress of this one", () => {
  const state = { now: { progress: 4 }, past: [], changes: 4 };
  expect(readState(writeState(state, "original"), "original")).toEqual(state);
  expect(readState(writeState(state, "original"), "copy")).toBe(UNPLAYED);
});

test("a roll and a reset stored in format 1 are undone", async () => {
  const host = memoryHost(voyage);
  const past = [{ before: {}, roll: "a" }, { before: { progress: 2 } }];
  host.plays.set("Test", JSON.stringify({ format: 1, now: {}, past, changes: 2 }));
  expect([await host.undo(), await host.undo(), [...host.undone]]).toEqual([
    { progress: 2 },
    {},
    ["a"],
  ]);
});

test.each([
  "",
  "{",
  "[]",
  7,
  '{"format":1}',
  '{"format":1,"now":{"hex":19},"past":[],"changes":0}',
])("damaged state %j is reported, and only a reset replaces it", async (text) => {
  const host = memoryHost(watch);
  host.plays.set("Test", text);
  expect((await host.roll([3, 3])).card.notices.map(({ code }) => code)).toEqual([
    "damagedPlayState",
  ]);
  expect([await codeOf(host.control("raise")), host.plays.get("Test")]).toEqual([
    "damagedPlayState",
    text,
  ]);
  expect(await host.control("restart")).toEqual({});
});

test("a newer format is out of reach of rolls and controls", async () => {
  const [host, text] = [memoryHost(voyage), '{"format":4,"elsewhere":true}'];
  host.plays.set("Test", text);
  expect((await host.roll([3])).card.notices[0].code).toBe("newerPlayState");
  await host.control("restart");
  expect(host.plays.get("Test")).toBe(text);
});
