import { checkChance } from "../../src/dice/check.ts";
import { expect, openFoundry, test } from "./browser-test.js";
import { openDnd5eDialog, openPathfinderDialog } from "./check-dialogs.js";
import { buttonOdds, dialogLine } from "./dialog-steps.js";
import { post } from "./system-cards.js";

function percent(check) {
  const [ways, all] = checkChance(check).fraction.split("/");
  return `${Math.round((100 * ways) / all)}%`;
}
const target = (page) => page.locator(".zo-readout-dialog input");
const readout = (page) => page.locator(".zo-readout-dialog").innerHTML();
const NO_TARGET = /^[^%]+$/;

/** Advantage, normal and disadvantage, for what follows the d20. */
const three = (rest) => ["2d20kh", "1d20", "2d20kl"].map((die) => percent(die + rest));

test("dnd5e: the line and the buttons follow each change, and the roll is the system's own", async () => {
  const page = await openFoundry({ system: "dnd5e" });
  await page.evaluate(openDnd5eDialog, { options: { target: 15 } });
  const shows = async (rest) => {
    expect(await dialogLine(page)).toBe(`${percent(`1d20${rest}`)} to succeed`);
    expect(await buttonOdds(page)).toEqual(three(rest));
  };
  await shows("+5 >= 15");
  await page.locator("[name=ability]").selectOption("1");
  await shows("+3 >= 15");

  // While it is typed, and once the system has taken it up.
  const situational = page.locator("[name$=situational]");
  for (const [typed, added] of [
    ["d4", "+1d4"],
    ["-2", "-2"],
    ["+2", "+2"],
    ["1d6-1", "+1d6-1"],
    ["", ""],
  ]) {
    await situational.fill(typed);
    await shows(`+3${added} >= 15`);
    await situational.blur();
    await shows(`+3${added} >= 15`);
  }
  await situational.fill("1d6x");
  expect([await dialogLine(page), await buttonOdds(page)]).toEqual(["", []]);
  await situational.fill("1d4");
  await shows("+3+1d4 >= 15");
  await page.locator("[data-action=advantage]").click();
  expect(await page.evaluate(() => window.thrown)).toBe("1d20adv + 1d4 + 1 + 2");
});

test("dnd5e: each kind of roll and each feat, on each button", async () => {
  const page = await openFoundry({ system: "dnd5e" });
  const attack = ["attack", "d20Test"];
  // Everything is at +5.
  for (const [roll, line, buttons] of [
    [{ options: { target: 15, advantageMode: 1 } }, "80% to succeed", three("+5 >= 15")],
    [{ options: { target: 15, advantageMode: -1 } }, "30% to succeed", three("+5 >= 15")],
    [{ options: { target: 15, minimum: 10 } }, "100% to succeed", ["100%", "100%", "100%"]],
    [{ options: { target: 16, minimum: 10 } }, "50% to succeed", three("+5 >= 16")],
    // Only a 19 or a 20 hits: 1 - 0.9³, 0.1 and 0.1².
    [
      { hookNames: attack, options: { target: 30, criticalSuccess: 19, elvenAccuracy: true } },
      "10% to hit · 10% critical hit",
      ["27%", "10%", "1%"],
    ],
    // A 1 misses: 1 - 0.05³, 0.95 and 0.95².
    [
      { hookNames: attack, options: { target: 2 } },
      "95% to hit · 5% critical hit",
      ["99.75%", "95%", "90%"],
    ],
    // A 5 or more. Luck rerolls the kept die: 0.96 + 0.8/400, 0.8 + 0.8/20 and 0.64 + 0.8 × 39/400.
    [{ options: { target: 10, halflingLucky: true } }, "84% to succeed", ["96%", "84%", "72%"]],
    // Before 5.3 it rerolled one 1 first. The worse die: 0.64 + 2 × 0.05 × 0.8 × 0.8.
    [
      { before53: true, options: { target: 10, halflingLucky: true } },
      "84% to succeed",
      ["97%", "84%", "70%"],
    ],
    [
      { hookNames: ["deathSave", "SavingThrow", "d20Test"], options: { target: 10 } },
      /^80% to succeed · 5% .* · 5% /,
      three("+5 >= 10"),
    ],
    [{ hookNames: ["initiativeDialog", "abilityCheck", "d20Test"] }, "", []],
    [{ rolls: 2, options: { target: 15 } }, "", []],
  ]) {
    await page.evaluate(openDnd5eDialog, roll);
    const name = JSON.stringify(roll);
    expect(await dialogLine(page), name).toEqual(line.source ? expect.stringMatching(line) : line);
    expect(await buttonOdds(page), name).toEqual(buttons);
  }
});

test("dnd5e: a hidden DC or AC leaves no trace, and the player may try a target of their own", async () => {
  const settings = {
    "dnd5e.challengeVisibility": "player",
    "dnd5e.attackRollVisibility": "hideAC",
  };
  const gm = await openFoundry({ system: "dnd5e", settings });
  const page = await openFoundry({ world: gm.world, user: "roller" });
  const content = "<button>Save</button>";
  const [byGM, hiding] = [
    await post(gm, { content }),
    await post(gm, { content: `${content} hideDC` }),
  ];
  const own = await post(page, { content });
  const hookNames = ["attack", "d20Test"];
  const open = async (roll, target) => {
    await page.evaluate(openDnd5eDialog, { ...roll, options: { target } });
    return [await dialogLine(page), await buttonOdds(page), await readout(page)];
  };

  const none = await open({});
  expect(none.slice(0, 2)).toEqual([expect.stringMatching(NO_TARGET), []]);
  const withoutIds = (shown) => JSON.stringify(shown).replace(/zo-[\w-]*\d+/g, "");
  for (const roll of [{}, { card: byGM }, { hookNames }, { hookNames, card: own }]) {
    expect(withoutIds(await open(roll, 15))).toEqual(withoutIds(none));
  }
  expect((await open({ card: own }, 15))[0]).toBe("55% to succeed");

  await open({ card: byGM }, 15);
  await target(page).fill("12");
  expect(await dialogLine(page)).toContain("70% to succeed");
  expect(await buttonOdds(page)).toEqual(three("+5 >= 12"));

  await gm.evaluate(() => game.settings.set("dnd5e", "challengeVisibility", "all"));
  await expect.poll(() => dialogLine(page)).toBe("55% to succeed");
  expect((await open({ card: hiding }, 15))[0]).toMatch(NO_TARGET);
  expect((await open({ hookNames }, 15))[0]).toMatch(NO_TARGET);
  await gm.evaluate(() => game.settings.set("dnd5e", "attackRollVisibility", "all"));
  await expect.poll(() => dialogLine(page)).toBe("55% to hit · 5% critical hit");
});

const degrees = (best, good, bad, worst) =>
  `${best}% critical success · ${good}% success · ${bad}% failure · ${worst}% critical failure`;

test.for(["pf2e", "sf2e"])(
  "%s: modifiers, fortune, substitutions and adjustments",
  async (system) => {
    const page = await openFoundry({ system });
    const open = (context) =>
      page.evaluate(openPathfinderDialog, { dc: { value: 15 }, ...context });
    const assurance = { value: 10, selected: false, effectType: "fortune" };
    const twice = (value) => page.locator(`[name=rollTwice][value="${value}"]`).check();

    // At +7: critical from 18, success from 8, and a critical failure on a 1 alone.
    await open({ substitutions: [assurance] });
    expect(await dialogLine(page)).toBe(degrees(15, 50, 30, 5));
    await page.locator("[data-modifier-index]").uncheck();
    expect(await dialogLine(page)).toBe(degrees(5, 50, 40, 5));
    // The system has drawn its window anew, which must still have room for the button.
    const [frame, roll] = await Promise.all(
      [".window-app", "button.roll"].map((each) => page.locator(each).boundingBox()),
    );
    expect(roll.y + roll.height).toBeLessThan(frame.y + frame.height);
    await page.locator("button.add-modifier").click();
    expect(await dialogLine(page)).toBe(degrees(10, 50, 35, 5));
    // At +6 the better die is at most 18, 8 and 1 in 81, 16 and 0.25% of rolls.
    await twice("keep-higher");
    expect(await dialogLine(page)).toBe(degrees(19, 65, 16, 0.25));
    // The worse is at least 19, 9 and 2 in 1, 36 and 90.25%.
    await twice("keep-lower");
    expect(await dialogLine(page)).toBe(degrees(1, 35, 54, 10));
    await page.locator("[data-sub-index]").check();
    expect(await dialogLine(page)).toBe("");
    await twice("");
    expect(await dialogLine(page)).toBe(degrees(0, 100, 0, 0));

    await open({ options: ["misfortune"], rollTwice: "keep-higher" });
    expect(await dialogLine(page)).toBe(degrees(15, 50, 30, 5));
    const better = { success: { label: "Better", amount: 1 } };
    await open({ dosAdjustments: [{ adjustments: better }] });
    expect(await dialogLine(page)).toBe(degrees(65, 0, 30, 5));
    await open({ dosAdjustments: [{ adjustments: better, predicate: ["action:climb"] }] });
    expect(await dialogLine(page)).toBe(degrees(15, 50, 30, 5));
    // A keen weapon against AC 20: a hit from 13, and a critical one on a 19 or a 20.
    const keen = { adjustments: better, predicate: ["check:total:natural:19"] };
    await open({ dc: { value: 20 }, dosAdjustments: [keen] });
    expect(await dialogLine(page)).toBe(degrees(10, 30, 45, 15));
    await open({ type: "initiative" });
    expect(await dialogLine(page)).toBe("");
  },
);

test("pf2e: a player gets the degrees only of a DC that the card would show", async () => {
  const settings = { "pf2e.metagame_showDC": false, "pf2e.metagame_showResults": true };
  const gm = await openFoundry({ system: "pf2e", settings });
  const page = await openFoundry({ world: gm.world, user: "roller" });
  const line = async (context) => {
    await page.evaluate(openPathfinderDialog, { dc: { value: 15 }, ...context });
    return dialogLine(page);
  };
  const hero = { actor: { hasPlayerOwner: true } };
  const monster = { actor: { hasPlayerOwner: false } };
  const visible = { dc: { value: 15, visible: true } };
  const known = degrees(15, 50, 30, 5);

  expect(await line({ origin: { ...hero, self: true }, target: hero })).toBe(known);
  expect(await line(visible)).toBe(known);
  await page.locator("[name=rollmode]").selectOption("blindroll");
  expect(await dialogLine(page)).toMatch(NO_TARGET);
  for (const hidden of [
    { ...visible, options: ["secret"] },
    { origin: { ...hero, self: true }, target: monster },
    { origin: { ...monster, self: false }, target: { ...hero, self: true } },
    {},
  ]) {
    expect(await line(hidden)).toMatch(NO_TARGET);
  }
  const outranked = { all: { label: "PF2E.TraitIncapacitation", amount: -1 } };
  for (const context of [{ dosAdjustments: [{ adjustments: outranked }] }, {}]) {
    await line(context);
    await target(page).fill("20");
    expect(await dialogLine(page)).toContain(degrees(5, 35, 45, 15));
  }

  await gm.evaluate(() => game.settings.set("pf2e", "metagame_showDC", true));
  await expect.poll(() => dialogLine(page)).toBe(known);
  await gm.evaluate(() => game.settings.set("pf2e", "metagame_showResults", false));
  await expect.poll(() => dialogLine(page)).toContain(degrees(5, 35, 45, 15));
});
