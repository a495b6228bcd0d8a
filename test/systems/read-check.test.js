import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { checkChance } from "../../src/dice/check.ts";
import { checkSeenBy } from "../../src/systems/check.ts";
import {
  readCheck,
  readRoll,
  registerCheckReader,
  registerReader,
  systemOf,
} from "../../src/systems/registry.ts";
import { checkLine, openedCheck } from "../../src/ui/readout/check.ts";
import { asDnd5e6, checks, damaged, sample, samples, viewer } from "./samples.js";

const SYSTEMS = [...new Set(checks.map(({ system }) => system))];
const fractions = (answer) =>
  answer && Object.fromEntries(Object.entries(answer).map(([key, it]) => [key, it.fraction ?? it]));

/** The lead, then each figure's name and fraction, or its text. `null` for no line. */
function told(
  system,
  id,
  { change, settings = {}, superseded, ...user } = { isGM: true },
  shape = (it) => it,
) {
  const card = systemOf(system).readCheck(shape(sample(system, id, change)), settings);
  const check = card && checkSeenBy(card, viewer(user));
  if (!check) return null;
  const { lead, parts } = checkLine({ ...check, superseded });
  return [
    lead,
    ...parts.map((it) => (it.name ? `${it.name} ${it.chance.fraction}` : (it.warning ?? it))),
  ];
}

describe.each(checks)("$system: $id", ({ system, message, expect: expected }) => {
  test("is read as expected, and left as it was", () => {
    const copy = structuredClone(message);
    expect(fractions(readCheck(system, copy))).toStrictEqual(expected);
    expect(copy).toEqual(message);
  });

  test("with any one field removed or mistyped, gives the same chance or none", () => {
    // The reader itself, since `readCheck` would hide what it throws.
    const invented = [...damaged(message)].filter(([, broken]) => {
      systemOf(system).cardKeys?.(broken);
      const card = systemOf(system).readCheck(broken, {});
      if (card) checkSeenBy(card, viewer({ actor: {} }));
      return card?.odds && card.odds.success.fraction !== expected?.chance;
    });
    // Without these, it is a sound message of another roll.
    const sound = /\.target = 3$|\.options(\.\d)? = Symbol|dosAdjustments\.\w+ = Symbol/;
    expect(invented.map(([where]) => where).filter((where) => !sound.test(where))).toEqual([]);
  });

  test("means nothing to any other system, and is no Year Zero roll", () => {
    expect(SYSTEMS.filter((id) => id !== system && readCheck(id, message))).toEqual([]);
    expect(readRoll(system, message)).toBeNull();
  });
});

test("no reader of checks throws on other data, or finds a check in it", () => {
  const message = fc.record({
    rolls: fc.array(fc.oneof(fc.json(), fc.string()), { maxLength: 2 }),
    flags: fc.anything(),
    system: fc.anything(),
  });
  const other = fc.constantFrom(...samples.map((each) => each.message));
  fc.assert(
    fc.property(
      fc.constantFrom(...SYSTEMS),
      fc.oneof(message, other, fc.anything()),
      (id, data) => {
        expect(systemOf(id).readCheck(data, {})).toBeNull();
      },
    ),
    { seed: 4, numRuns: 500 },
  );
});

describe("Dragonbane", () => {
  const conditions = (...free) => ({
    system: {
      conditions: Object.fromEntries(
        ["str", "con", "agl", "int", "wil", "cha"].map((key) => [
          key,
          { value: !free.includes(key) },
        ]),
      ),
    },
  });
  // The higher of two is a 1 once in 400, and a 20 in 39.
  const push = ["Push:", "succeed 169/400", "dragon 1/400", "demon 39/400"];

  test("a push gives its three chances and its cost, or warns that it cannot be paid", () => {
    const of = (actor) => told("dragonbane", "failed-bane", { actor });
    expect(of(conditions("wil"))).toEqual([...push, "costs a Condition"]);
    expect(of(conditions())).toEqual([...push, "noCondition"]);
  });

  test("a roll with no push tells the chance it had, and an enchanted weapon widens the dragon", () => {
    expect(told("dragonbane", "success-boon")).toEqual(["Before the roll:", "succeed 91/100"]);
    const change = ({ system }) => Object.assign(system, { extraDragons: 2, canPush: true });
    // 1 - (17/20)²
    expect(told("dragonbane", "success-boon", { change, isGM: true })[2]).toBe("dragon 111/400");
    const old = told("dragonbane", "failed-bane", { superseded: true, isGM: true });
    expect(old).toEqual(["Before the roll:", ...push.slice(1)]);
  });

  test.each([
    [0, "0/1"],
    [20, "1/1"],
  ])("neither a dragon nor a demon overrides a target of %i", (target, chance) => {
    const message = sample("dragonbane", "failed", ({ system }) => (system.target = target));
    expect(readCheck("dragonbane", message).chance.fraction).toBe(chance);
  });

  test("a player gets nothing of an actor that they may not observe, or that is gone", () => {
    expect(told("dragonbane", "failed", { actor: {}, observes: false })).toBeNull();
    expect(told("dragonbane", "failed", { actor: null })).toBeNull();
  });
});

describe.each([
  ["5.x", (message) => message],
  ["6.0", asDnd5e6],
])("dnd5e %s", (_, shape) => {
  const said = (id, user) => told("dnd5e", id, user, shape);
  const shaped = (id, change) => shape(sample("dnd5e", id, change));

  test.each([
    ["skill", ["succeed 11/20"]],
    ["attack-only-criticals-hit", ["hit 271/1000", "criticalHit 271/1000"]],
    // A 20 comes at once, or after a 1. A 1 must come twice.
    ["death-save-halfling", ["succeed 231/400", "revive 21/400", "twoFailures 1/400"]],
    ["no-dc", ["orMore 7/20"]],
  ])("the line of %s", (id, parts) => {
    expect(said(id)).toEqual(["Before the roll:", ...parts]);
  });

  test("any roll agrees with throwing its dice every way", () => {
    const d20 = Array.from({ length: 20 }, (_, index) => index + 1);
    const rolls = fc.record({
      type: fc.constantFrom("skill", "save", "death", "attack"),
      mode: fc.constantFrom("", "adv", "dis", "kh", "kl"),
      lucky: fc.boolean(),
      least: fc.constantFrom(1, 10),
      flat: fc.integer({ min: -3, max: 12 }),
      sign: fc.constantFrom(0, 1, -1),
      critical: fc.integer({ min: 18, max: 20 }),
      target: fc.integer({ min: 1, max: 32 }),
    });
    fc.assert(
      fc.property(rolls, ({ type, mode, lucky, least, flat, sign, critical, target }) => {
        const older = mode.startsWith("k");
        const choose = (a, b) =>
          mode ? Math[["adv", "kh"].includes(mode) ? "max" : "min"](a, b) : a;
        let ways = 0;
        for (const a of d20)
          for (const b of d20)
            for (const again of d20) {
              const luck = (face) => (lucky && face === 1 ? again : face);
              const chosen = older ? choose(luck(a), a === 1 ? b : luck(b)) : luck(choose(a, b));
              const die = Math.max(least, chosen);
              for (const d4 of [1, 2, 3, 4]) {
                const enough = die + flat + sign * d4 >= target;
                if (type === "attack" ? die >= critical || (die > 1 && enough) : enough) ways++;
              }
            }
        const order = older ? [lucky && "r1=1", mode] : [mode, lucky && "r1=1"];
        const modifiers = [...order, least > 1 && "min10"].filter(Boolean);
        const message = shaped("skill", ({ flags }, roll) => {
          flags.dnd5e.roll.type = type;
          const results = [{ result: 12, active: true }];
          Object.assign(roll.terms[0], { number: mode ? 2 : 1, modifiers, results });
          Object.assign(roll.options, { target, criticalSuccess: critical });
          roll.formula = `1d20${modifiers.join("")} + ${flat}${sign ? ` + ${sign}d4[Bless]` : ""}`;
          roll.total = 12 + flat + sign;
        });
        expect(readCheck("dnd5e", message).chance.value).toBeCloseTo(ways / 32_000, 12);
      }),
      { seed: 4, numRuns: 80 },
    );
  });

  test.each(["1d20 + +2 + 3", "1d20[Athletics] + 6 + -1 + 0", "1d20 + (3 + 1) + floor(3 / 2)"])(
    "%s is a bonus of 5",
    (formula) => {
      const message = shaped("skill", (_, roll) => (roll.formula = formula));
      expect(readCheck("dnd5e", message).chance.fraction).toBe("11/20");
    },
  );

  test.each([
    ["a total that its formula cannot give", (_, roll) => (roll.total += 1)],
    ["a d20 that is multiplied", (_, roll) => (roll.formula = "1d20 * 2 - 3")],
    ["a modifier that we do not know", (_, roll) => roll.terms[0].modifiers.push("x")],
    ["a bonus that explodes", (_, roll) => (roll.formula = "1d20 + 1d6x")],
    ["a bonus too long to count on a card", (_, roll) => (roll.formula = "1d20 + 900d20 - 9000")],
  ])("%s gets no line", (_, change) => {
    expect(said("skill", { change, isGM: true })).toBeNull();
  });

  const me = { byViewer: true, byGM: false, content: "" };
  const gm = { byViewer: false, byGM: true, content: "" };
  const other = { byViewer: false, byGM: false, content: "" };
  test.each([
    ["player", gm, false],
    ["player", other, true],
    ["player", me, true],
    // The card that asked has been deleted.
    ["player", undefined, false],
    ["none", undefined, false],
    ["all", undefined, true],
    ["all", gm, true],
    ["none", other, false],
    ["none", me, true],
    [undefined, gm, false],
    // A request made from a link that hides its DC, and an item's card that holds such a link.
    ["all", { ...gm, content: '<button data-dc="10" data-hide-dc="true">' }, false],
    ["player", { ...me, content: "<p>[[/check dex 10 hideDC]]</p>" }, false],
  ])("a save's DC with challengeVisibility %s, case %#", (challengeVisibility, asking, shown) => {
    const line = said("skill", {
      change: ({ flags }) => (flags.dnd5e.originatingMessage = "asking"),
      settings: { challengeVisibility },
      messages: { asking },
    });
    // The roll was an 8.
    expect(line[1]).toBe(shown ? "succeed 11/20" : "orMore 13/20");
  });

  test("a roll that answers a GM's request keeps its DC, and one for a player's shows it", () => {
    const change = ({ flags }) => (flags.dnd5e.requestResult = { requestId: "asking" });
    expect(said("skill", { change, messages: { asking: gm } })[1]).toBe("orMore 13/20");
    expect(said("skill", { change, messages: { asking: me } })[1]).toBe("succeed 11/20");
  });

  test.each([
    ["player", "skill", "orMore 13/20"],
    ["none", "skill", "orMore 13/20"],
    ["all", "skill", "succeed 11/20"],
    ["none", "death", "succeed 11/20"],
  ])(
    "where no card asked, a journal's link may have hidden the DC: %s, %s",
    (challengeVisibility, type, figure) => {
      const change = ({ flags }) => (flags.dnd5e.roll.type = type);
      const settings = { challengeVisibility };
      expect(said("skill", { change, settings })[1]).toBe(figure);
      expect(said("skill", { change, settings, isGM: true })[1]).toBe("succeed 11/20");
    },
  );

  test("a hidden target leaves no trace: the readout is that of a roll with none", () => {
    const seen = (target) => {
      const message = shaped(
        "attack-only-criticals-hit",
        (_, { options }) => (options.target = target),
      );
      const card = systemOf("dnd5e").readCheck(message, { attackRollVisibility: "hideAC" });
      return checkSeenBy(card, viewer());
    };
    expect(seen(26)).toStrictEqual(seen(undefined));
  });

  test("the curve marks the totals that hit, a critical's too, and words give no curve", () => {
    const check = systemOf("dnd5e").readCheck(shaped("attack-only-criticals-hit"), {});
    const { curve, curveLabel } = openedCheck(check, false);
    expect(curve.bars.filter(({ meets }) => meets).map(({ totals }) => totals)).toEqual([
      "24",
      "25",
    ]);
    expect(curveLabel).toContain("24 or more");
    expect(JSON.stringify(openedCheck(check, true))).not.toMatch(/\d/);
  });
});

test("dnd5e's dialog counts the bonus as typed, whatever it had taken up before", () => {
  // As typed, and as Foundry then writes it in the formula.
  const bonus = fc.constantFrom(
    ["", ""],
    ["2", " + 2"],
    ["+2", " + 2"],
    ["- 1", " - 1"],
    ["d4", " + 1d4"],
    ["-1d4", " - 1d4"],
    ["1d4+2", " + 1d4 + 2"],
    ["12", " + 12"],
    ["(2 + 1) * 2", " + (2 + 1) * 2"],
  );
  fc.assert(
    fc.property(
      bonus,
      bonus,
      fc.integer({ min: 1, max: 35 }),
      ([situational, written], [typed, added], target) => {
        const roll = {
          formula: `1d20 + 12${written} + 2 - 1 + 1d4`,
          data: { situational },
          terms: [{ number: 1, faces: 20, modifiers: [], results: [] }],
          options: { advantageMode: 0, criticalSuccess: 20, criticalFailure: 1, target },
        };
        const app = { rolls: [roll], config: { hookNames: ["d20Test"] } };
        const rolls = systemOf("dnd5e").dialog.read({ app, values: () => [typed] }, {});
        expect(rolls.map(({ check }) => check.odds.success.fraction)).toEqual(
          ["1d20", "2d20kh", "2d20kl"].map(
            (die) => checkChance(`${die} + 13 + 1d4${added} >= ${target}`).fraction,
          ),
        );
      },
    ),
    { seed: 4, numRuns: 150 },
  );
});

test("an early 6.0 marks a death save by its ability", () => {
  const change = (message) => (message.system = { ability: "death" });
  expect(told("dnd5e", "death-save-halfling (6.0)", { change })[2]).toBe("revive 21/400");
});

describe("Pathfinder", () => {
  const DEGREES = ["criticalSuccess", "success", "failure", "criticalFailure"];
  const hero = (value) => ({ type: "character", system: { resources: { heroPoints: { value } } } });

  test.each(checks.filter(({ degrees }) => degrees))(
    "the four degrees of $id in $system",
    ({ system, id, degrees }) => {
      expect(told(system, id).slice(1)).toEqual(
        DEGREES.map((name, at) => `${name} ${degrees[at]}`),
      );
    },
  );

  test("a hero point is weighed for a character who has one, on a roll that may be rerolled", () => {
    const reroll = (id, actor) => told("pf2e", id, { isGM: true, actor }).slice(5);
    expect(reroll("skill", hero(1))).toEqual(["heroBetter 13/20", "heroWorse 1/20"]);
    expect(reroll("skill", hero(0))).toEqual([]);
    for (const id of ["fortune", "hero-point", "evasion"]) expect(reroll(id, hero(1))).toEqual([]);
  });

  test("an outcome that we cannot account for gives no degrees", () => {
    const change = ({ flags }) => (flags.pf2e.context.outcome = "success");
    expect(told("pf2e", "skill", { change, isGM: true })).toEqual([
      "Before the roll:",
      "orMore 4/5",
    ]);
  });

  test.each([
    ["skill-check", ["check:total:natural:19", { gte: ["check:total:delta", 0] }], "orMore"],
    ["skill-check", [{ or: ["check:roll:total:natural:20"] }], "orMore"],
    ["skill-check", ["action:climb"], "criticalSuccess"],
    ["skill-check", undefined, "criticalSuccess"],
    ["strike-attack-roll", ["check:total:natural:19"], "criticalSuccess"],
  ])("an actor's own adjustment of %s on %j gives %s", (domain, predicate, first) => {
    const actor = { synthetics: { degreeOfSuccessAdjustments: { [domain]: [{ predicate }] } } };
    const change = ({ flags }) => (flags.pf2e.context.domains = ["athletics", "skill-check"]);
    const player = { observes: false, settings: { metagame_showDC: true } };
    for (const user of [{ isGM: true }, player]) {
      expect(told("pf2e", "skill", { change, actor, ...user })[1].split(" ")[0]).toBe(first);
    }
  });

  const visibleDC = ({ flags }) => (flags.pf2e.context.dc.visible = true);
  const hiddenModifier = (_, { options }) => (options.showBreakdown = false);
  const owned = (id) => ({ [`Actor.actor0000000000${id}`]: { hasPlayerOwner: true } });
  test.each([
    ["by default", {}, "orMore"],
    ["when the roller is a player's", { others: owned(1) }, "orMore"],
    ["when the opponent is a player's", { others: owned(2) }, "criticalSuccess"],
    ["when DCs are shown", { settings: { metagame_showDC: true } }, "criticalSuccess"],
    ["when this DC is shown", { change: visibleDC }, "criticalSuccess"],
    [
      "when results are hidden",
      { change: visibleDC, settings: { metagame_showResults: false } },
      "orMore",
    ],
    [
      "when the modifier is hidden",
      { change: hiddenModifier, settings: { metagame_showDC: true } },
      undefined,
    ],
  ])("what a player is told %s", (_, options, first) => {
    for (const id of ["only-a-twenty", "evasion"]) {
      expect(told("pf2e", id, options)?.[1].split(" ")[0]).toBe(first);
    }
  });
});

describe("a registered reader of checks", () => {
  const answer = { check: "3d6 <= 10", targetVisible: true };

  test("gives the chance of its check, beside a reader of rolls", () => {
    registerCheckReader("both", ({ skill }) => skill && { ...answer, pushable: true });
    const dice = [{ kind: "base", faces: 6, face: 3 }];
    registerReader("both", () => ({ game: "vaesen", dice, need: 1, pushes: 0, pushable: true }));
    expect(fractions(readCheck("both", { skill: true }))).toEqual({
      chance: "1/2",
      pushable: true,
      pushChance: "1/2",
    });
    expect(readCheck("both", {})).toBeNull();
    expect(readRoll("both", {}).dice).toEqual(dice);
  });

  test("shows a hidden target's chance to a GM alone", () => {
    registerCheckReader("secret", () => ({ ...answer, targetVisible: false }));
    const card = systemOf("secret").readCheck({}, {});
    expect(checkSeenBy(card, viewer())).toBeNull();
    expect(checkSeenBy(card, viewer({ isGM: true })).odds.success.fraction).toBe("1/2");
  });

  test.each([
    ["readerCheck", { ...answer, check: 5 }],
    ["checkWithoutTarget", { ...answer, check: "3d6" }],
    ["readerCheckTooLarge", { ...answer, check: "900d20 >= 9000" }],
    ["readerBoolean", { check: answer.check }],
    ["readerBoolean", { ...answer, pushable: "yes" }],
  ])("is refused with %s, and gives null", (code, wrong) => {
    registerCheckReader("odd", () => wrong);
    expect(() => systemOf("odd").readCheck({}, {})).toThrow(expect.objectContaining({ code }));
    expect(readCheck("odd", {})).toBeNull();
  });

  test("is refused without an id or a function", () => {
    const refusal = (code) => expect.objectContaining({ code });
    expect(() => registerCheckReader("", () => null)).toThrow(refusal("readerSystemId"));
    expect(() => registerCheckReader("own", {})).toThrow(refusal("readerNotFunction"));
    expect(() => readCheck(undefined, {})).toThrow(refusal("readerSystemId"));
    expect(readCheck("vaesen", {})).toBeNull();
  });
});
