import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { attempt, Refusal } from "../../src/refusal.ts";
import { drawTable, outcomeChances, tallyTable } from "../../src/tables/api.ts";
import { escapeParts } from "../../src/tables/design/calls.ts";
import { splitOutcomes } from "../../src/tables/design/outcome-list.ts";
import { mapOutcomes, outcomesOf } from "../../src/tables/design/outcomes.ts";
import { asDesign } from "../../src/tables/design/stored.ts";
import { nameKey, readTags } from "../../src/tables/design/tags.ts";
import { reachOf } from "../../src/tables/play/play-host.ts";
import { problemsOf } from "../../src/tables/draw/problems.ts";
import { formatSet, FORMATS } from "../../src/tables/write/format-table.ts";
import { anyDesign, awkward } from "../import/designs.js";
import { designOf, randomPlan } from "../procedures/designs.js";
import { everyWay, tallyOf, TooFewLeft, TooMany } from "../procedures/enumerate.js";
import { join } from "../saving/clients.js";
import { throughCompendium } from "../saving/compendium.js";
import { gathered, imported, WAYS } from "./ways.js";

const seeded = (numRuns) => ({
  seed: Number(process.env.SEED ?? 19),
  numRuns: Number(process.env.RUNS ?? numRuns),
  endOnFailure: Boolean(process.env.RUNS),
});
const three = (each) => fc.tuple(each, each, each);

/** What import would guess at, or take for a line of ours. */
const tempting = fc.oneof(
  awkward,
  fc.constantFrom(
    ...["Roll twice", "Reroll", "2d4 wolves", "Maren [once]", "{Gems}", "\\{a}", "1\u00a0000 gp"],
    ...[
      "When: day",
      "Roll privately: off",
      "Table settings: {}",
      "Always also: x",
      "with advantage",
      "```",
      "#table=1.2.ab",
    ],
  ),
);

/** A plan's three tables with awkward words, names that often collide, and some of them private. */
const randomSet = fc
  .record({
    plan: randomPlan,
    names: three(fc.oneof(fc.constantFrom("Loot", "loot", "Loot (2)", "B"), tempting)),
    secrets: three(fc.constantFrom(false, false, true)),
    words: fc.array(awkward, { minLength: 1, maxLength: 4 }),
  })
  .map(({ plan, names, secrets, words }) => {
    let count = 0;
    const calls = plan.map(({ name }) => ({ name, id: `id of ${name}` }));
    const designs = plan.map((table, i) => {
      const design = mapOutcomes(designOf(table), (outcome) => {
        const word = escapeParts(words[count++ % words.length]);
        const then = outcome.then && `${outcome.then}, empty`;
        return { ...outcome, text: `${outcome.text} ${word}.`, then };
      });
      return { ...design, name: names[i], calls, ...(secrets[i] && { secret: true }) };
    });
    return { plan, designs, secrets };
  });

/** By the plan alone: the first table and those that it can call, under any switch. */
function reachedIn(plan) {
  const reached = new Set([plan[0]]);
  for (const { zones, always } of reached) {
    const calls = [...zones.flatMap(({ outcomes }) => outcomes.map(({ call }) => call)), always];
    for (const call of calls) if (call) reached.add(plan.find(({ name }) => name === call.table));
  }
  return plan.flatMap((table, i) => (reached.has(table) ? i : []));
}

const wordOf = (text) => /^[abc]_\d_\d(?:_then)?/.exec(text)[0];

function tallied([design, ...tables], when) {
  const entries = tallyTable(design, { tables, when: [when] });
  return Object.fromEntries(
    entries.map(({ text, atLeastOnce, average }) => [
      wordOf(text),
      [atLeastOnce.fraction, average.fraction],
    ]),
  );
}

/** By the enumerator, for each switch under which the plan can be rolled and is small enough. */
function talliesOf({ plan, designs }) {
  return ["day", "night"].flatMap((when) => {
    try {
      const slow = tallyOf(everyWay(plan, when, 400));
      return attempt(() => tallied(designs, when)) instanceof Refusal ? [] : [[when, slow]];
    } catch (error) {
      if (error instanceof TooFewLeft || error instanceof TooMany) return [];
      throw error;
    }
  });
}

function expectCopyOf({ plan, secrets }, tallies, copies, text) {
  for (const [when, slow] of tallies) expect(tallied(copies, when), text).toEqual(slow);
  const privacy = copies.map((copy) => [outcomesOf(copy)[0].text[0], copy.secret ?? false]);
  expect(privacy.sort(), text).toEqual(reachedIn(plan).map((i) => ["abc"[i], secrets[i]]));
}

test("a copy of any set has the same chances under every switch, and is as private", () => {
  let compared = 0;
  fc.assert(
    fc.property(randomSet, (set) => {
      const tallies = talliesOf(set);
      compared += tallies.length;
      const { tables, leftOut } = gathered(set.designs);
      expect(leftOut).toEqual([]);
      for (const write of Object.values(WAYS)) {
        const text = write(tables);
        expectCopyOf(set, tallies, imported(text), text);
      }
    }),
    seeded(30),
  );
  expect(compared).toBeGreaterThan(20);
});

test("so has a copy that went through a compendium, with or without its ids", async () => {
  let compared = 0;
  const how = fc.record({ keepId: fc.boolean(), oneByOne: fc.boolean(), elsewhere: fc.boolean() });
  await fc.assert(
    fc.asyncProperty(randomSet, how, async (set, options) => {
      const tallies = talliesOf(set);
      fc.pre(tallies.length > 0);
      compared += tallies.length;
      const gm = await join();
      const [design, ...tables] = set.designs;
      const root = await gm.does(() => gm.createTable(design, { tables }));
      const originals = (await reachOf(gm.worldPlay, { uuid: root.uuid })).tables;
      const documents = originals.map(({ id }) => gm.game.tables.get(id));
      const { client, copies } = await throughCompendium(gm, documents, options);
      const reached = (await reachOf(client.worldPlay, { uuid: copies[0].uuid })).tables;
      const uuids = (all) => all.map(({ uuid }) => uuid).sort();
      expect(uuids(reached)).toEqual(uuids(copies));
      const designs = reached.map((table) => ({ ...table.design, secret: table.secret }));
      expectCopyOf(set, tallies, designs);
      await Promise.all([gm.leave(), client.leave()]);
    }),
    { ...seeded(), numRuns: Math.ceil(seeded(30).numRuns / 5) },
  );
  expect(compared).toBeGreaterThan(5);
});

describe("whatever the builder can hold comes back", () => {
  const quoted = (item) => (item.includes(",") ? `"${item.replaceAll('"', '""')}"` : item);
  const values = fc
    .array(fc.oneof(fc.constantFrom("day", "once", "a;b", "wet, cold"), awkward), { maxLength: 3 })
    .map((typed) => splitOutcomes(typed.map(quoted).join(", ")))
    .filter((all) => new Set(all.map(nameKey)).size === all.length);
  const typing = fc.record(
    {
      text: tempting,
      value: fc.nat(2),
      tag: fc.constantFrom("once", "stock 1", "stock 3", "weight 2"),
      then: tempting,
      steps: fc.integer({ min: -1, max: 2 }),
      quiet: fc.constant(true),
      direction: fc.constantFrom("up", "down"),
    },
    { requiredKeys: [] },
  );
  const hexes = awkward.map((text) =>
    Array.from({ length: 19 }, (_, i) => ({ text: `${text} ${i}`, blocked: i % 2 ? ["up"] : [] })),
  );
  const settings = fc.record(
    {
      secret: fc.constant(true),
      cover: fc.constant({ replacement: false }),
      journey: fc.constant({ distance: null }),
      flower: fc.record({ hexes, start: fc.nat(18) }),
      tension: fc.constant({ start: 6, automatic: true }),
    },
    { requiredKeys: [] },
  );
  const lines = fc.option(fc.record({ values, always: fc.option(tempting) }), { freq: 3 });
  const built = fc
    .tuple(
      anyDesign,
      fc.array(typing, { minLength: 1 }),
      fc.oneof(fc.constant({}), settings),
      lines,
    )
    .map(([plain, typings, { tension, ...more }, lines]) => {
      const switches = lines?.values[0] ? [lines.values] : undefined;
      let count = 0;
      const typed = mapOutcomes(plain, (outcome) => {
        const {
          text = outcome.text,
          value,
          tag,
          then,
          ...parts
        } = typings[count++ % typings.length];
        const items = [switches?.[0][value], tag, then && `then: ${then}`].filter(Boolean);
        if (!lines) return { ...outcome, ...parts, text };
        const bracket = items[0] ? ` [${items.map(quoted).join(", ")}]` : "";
        const read = readTags(text + bracket, switches);
        return { ...outcome, ...parts, text: read.text, ...read.tags };
      });
      const procedure = lines && { procedure: true, switches, always: lines.always ?? undefined };
      return asDesign({
        ...typed,
        ...more,
        ...procedure,
        ...(plain.formula === "2d6" && { tension }),
      });
    })
    .filter((design) => problemsOf(design).length === 0);

  /** All that it says, but for ids, for how its rows are grouped, and for a carried table's name. */
  const said = ({ name, formula, secret, switches, always, cover, zones, ...programmes }) => {
    const { tension, journey, flower } = programmes;
    const outcomes = zones.flatMap((zone) =>
      zone.outcomes.map(({ table, ...outcome }) => {
        const fields = {
          zone: zone.name,
          ...outcome,
          id: undefined,
          table: table && said({ ...table, name: "" }),
        };
        return JSON.stringify(
          Object.entries(fields)
            .filter(([, value]) => value !== undefined)
            .sort(),
        );
      }),
    );
    const settings = { secret, switches, always, tension, journey, flower };
    return {
      name,
      formula,
      ...settings,
      once: cover?.replacement === false,
      outcomes: outcomes.sort(),
    };
  };
  const chances = (design) =>
    (design.switches?.[0] ?? [undefined]).map((value) => {
      const found = attempt(() => outcomeChances(design, { when: value && [value] }));
      return found.code ?? found.map(({ text, chance }) => `${text} ${chance.fraction}`).sort();
    });

  /** Each outcome alone, as a roll gives it: dice are thrown only where they were meant to be. */
  const drawn = (design) =>
    outcomesOf(design)
      .map(({ text }) => {
        const zones = [{ name: "", ranges: [[1, 1]], outcomes: [{ text }] }];
        const alone = { name: "Alone", formula: "1d1", procedure: design.procedure, zones };
        return drawTable(alone, { random: () => 0 }).text;
      })
      .sort();

  test.each(Object.keys(WAYS))("from %s", (way) => {
    fc.assert(
      fc.property(built, (design) => {
        const text = WAYS[way]([design]);
        const [copy, ...others] = imported(text);
        expect([said(copy), others], text).toEqual([said(design), []]);
        expect(chances(copy), text).toEqual(chances(design));
        expect(drawn(copy), text).toEqual(drawn(design));
      }),
      seeded(40),
    );
  });

  test.each(FORMATS)("from among other tables in one file of %s", (format) => {
    fc.assert(
      fc.property(fc.array(built, { minLength: 2, maxLength: 3 }), (designs) => {
        const named = designs.map((each, i) => ({ ...each, name: `${each.name}${i}` }));
        const text = formatSet(named, format);
        const copies = imported(text);
        expect(copies.map(said), text).toEqual(named.map(said));
        expect(copies.map(chances), text).toEqual(named.map(chances));
      }),
      { ...seeded(), numRuns: Math.ceil(seeded(20).numRuns / 2) },
    );
  });
});
