import { expect, test } from "vitest";
import { readPlainRoll } from "../../src/systems/plain-roll.ts";

const roll = (changes) =>
  JSON.stringify({
    class: "Roll",
    formula: "3d6",
    total: 12,
    options: {},
    terms: [{ class: "Die" }],
    ...changes,
  });
const message = (changes) => ({ rolls: [roll()], content: "12", flags: {}, ...changes });

test("a typed roll is plain, and has no target", () => {
  expect(readPlainRoll(message(), false)).toEqual({ formula: "3d6", total: 12, target: null });
});

test.each([
  [{ rolls: [roll({ class: "D20Roll", options: { target: 15 } })] }, [">=", 15]],
  [{ flavor: "Climb >= 11" }, [">=", 11]],
  [{ flavor: "Spot &lt;= 9" }, ["<=", 9]],
  [{ flavor: "Lock DC 15" }, [">=", 15]],
  [{ flavor: "Room 11" }, null],
  [{ flavor: "Level 2 -> 3" }, null],
])("the target of %j is %j", (changes, expected) => {
  const { target } = readPlainRoll(message(changes), true);
  expect(target && [target.comparison, target.target]).toEqual(expected);
});

test("a target that is stored in the roll may be secret, and is for a GM alone", () => {
  const rolls = [roll({ class: "D20Roll", options: { target: 15 } })];
  expect(readPlainRoll(message({ rolls }), false).target).toBeNull();
  expect(readPlainRoll(message({ rolls, flavor: "DC 12" }), false).target.target).toBe(12);
  const save = message({ rolls, type: "save", system: { type: "ability" } });
  expect(readPlainRoll(save, false).target).toBeNull();
  expect(readPlainRoll(save, true).target.target).toBe(15);
});

test.each([
  ["Roll", "6d6cs>=5[cs]", "6d6cs>=5"],
  ["Roll", "6d6cs6", "6d6cs6"],
  ["Roll", "2d20kh1min10", "2d20kh1min10"],
  ["BasicRoll", "1d20adv + 5", "2d20kh1 + 5"],
  ["BasicRoll", "d20adv2", "3d20kh1"],
  ["D20Roll", "1d20r1=1dis", "2d20kl1r1=1"],
  ["Roll", "6d6cs", undefined],
  ["Roll", "6d6xCS + 2", undefined],
  ["Roll", "6d6cs>=5cf", undefined],
  ["Roll", "{1d6, 1d8}cs", undefined],
  ["Roll", "4dFcs", undefined],
  ["Roll", "2d20khmin10", undefined],
  ["Roll", "1d20adv", undefined],
  ["BasicRoll", "2d6adv", undefined],
])("a %s of %s is counted as %s", (name, formula, counted) => {
  const rolls = [roll({ class: name, formula })];
  expect(readPlainRoll(message({ rolls }), false)?.formula).toBe(counted);
});

test.each([
  [
    "the same in a pool",
    {
      rolls: [
        roll({
          terms: [
            {
              class: "PoolTerm",
              terms: ["1db"],
              rolls: [{ class: "Roll", terms: [{ class: "X" }] }],
            },
          ],
        }),
      ],
    },
  ],
  ["two rolls", { rolls: [roll(), roll()] }],
  ["broken data", { rolls: ["{"] }],
  ["a system's own roll", { rolls: [roll({ class: "YearZeroRoll" })] }],
  ["a system's own dice", { rolls: [roll({ terms: [{ class: "AlienRPGBaseDie" }] })] }],
  [
    "the same in parentheses",
    {
      rolls: [
        roll({
          terms: [{ class: "ParentheticalTerm", roll: { class: "Roll", terms: [{ class: "X" }] } }],
        }),
      ],
    },
  ],
  ["a card of its own", { content: "<div>2 successes</div>" }],
  ["a table's draw", { flags: { core: { RollTable: "abc" } } }],
  ["an attack", { flags: { dnd5e: { roll: { type: "attack" } } } }],
  ["an attack in dnd5e 6.0", { type: "attack" }],
  ["a death save", { flags: { dnd5e: { roll: { type: "death" } } } }],
  ["a death save in dnd5e 6.0", { type: "save", system: { type: "death" } }],
  ["a target that is no number", { rolls: [roll({ options: { target: "hard" } })] }],
])("%s is not plain", (_, changes) => {
  expect(readPlainRoll(message(changes), true)).toBeNull();
});
