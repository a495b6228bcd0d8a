import { readNativeTable } from "../../src/tables/native/table.ts";
import { ownDice } from "../../src/dice/throw.ts";
import { rollWith } from "../../src/tables/draw/roll.ts";
import { findAmong } from "../../src/tables/draw/find-tables.ts";
import { rollableTable } from "../../src/tables/native/rollable-table.ts";
import { seededDice } from "../programmes/designs.js";

export function seeded(seed) {
  const die = seededDice(seed);
  return (count) => die(count) - 1;
}

/** Dice that show these faces in turn. */
export function scripted(...faces) {
  return ownDice(() => {
    if (faces.length === 0) throw new Error("More dice were thrown than the test expected.");
    return faces.shift() - 1;
  });
}

/** A table made outside the builder. A row is `[low, high, text, more]`; "@name" is a link. */
export function native(name, formula, rows, more = {}) {
  const results = rows.map(([low, high, text, fields], i) => ({
    _id: `row${i}`,
    range: [low, high],
    ...(text.startsWith("@")
      ? { type: "document", name: text.slice(1), documentUuid: `RollTable.${text.slice(1)}` }
      : { description: text }),
    ...fields,
  }));
  const table = readNativeTable({ name, formula, results, ...more });
  return rollableTable(table, { uuid: `RollTable.${name}` });
}

/** Rolls the first of `tables`, which may link to any of them. */
export function rollOn(tables, dice, options = {}) {
  return rollWith(tables[0], findAmong(tables), options, dice);
}

export function fractions({ results }) {
  return Object.fromEntries(
    results.map(({ ending, chance }) => [ending.text.split("\n")[0], chance?.fraction]),
  );
}

/** Within four standard deviations of what `chance` leads one to expect. */
export function plausible(count, tries, chance) {
  return Math.abs(count - tries * chance) <= 4 * Math.sqrt(tries * chance * (1 - chance));
}
