import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ownDice } from "../../src/dice/throw.ts";
import { Refusal } from "../../src/refusal.ts";
import { textOf } from "../../src/tables/draw/draw.ts";
import { playRoll } from "../../src/tables/play/play-roll.ts";
import { setSwitch } from "../../src/tables/play/switches.ts";
import { list, procedure } from "../procedures/designs.js";
import { asNative, codeOf, memoryHost, rollerWith } from "./memory-host.js";
import { fractions, native, seeded } from "./tables.js";

const said = async (rolling) => (await rolling).rolls.map(textOf).join(" | ");

const people = list("People", ["Maren [once, then: Her hut]", "Goblins [stock 2]", "Boar"]);
const voyage = list("Voyage", ["Onwards"], { journey: { distance: 9 } });
voyage.zones[0].outcomes[0].steps = 1;
const deck = () =>
  native(
    "Deck",
    "1d2",
    [
      [1, 1, "Ace"],
      [2, 2, "King"],
    ],
    { replacement: false },
  );
const turn = list("Turn", ["{People}. {Voyage}. {Deck}"]);
const travel = (more) =>
  memoryHost(turn, people, asNative(voyage, more), { ...deck(), uuid: "Deck" });
const standing = (host) => [host.now("People"), host.now("Voyage"), host.drawn("Deck")];
const START = [{}, {}, []];
const MOVED = [{ used: { "0-0": 1 } }, { progress: 1, rolls: 1 }, [1]];
const FACES = [1, 1, 1, 2];

describe("a roll that calls other tables", () => {
  test("moves each of them, and is undone whole from any of them", async () => {
    const host = travel();
    for (const from of ["Turn", "Voyage", "Deck"]) {
      expect([await said(host.roll(FACES)), standing(host)]).toEqual([
        "Maren. Onwards. King",
        MOVED,
      ]);
      await host.undo(from);
      expect([standing(host), host.stored().past]).toEqual([START, []]);
    }
  });

  test("moves none if one of them cannot be changed", async () => {
    const host = travel({ locked: new Refusal("lockedStaysPut") });
    const { notices, isTrial } = (await host.roll(FACES)).card;
    expect([notices[0].code, isTrial, standing(host)]).toEqual(["lockedStaysPut", true, START]);
  });

  test("is not undone while a later roll stands on it", async () => {
    const host = travel();
    await host.roll(FACES);
    await host.roll([1], { table: "Voyage" });
    expect([await codeOf(host.undo()), host.now("People")]).toEqual(["changedSinceRoll", MOVED[0]]);
    await host.undo("Voyage");
    await host.undo();
    expect(standing(host)).toEqual(START);
  });

  const failures = Array.from({ length: 12 }, (_, i) =>
    [1, 2, Infinity].map((count) => [i + 1, count]),
  ).flat();
  /** The writes from the nth on fail, until the work is over and the tables are next used. */
  async function despite([nth, count], host, work) {
    const from = host.writes + nth;
    host.failing = (write) => write >= from && write < from + count;
    const failed = await codeOf(work());
    host.failing = () => false;
    await host.control("raise");
    return failed;
  }

  test("counts if it has a card, and else not at all, whichever writes fail", async () => {
    const seen = new Set();
    for (const failure of failures) {
      const host = travel();
      const failed = await despite(failure, host, () => host.roll(FACES));
      expect([standing(host), host.cards.size], `${failure}`).toEqual(
        failed ? [START, 0] : [MOVED, 1],
      );
      expect(JSON.stringify([...host.plays.values()])).not.toContain("pending");
      seen.add(failed);
    }
    expect(seen.size).toBe(2);
  });

  test("is undone whole or not at all, whichever writes fail", async () => {
    for (const failure of failures) {
      const host = travel();
      await host.roll(FACES);
      await despite(failure, host, () => host.undo());
      // Once the intent is written, the undo is finished.
      expect([standing(host), host.undone.size], `${failure}`).toEqual(
        failure[0] === 1 ? [MOVED, 0] : [START, 1],
      );
    }
  });

  test("lets the GM's change to a called table stand whole or not at all", async () => {
    for (const failure of failures) {
      const host = travel();
      const failed = await despite(failure, host, () => host.control("crossOff", "2-0", "People"));
      const kept = [host.now("People"), host.stored().past.length];
      expect(kept, `${failure}`).toEqual(failed ? [{}, 0] : [{ weights: { "2-0": 0 } }, 1]);
    }
  });

  test("stays counted when the chat log is cleared", async () => {
    const host = travel();
    await host.roll(FACES);
    host.cards.clear();
    await host.control("raise");
    expect(standing(host)).toEqual(MOVED);
  });
});

describe("a reroll of one line", () => {
  test("gives back what the line took, and Undo then takes back the whole roll", async () => {
    const host = travel();
    let card = await host.roll(FACES);
    for (const [line, face] of [
      ["0.0.0", 2],
      ["0.1.0", 1],
      ["0.2.0", 1],
    ])
      card = await host.reroll(card, line, [face]);
    expect(standing(host)).toEqual([{ used: { "1-0": 1 } }, MOVED[1], [0]]);
    await host.undo();
    expect(standing(host)).toEqual(START);
  });

  test("takes the lines beneath it along", async () => {
    const host = memoryHost(
      list("Road", ["{Camp}"]),
      list("Camp", ["Tent of {People}", "Ashes"]),
      people,
    );
    const { card } = await host.reroll(await host.roll([1, 1, 1]), "0.0.0", [2]);
    const [camp] = card.draws[0].calls[0].draws;
    expect([camp.name, camp.calls, host.now("People")]).toEqual(["Camp", [], {}]);
  });

  test("keeps different draws different, each time", async () => {
    const host = memoryHost(
      list("Pack", ["{2 different Wares}"]),
      list("Wares", ["Pins", "Salt", "Rope"]),
    );
    const card = await host.reroll(await host.roll([1, 1, 2]), "0.0.0", [2, 3]);
    expect(fractions(card.rolls[0])).toEqual({ Rope: "1/2" });
    expect(await said(host.reroll(card, "0.0.1", [3, 1]))).toBe("Pins");
  });

  test("is refused for a step that another was built on, and after a later roll", async () => {
    const host = memoryHost(list("Days", ["{2 x Voyage}"]), voyage);
    const card = await host.roll([1, 1, 1]);
    expect(await codeOf(host.reroll(card, "0.0.0", [1]))).toBe("movedSinceLine");
    const stocked = travel();
    const earlier = await stocked.roll(FACES);
    await stocked.roll([2], { table: "People" });
    expect(await codeOf(stocked.reroll(earlier, "0.0.0", [3]))).toBe("changedSinceRoll");
  });
});

describe("a history that is thirty rolls deep", () => {
  const camp = list("Camp", ["Goblins [stock 99]", "Orcs [stock 99]"]);
  const rolls = async (host, count) => {
    for (let i = 0; i < count; i++) await host.roll([2], { table: "Camp" });
  };

  test("takes back a roll with any number of rerolls, and the 29 before it", async () => {
    const host = memoryHost(list("Road", ["{Camp}"]), camp);
    await rolls(host, 35);
    let card = await host.roll([1, 1]);
    for (let i = 0; i < 40; i++) card = await host.reroll(card, "0.0.0", [1]);
    await host.undo();
    expect([host.now("Camp"), host.undone.size]).toEqual([{ used: { "1-0": 35 } }, 1]);
    for (let i = 0; i < 35; i++) await host.undo("Camp");
    expect([host.now("Camp"), host.undone.size]).toEqual([{ used: { "1-0": 6 } }, 30]);
  });

  test("refuses Undo and a reroll for a roll that one of its tables has forgotten", async () => {
    const host = memoryHost(list("Road", ["{Camp}, {People}"]), camp, people);
    const card = await host.roll([1, 1, 1]);
    await rolls(host, 30);
    const refusals = [await codeOf(host.undo()), await codeOf(host.reroll(card, "0.0.0", [2]))];
    for (let i = 0; i < 30; i++) await host.undo("Camp");
    refusals.push(await codeOf(host.undo("People")));
    expect(refusals).toEqual(Array(3).fill("rollTooOld"));
    const taken = { used: { "0-0": 1 } };
    expect([host.now("Camp"), host.now("People"), host.undone.size]).toEqual([taken, taken, 30]);
  });

  test("takes back what is left of a roll if one of its tables has started afresh", async () => {
    const host = memoryHost(list("Road", ["{Camp}, {People}"]), camp, people);
    await host.roll([1, 1, 1]);
    host.plays.delete("Camp");
    await host.undo();
    expect(host.now("People")).toEqual({});
  });
});

test("a roll without a card counts at once, and one for too many may give fewer", async () => {
  const host = memoryHost(list("Hut", ["Witch [stock 2]"]));
  const options = { noCard: true, times: 5, orFewer: true };
  const { rolls } = await playRoll(host, "Hut", options, rollerWith([1, 1]));
  expect([rolls.length, host.now(), host.stored().past[0].pending]).toEqual([
    2,
    { used: { "0-0": 2 } },
    undefined,
  ]);
  expect(await host.undo()).toEqual({});
});

describe("the GM's changes", () => {
  const band = procedure("Band", [
    [1, "Wolves [weight 3]", "Bandits"],
    [1, "Maren [once, then: Her hut]"],
  ]);

  test("a weight is raised and lowered, and is forgotten at the design's own", async () => {
    const host = memoryHost(band);
    expect(await host.control("raiseWeight", "0-1")).toEqual({ weights: { "0-1": 2 } });
    // Half of the rolls, and two shares of five.
    expect(fractions((await host.roll([1, 5])).rolls[0])).toEqual({ Bandits: "1/5" });
    expect(await host.control("lowerWeight", "0-1")).toEqual({});
    expect(await host.control("lowerWeight", "0-1")).toEqual({});
    expect(await host.undo()).toEqual({ weights: { "0-1": 2 } });
  });

  test("an outcome is crossed off and restocked, and each is undone", async () => {
    const host = memoryHost(band);
    await host.control("crossOff", "0-0");
    expect(fractions((await host.roll([1])).rolls[0])).toEqual({ Bandits: "1/2" });
    expect([await said(host.roll([2])), await said(host.roll([2]))]).toEqual(["Maren", "Her hut"]);
    expect(await host.control("restock", "1-0")).toEqual({ weights: { "0-0": 0 } });
    expect(await host.control("restock")).toEqual({});
    await host.undo();
    expect(await host.undo()).toEqual({ used: { "1-0": 1 }, weights: { "0-0": 0 } });
  });

  test("a value holds in every table that declares it, and the newest wins", async () => {
    const [short, long] = [
      ["day", "night"],
      ["noon", "dusk", "night"],
    ];
    const host = memoryHost(
      procedure("Wood", [[1, "Deer [day]", "Owls [night]"]], { switches: [short] }),
      procedure("Town", [[1, "Market [noon]", "Lamps [dusk]", "Thieves [night]"]], {
        switches: [long],
      }),
    );
    const both = async () => [
      await said(host.roll([1])),
      await said(host.roll([1], { table: "Town" })),
    ];
    await setSwitch(host, long, "dusk");
    expect(await both()).toEqual(["Deer", "Lamps"]);
    await setSwitch(host, short, "night");
    expect(await both()).toEqual(["Owls", "Thieves"]);
    expect(await codeOf(setSwitch({ ...host, isGm: () => false }, short, "day"))).toBe(
      "onlyGmSwitches",
    );
  });
});

describe("a builder table without replacement", () => {
  const rooms = () =>
    asNative(
      procedure("Rooms", [
        [1, "Hall"],
        [3, "Crypt", "Well"],
        [2, "Cell", "Forge"],
      ]),
      { replacement: false },
    );

  test("gives each outcome once, marks every row, and then refuses", async () => {
    const onceEach = async (seed) => {
      const [host, dice] = [memoryHost(rooms()), ownDice(seeded(seed))];
      const texts = [await said(host.roll(dice)), await said(host.roll(dice, { times: 4 }))];
      expect(texts.join(" | ").split(" | ").sort()).toEqual([
        "Cell",
        "Crypt",
        "Forge",
        "Hall",
        "Well",
      ]);
      expect([host.drawn(), await codeOf(host.roll(dice))]).toEqual([
        [0, 1, 2, 3],
        "noOutcomeLeft",
      ]);
      await host.control("restock");
      expect([host.drawn(), host.now()]).toEqual([[], {}]);
    };
    await fc.assert(fc.asyncProperty(fc.integer({ min: 1000, max: 1e9 }), onceEach), {
      seed: 1,
      numRuns: 40,
    });
  });

  test("marks that were set without us keep their rows out, through an Undo too", async () => {
    const table = rooms();
    table.rows[0].drawn = table.rows[1].drawn = true;
    const host = memoryHost(table);
    expect(fractions((await host.roll([1, 3, 5])).rolls[0])).toEqual({ Cell: "1/2" });
    await host.undo();
    expect(host.drawn()).toEqual([0, 1]);
    await host.control("restock", "0-0");
    expect(host.drawn()).toEqual([1]);
  });

  test("more rolls than outcomes are refused, and none is kept", async () => {
    const host = memoryHost(rooms());
    const refusal = await host.roll(ownDice(seeded(7)), { times: 6 }).catch((error) => error);
    expect([refusal.code, refusal.data.count, host.writes]).toEqual(["ranOutOfOutcomes", 5, 0]);
  });
});

test.each([
  [0, "badTimes"],
  [101, "badTimes"],
  [1.5, "badTimes"],
  [100, "tooManyDrawsInAll"],
])("%d rolls of twenty draws are refused as %s", async (times, code) => {
  const host = memoryHost(list("Hoard", ["{20 x Gems}"]), list("Gems", ["Opal"]));
  expect(await codeOf(host.roll(ownDice(seeded(3)), { times }))).toBe(code);
});

test("the rolls of one card share the limit on text", async () => {
  const host = memoryHost(list("Saga", ["word ".repeat(4000)]));
  const dice = ownDice(seeded(3));
  expect(await codeOf(host.roll(dice, { times: 50 }))).toBeUndefined();
  expect(await codeOf(host.roll(dice, { times: 60 }))).toBe("rollTooLarge");
});
