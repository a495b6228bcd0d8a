import { crc32 } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { attempt } from "../../src/refusal.ts";
import { questionFragment, withFragment } from "../../src/ui/calculator/address.ts";
import { changeOf, newCalculatorState } from "../../src/ui/calculator/state.ts";
import { readPoolText } from "../../src/ui/calculator/pool/text.ts";
import { formOf } from "../../src/ui/calculator/forms.ts";
import { GAME_IDS } from "../../src/year-zero/games.ts";
import { answered } from "../calculator/answers.js";

const SEEDED = { seed: 15, numRuns: 200 };
const fresh = newCalculatorState(null);
/** A visitor's own settings must not leak into a question that was sent. */
const busy = {
  ...fresh,
  pool: readPoolText("fbl 9b 1n d12 need 3 pushes 2 damage 2 always vs 4b", null),
  check: "1d4",
  comparison: { rolls: ["1", "2", "3", "4"], measure: "atMost" },
};
const sent = (state) => withFragment(busy, questionFragment(state));
const refusalOf = (fragment) => attempt(() => withFragment(fresh, fragment)).code;
const summed = (query) => `${query}&sum=${crc32(query).toString(16).padStart(8, "0")}`;

const CHECK = "odds=1&view=check&check=3d6+%3E%3D+11&wanted=65";

test("addresses of version 1 are written and read as documented", () => {
  expect(questionFragment({ ...fresh, view: "check", check: "3d6 >= 11" })).toBe(summed(CHECK));
  const pool = "odds=1&view=pool&game=alien&base-d6=5&stress-d6=2&need=2&when=always&against=3b";
  expect(withFragment(busy, summed(pool)).pool).toMatchObject({
    game: "alien",
    counts: { "base-d6": 5, "stress-d6": 2 },
    need: 2,
    damage: 0,
    when: "always",
    against: "3b",
  });
  const compare = "odds=1&view=compare&roll-0=2d6&roll-1=1d12&roll-2=&roll-3=&measure=atLeast";
  expect(withFragment(busy, summed(compare)).comparison).toEqual({
    rolls: ["2d6", "1d12", "", ""],
    measure: "atLeast",
  });
});

test.each([
  ...GAME_IDS.map((game) => `${game} 3 need 2 always`),
  "fbl 4b 2s 1g d8 2d12 pushes 3 vs 3b 1n damage 2 armour 4",
  "evolved 2b 4s resolve 5",
  "coriolis 5 prayer 2 vs 4",
  "t2k D C 3a vs B damage 2 armour 1",
  "br A D adv damage 1 armour B",
])("the pool %j comes back from its address", (text) => {
  const pool = readPoolText(text, null);
  const back = sent({ ...fresh, pool });
  expect(formOf(back)).toEqual(formOf({ ...fresh, pool }));
  expect({ ...back.pool, counts: {} }).toEqual({ ...pool, counts: {} });
});

test("whatever is typed comes back as it was typed", () => {
  const text = fc.oneof(
    fc.string({ unit: "grapheme" }),
    fc.constantFrom("6", "2d6 vs 1d12", "1d6*10+1d6 # 50% & sum", "&sum=00000000", "%20", ""),
  );
  const property = fc.property(text, fc.tuple(text, text, text, text), (check, rolls) => {
    expect(sent({ ...fresh, view: "check", check })).toMatchObject({ view: "check", check });
    const comparison = { rolls, measure: "atLeast" };
    expect(sent({ ...fresh, view: "compare", comparison }).comparison).toEqual(comparison);
    expect(questionFragment({ ...fresh, view: "check", check })).toMatch(/^[\w%&=+.-]+$/);
  });
  fc.assert(property, SEEDED);
});

test("a reference table, and a pool that is out of range, come back too", async () => {
  const set = (state, field, value) => ({ ...state, ...changeOf(state, field, value) });
  const table = set(set({ ...fresh, view: "reference" }, "game", "alien"), "table", "stress");
  expect(sent(table)).toMatchObject({
    pool: busy.pool,
    reference: { ...table.reference, game: "alien" },
  });
  expect(await answered(sent(set(fresh, "base-d6", "-2.5")))).toHaveProperty("problem");
});

test.each([
  ["a full stop", `${summed(CHECK)}.`],
  ["a closing angle bracket", `${summed(CHECK)}%3E`],
  ["a line break", summed(CHECK).replace("view", "vi%0D%0Aew")],
  ["spaces for its pluses", summed(CHECK).replaceAll("+", "%20")],
  ["its escapes undone", decodeURIComponent(summed(CHECK))],
  ["all of it encoded again", encodeURIComponent(summed(CHECK))],
  ["HTML's ampersands", summed(CHECK).replaceAll("&", "&amp;")],
])("an address survives %s", (_, fragment) => {
  expect(withFragment(busy, fragment)).toMatchObject({ view: "check", check: "3d6 >= 11" });
});

test("an address that is cut off or changed is refused", () => {
  const whole = summed(CHECK);
  for (let at = 0; at < whole.length; at++) {
    expect(refusalOf(whole.slice(0, at))).toBe("questionLinkDamaged");
    for (const put of ["", "z"]) {
      expect(refusalOf(whole.slice(0, at) + put + whole.slice(at + 1))).toBe("questionLinkDamaged");
    }
  }
});

test.each([
  "odds=2&view=check&check=3d6",
  "odds=1&view=cards",
  "odds=1&view=pool&game=a-later-game&base-d6=5",
  "odds=1&view=pool&game=alien&base-d6=5&luck=2",
  "odds=1&view=compare&roll-0=2d6&measure=median",
  "odds=1&view=reference&game=alien&table=later",
  "odds=1&view=reference&game=alien&later=3",
])("%s is from a newer version, and is not answered", (query) => {
  expect(refusalOf(summed(query))).toBe("linkNewer");
});
