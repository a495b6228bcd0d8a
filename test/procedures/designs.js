import fc from "fast-check";
import { readTags } from "../../src/tables/design/tags.ts";
import { seededDice } from "../programmes/designs.js";

/** A procedure on one die. Each row is `[faces, ...outcomes]`, the outcomes as typed. */
export function procedure(name, rows, more = {}) {
  let high = 0;
  const zones = rows.map(([faces, ...typed], z) => ({
    name: "",
    ranges: [[high + 1, (high += faces)]],
    outcomes: typed.map((each, o) => {
      const { text, tags } = readTags(each, more.switches);
      return { id: `${z}-${o}`, text, ...tags };
    }),
  }));
  return { id: `id of ${name}`, name, formula: `1d${high}`, zones, procedure: true, ...more };
}

/** Equally likely outcomes. */
export function list(name, outcomes, more) {
  return procedure(
    name,
    outcomes.map((typed) => [1, typed]),
    more,
  );
}

const NAMES = ["A", "B", "C"];

/** A call of a later table, or now and then of the table itself. */
const call = (index) =>
  fc.record({
    table: fc.constantFrom(...NAMES.slice(index), ...NAMES.slice(index + 1)),
    count: fc.constantFrom("1", "1", "2", "1d2"),
    different: fc.boolean(),
    percent: fc.constantFrom(100, 100, 30),
  });

const outcome = (index) =>
  fc.record({
    call: fc.option(call(index), { freq: 2, nil: undefined }),
    isCalling: fc.boolean(),
    stock: fc.constantFrom(undefined, undefined, 1, 1, 2),
    hasThen: fc.constantFrom(false, false, false, true),
    weight: fc.constantFrom(undefined, undefined, undefined, 2),
    when: fc.constantFrom(undefined, undefined, undefined, "day", "night"),
  });

const table = (index) =>
  fc.record({
    formula: fc.constantFrom("1d4", "2d2", "2d3"),
    cuts: fc.array(fc.nat(2), { minLength: 5, maxLength: 5 }),
    zones: fc.array(fc.array(outcome(index), { minLength: 1, maxLength: 3 }), {
      minLength: 3,
      maxLength: 3,
    }),
    always: fc.option(call(Math.min(index + 1, 2)), { freq: 2, nil: undefined }),
    hasAlways: fc.boolean(),
  });

export const TOTALS = {
  "1d4": [1, 2, 3, 4],
  "2d2": [2, 3, 3, 4],
  "2d3": [2, 3, 3, 4, 4, 4, 5, 5, 6],
};

/** Three small tables, as plain descriptions that owe nothing to our syntax or our engine. */
export const randomPlan = fc.tuple(table(0), table(1), table(2)).map((tables) =>
  tables.map(({ formula, cuts, zones, always, hasAlways }, index) => {
    const name = NAMES[index];
    const totals = [...new Set(TOTALS[formula])];
    let callsItself = false;
    const dealt = zones.map((outcomes, z) => ({
      totals: totals.filter((_, i) => cuts[i] === z),
      outcomes: outcomes.map(({ call, isCalling, hasThen, ...tags }, o) => {
        const word = `${name}_${z}_${o}`.toLowerCase();
        const calls = isCalling && call && !(call.table === name && callsItself);
        if (calls && call.table === name) callsItself = true;
        const then = hasThen && tags.stock ? `${word}_then` : undefined;
        return { word, ...tags, then, call: calls ? call : undefined };
      }),
    }));
    const zonesInUse = dealt.filter((zone) => zone.totals.length > 0);
    return {
      name,
      formula,
      zones: zonesInUse,
      always: hasAlways && index < 2 ? always : undefined,
    };
  }),
);

/** Many outcomes are alike, and many have the same words as another. */
const crowdedOutcome = (index) =>
  fc.record({
    word: fc.constantFrom(undefined, undefined, undefined, undefined, "x", "y"),
    call: fc.oneof({ arbitrary: fc.constant(undefined), weight: 4 }, call(index)),
    stock: fc.constantFrom(undefined, 1, 1, 1, 2),
    then: fc.constantFrom(undefined, undefined, undefined, "x", "z"),
    weight: fc.constantFrom(undefined, undefined, undefined, undefined, 2),
    quiet: fc.constantFrom(undefined, undefined, true),
    copies: fc.constantFrom(1, 1, 2, 3),
  });

const crowdedTable = (index) =>
  fc.record({
    formula: fc.constantFrom("1d4", "1d4", "2d2", "2d3"),
    cuts: fc.oneof(
      fc.constant([0, 1, 2, 3, 3]),
      fc.array(fc.nat(1), { minLength: 5, maxLength: 5 }),
    ),
    zones: fc.array(fc.array(crowdedOutcome(index), { minLength: 1, maxLength: 2 }), {
      minLength: 4,
      maxLength: 4,
    }),
    hasSingleRows: fc.boolean(),
    once: fc.constantFrom(false, false, false, true),
    tension: fc.constantFrom(false, false, true),
    sharing: fc.constantFrom(undefined, undefined, "equal"),
  });

/** As `randomPlan`, with classes of outcomes, texts that collide, no replacement and tension. */
export const crowdedPlan = fc.tuple(...[0, 1, 2].map(crowdedTable)).map((tables) =>
  tables.map(({ formula, cuts, zones, hasSingleRows, once, tension, sharing }, index) => {
    const name = NAMES[index];
    const totals = [...new Set(TOTALS[formula])];
    const wordOf = (end) => `${name}_${end}`.toLowerCase();
    let callsItself = false;
    const outcomesOf = (typed, z) =>
      typed.flatMap(({ copies, word, call, then, ...tags }, o) =>
        Array.from({ length: copies }, (_, copy) => {
          const id = wordOf(`${z}_${o}_${copy}`);
          const calls = call && !(call.table === name && callsItself);
          if (calls && call.table === name) callsItself = true;
          return {
            ...tags,
            id,
            word: word && !calls ? wordOf(word) : id,
            call: calls ? call : undefined,
            then: then && tags.stock && wordOf(then),
          };
        }),
      );
    const dealt = zones.map((typed, z) => ({
      totals: totals.filter((_, i) => cuts[i] === z),
      outcomes: outcomesOf(typed, z).slice(0, hasSingleRows ? 1 : 4),
      sharing,
    }));
    const zonesInUse = dealt.filter((zone) => zone.totals.length > 0);
    return { name, formula, zones: zonesInUse, once, tension: tension && formula !== "1d4" };
  }),
);

function spellCall({ table, count, different, percent }) {
  return `{${percent < 100 ? `${percent}%: ` : ""}${count} ${different ? "different" : "x"} ${table}}`;
}

export function designOf({ name, formula, zones, always, once, tension }) {
  return {
    id: `id of ${name}`,
    name,
    formula,
    procedure: true,
    switches: [["day", "night"]],
    always: always && spellCall(always),
    cover: once ? { replacement: false } : undefined,
    tension: tension ? { start: 4, automatic: true } : undefined,
    zones: zones.map(({ totals, outcomes, sharing }) => ({
      name: "",
      sharing,
      ranges: totals.map((total) => [total, total]),
      outcomes: outcomes.map(({ word, call, when, ...tags }) => ({
        id: word,
        text: call ? `${word} ${spellCall(call)}` : word,
        when: when && [when],
        ...tags,
      })),
    })),
  };
}

/** Numbers from 0 up to 1, the same for the same seed. */
export function seededRandom(seed) {
  const die = seededDice(seed);
  return () => (die(2 ** 24) - 1) / 2 ** 24;
}
