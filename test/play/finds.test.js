import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ownDice } from "../../src/dice/throw.ts";
import { drawTable } from "../../src/index.ts";
import { findsIn, findsOf, textWithLinks } from "../../src/tables/play/finds.ts";
import { programmeExamples } from "../../src/ui/programmes/examples.ts";
import { list, seededRandom } from "../procedures/designs.js";
import { memoryHost } from "./memory-host.js";

const WOLF = "@UUID[Actor.wolf]{wolves}";
const GEM = "@UUID[Compendium.world.loot.Item.gem]";
const link = { uuid: "Actor.wolf", type: "Actor" };

/** A table of one outcome. */
function one(name, text, fields, more) {
  const design = list(name, [text], more);
  Object.assign(design.zones[0].outcomes[0], fields);
  return design;
}

const CALLED = [
  one("Beasts", "wolves", { link }),
  one("Pack", "1d4 wolves", { link }),
  one("Gems", GEM),
  one("Few", "3"),
];

const byId = (finds) =>
  Object.fromEntries(finds.map(({ uuid, count }) => [uuid.split(".").at(-1), count]));
const dice = (random) => ownDice((count) => Math.floor(random() * count));

/** Links become anchors, and each inline roll falls one higher than the last, from 2. */
function enricher() {
  let total = 1;
  const enrich = async (html) =>
    html
      .replace(/@UUID\[(.+?)\](?:\{(.*?)\})?/g, (_, uuid, label = "Its name") => {
        return `<a class="content-link" data-uuid="${uuid}" data-id="x"><i class="fas"></i>${label}</a>`;
      })
      .replace(/\[\[\/r (.+?)\]\]/g, '<a class="inline-roll roll"><i></i>$1</a>')
      .replace(/\[\[(.+?)\]\]/g, (_, formula) => {
        return `<a data-tooltip-text="${formula.replace("&gt;", ">")}"><i></i>${++total}</a>`;
      });
  return { enrich, shows: () => true };
}

function hostOf(...designs) {
  return Object.assign(memoryHost(...designs), { enricher: enricher() });
}

/** On the highest dice: what `drawTable` finds, and what a card does. */
async function found(design) {
  const random = () => 0.999;
  const { card } = await hostOf(design, ...CALLED).roll(dice(random));
  return [drawTable(design, { tables: CALLED, random }).finds, findsOf(card)].map(byId);
}

describe("a draw and its card find the same", () => {
  test.each([
    [WOLF, { wolf: 1 }],
    [`2d4 ${WOLF}`, { wolf: 8 }],
    [`2d4 hungry grey ${WOLF}`, { wolf: 8 }],
    [`2d4 very hungry grey ${WOLF}`, { wolf: 1 }],
    [`2 packs of 5 ${WOLF}`, { wolf: 5 }],
    [`3 rats, ${WOLF}`, { wolf: 1 }],
    [`3 ${WOLF} with ${GEM}`, { wolf: 3, gem: 1 }],
    [`3 @UUID[JournalEntry.a]{notes} ${GEM}`, { gem: 1 }],
    [`2 ${WOLF} and 1d4 ${WOLF}`, { wolf: 6 }],
    [`1,000 ${GEM}`, { gem: 1000 }],
    [`1.000 ${GEM}, 12 500 ${GEM}, 1\u00a0000\u00a0000 ${GEM}`, { gem: 1_013_500 }],
    [`3x ${GEM}, 2 × ${GEM}, (4) ${GEM}, 3d6gp ${GEM}`, { gem: 27 }],
    [`3d6 × 100 ${GEM}`, { gem: 1800 }],
    [`3 +1 ${GEM}`, { gem: 3 }],
    [`a +2 ${GEM}, 30% ${GEM}, 2nd ${GEM}`, { gem: 3 }],
    [`0 ${WOLF}, 1d4-4 ${WOLF}, 1d4-6 ${WOLF}, 0.5 ${WOLF}`, {}],
    [`2 \\2d4 + 3 ${WOLF}`, { wolf: 1 }],
    [`[[/r 2d6 * 10]] ${GEM}`, { gem: 1 }],
    ["2 @UUID[Actor.a.Item.axe], 2 @UUID[Actor.a.ActiveEffect.b], @UUID[Scene.c]", { axe: 2 }],
    ["2 @Actor[SIkf5LObSIkf5LOb]{Wolf}", { SIkf5LObSIkf5LOb: 2 }],
    ["{2d4 x Beasts}", { wolf: 8 }],
    ["2d4 {Beasts}", { wolf: 8 }],
    ["2d4 rough {Gems}", { gem: 8 }],
    ["{2 x Pack}", { wolf: 8 }],
    ["2 {Pack}", { wolf: 4 }],
    ["300 gp and {Beasts}", { wolf: 1 }],
    [`{Few} ${WOLF}`, { wolf: 3 }],
    ["{30%: Beasts}", {}],
  ])("in %s", async (text, finds) => {
    expect(await found(one("Main", text))).toEqual([finds, finds]);
  });

  test.each([
    ["Wolves", { wolf: 1 }],
    ["3 wolves", { wolf: 3 }],
    ["1,000 wolves", { wolf: 1000 }],
    ["2d4 wolves in a very dark wood", { wolf: 8 }],
    ["A pack of 2d4", { wolf: 1 }],
    ["10-foot wolf", { wolf: 1 }],
    ["1d4-4 wolves", {}],
    ["3 {odd} wolves", { wolf: 3 }],
    [`3 wolves and 2 ${GEM}`, { wolf: 3, gem: 2 }],
    [`2d4 grey ${WOLF}`, { wolf: 8 }],
    ["2 wolves and {Pack}", { wolf: 6 }],
    ["@UUID[Actor.wolf]{3 wolves}", { wolf: 1 }],
    ["12 500 wolves with @UUID[Compendium.mod1.100-things.Item.gem]", { wolf: 12_500, gem: 1 }],
  ])("for the own link of %s", async (text, finds) => {
    expect(await found(one("Main", text, { link }))).toEqual([finds, finds]);
  });

  test("in a description, a mood and Always also, none of which counts for the next", async () => {
    const fields = { link, description: `Beside 2 ${GEM}\nRoom 7`, moods: [`${GEM} and 9`] };
    const finds = { wolf: 3, gem: 2 + 1 + 1 + 4 };
    const design = one("Main", "3 wolves", fields, { always: `${GEM} or 1d4 ${GEM}` });
    expect(await found(design)).toEqual([finds, finds]);
  });

  test("in an outcome that leads on to a table", async () => {
    const design = one("Main", "3 wolves", { link, table: one("Inner", `2 ${GEM}`) });
    const finds = { wolf: 3, gem: 2 };
    expect(await found(design)).toEqual([finds, finds]);
  });

  test("in the hex that a flower reaches, and not in its direction, which may be hidden", async () => {
    const design = structuredClone(programmeExamples().find(({ flower }) => flower));
    for (const hex of design.flower.hexes) {
      Object.assign(hex, { text: `2 ${WOLF}`, description: `3 ${GEM}` });
    }
    for (const { outcomes } of design.zones) outcomes[0].text = "@UUID[Item.compass]";
    const finds = { wolf: 2, gem: 3 };
    expect(await found(design)).toEqual([finds, finds]);
  });

  test("in any procedure: the sum of what each outcome that came up holds", async () => {
    const plan = fc.record({
      id: fc.constantFrom("a", "b", "c"),
      count: fc.integer({ min: 0, max: 5000 }),
      where: fc.constantFrom("text", "own", "description"),
      between: fc.constantFrom("", "big ", "big old "),
      calls: fc.constantFrom("", "1", "3", "1d4"),
    });
    const plans = fc.array(fc.array(plan, { minLength: 1, maxLength: 3 }), {
      minLength: 1,
      maxLength: 3,
    });
    const holds = async (tables, seed) => {
      const designs = tables.map((outcomes, t) => {
        const design = list(
          `L${t}`,
          outcomes.map(() => "x"),
        );
        for (const [o, { id, count, where, between, calls }] of outcomes.entries()) {
          const [uuid, number] = [`Item.${id}`, count.toLocaleString("en")];
          const phrase = `${number} ${between}@UUID[${uuid}]`;
          const call = calls && tables[t + 1] ? `, {${calls} x L${t + 1}}` : "";
          const opening = { text: phrase, own: number, description: "Some" }[where];
          Object.assign(design.zones[o].outcomes[0], {
            text: `${opening} #${t}/${o}${call}`,
            ...(where === "own" && { link: { uuid, type: "Item" } }),
            ...(where === "description" && { description: phrase }),
          });
        }
        return design;
      });
      const { text, finds } = drawTable(designs[0], {
        tables: designs,
        random: seededRandom(seed),
      });
      const sums = {};
      for (const [, t, o] of text.matchAll(/#(\d)\/(\d)/g)) {
        const { id, count } = tables[t][o];
        if (count > 0) sums[id] = (sums[id] ?? 0) + count;
      }
      expect(byId(finds)).toEqual(sums);
      const { card } = await hostOf(...designs).roll(dice(seededRandom(seed)));
      expect(findsOf(card)).toEqual(finds);
    };
    await fc.assert(fc.asyncProperty(plans, fc.nat(), holds), { seed: 7, numRuns: 150 });
  });
});

test.each([
  [`[[1d4]] ${WOLF} and [[1d6 + 1]] rough ${GEM}`, {}, { wolf: 2, gem: 3 }, { wolf: 1, gem: 1 }],
  ["[[1d4]] wolves", { link }, { wolf: 2 }, { wolf: 1 }],
  ["Loot", { description: `[[4d6cs>3]] ${GEM}` }, { gem: 2 }, { gem: 1 }],
])(
  "the inline rolls of %s count as the card shows them, and not in drawTable",
  async (text, fields, onCard, drawn) => {
    expect(await found(one("Main", text, fields))).toEqual([drawn, onCard]);
  },
);

test("digits after an inline roll are part of its number", async () => {
  const [, onCard] = await found(one("Main", `[[1d4]]00 ${GEM}`));
  expect(onCard).toEqual({ gem: 200 });
});

test("dice that a plain table leaves as text count as 1", async () => {
  const design = one("Main", `2d4 + 2 ${WOLF}`, {}, { procedure: undefined });
  expect(await found(design)).toEqual([{ wolf: 1 }, { wolf: 1 }]);
});

test("six rolls add up, and a reroll changes its own part", async () => {
  const host = hostOf(one("Main", `1d4 ${WOLF}`));
  const faces = [1, 2, 3, 4, 1, 2].flatMap((face) => [1, face]);
  const rolled = await host.roll(faces, { times: 6 });
  expect(findsOf(rolled.card)).toEqual([{ uuid: "Actor.wolf", count: 13 }]);
  const { card } = await host.reroll(rolled, "3", [1, 1]);
  expect(findsOf(card)).toEqual([{ uuid: "Actor.wolf", count: 10 }]);
});

test("a number in one row of Foundry's card does not count for the next", () => {
  const html = `<ul><li>Room 5</li><li><a data-link data-uuid="Actor.wolf">Wolf</a></li></ul>`;
  expect(findsIn(textWithLinks(html))).toEqual([{ uuid: "Actor.wolf", count: 1 }]);
});

test.each([
  ["2d4 bandits with {30%: Gems}", "8 bandits with nothing"],
  ["Bandits with {30%: Gems}. They flee", "Bandits with nothing. They flee"],
  ["Elves with {30%: Gems} bows", "Elves with bows"],
])("drawTable words %s as the card does", (typed, text) => {
  expect(drawTable(one("Main", typed), { tables: CALLED, random: () => 0.999 }).text).toBe(text);
});
