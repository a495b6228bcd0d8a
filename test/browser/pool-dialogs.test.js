import { poolOdds } from "../../src/year-zero/odds.ts";
import { describe, expect, openFoundry, test } from "./browser-test.js";
import { buttonOdds, dialogLine } from "./dialog-steps.js";
import * as windows from "./pool-dialog-windows.js";

const type = (name, text) => async (page) => {
  const field = page.locator(`input[name="${name}"], range-picker[name="${name}"] input`);
  await field.fill(String(text));
  await field.blur();
};
const click = (selector) => (page) => page.locator(selector).click();
const tick = (name) => click(`[name="${name}"]`);
const opened = () => {};

function percent({ success }) {
  const [top, bottom = 1] = success.fraction.split("/").map(Number);
  return `${Math.round((100 * top) / bottom)}%`;
}

function lineFor(game, dice, { push = true, need = 1 }) {
  const alone = `${percent(poolOdds({ game, dice, need }))} ${need === 1 ? "to succeed" : `for ${need} or more`}`;
  const pushed = percent(poolOdds({ game, dice, need, push: "when-short" }));
  return push ? `${alone} · ${pushed} with a push` : alone;
}

async function open(page, dialog, facts) {
  await page.evaluate(() => {
    for (const window of document.querySelectorAll(".window-app, dialog")) window.remove();
    window.submitted = [];
  });
  await page.evaluate(dialog, facts);
}

/**
 * Each run is a dialog's facts and its steps: a change, then the dice that the usual button throws,
 * or `null` for no line. All of it is played with the module and without.
 */
async function play({ system, game, dialog, roll = "#roll" }, runs) {
  const page = await openFoundry({ system, user: "player" });
  const without = await openFoundry({ system, user: "player", module: false });
  const submit = async (each, button) => {
    await each.locator(button).click();
    return each.evaluate(() => window.submitted.pop());
  };
  for (const [facts, ...steps] of runs) {
    await Promise.all([open(page, dialog, facts), open(without, dialog, facts)]);
    for (const [change, dice, { button = roll, figures, ...options } = {}] of steps) {
      await Promise.all([change(page), change(without)]);
      await expect.poll(() => dialogLine(page)).toBe(dice ? lineFor(game, dice, options) : "");
      const onButtons = (figures ?? []).map((pool) => percent(poolOdds({ game, ...pool })));
      expect(await buttonOdds(page)).toEqual(onButtons);
      if (!dice) continue;
      // Opened, the readout has fields of its own inside the system's form.
      const field = page.locator(".zo-readout-dialog input");
      if (!(await field.isVisible())) await page.locator(".zo-readout-dialog summary").click();
      expect(await field.isVisible()).toBe(true);
      const [ours, theirs] = await Promise.all([submit(page, button), submit(without, button)]);
      expect(ours).toEqual(theirs);
      expect(ours.dice).toEqual(dice);
    }
  }
}

describe("the line in a roll dialog is for the dice that the system throws", () => {
  test("in Forbidden Lands", async () => {
    const first = { base: 3, skill: 1, gear: 2 };
    const boxes = ["true_Rope_1", "false_Dark_-2", "false_Charm_d10"];
    await play(
      { system: "forbidden-lands", game: "forbidden-lands", dialog: windows.forbiddenLands },
      [
        [
          { boxes },
          [opened, first],
          [click("#more"), { base: 4, skill: 1, gear: 2 }],
          [type("gear", ""), { base: 4, skill: 1, gear: 0 }],
          // The field still shows no gear, but any ticked box brings the weapon's dice back.
          [tick("false_Dark_-2"), { base: 4, negative: 1, gear: 2 }],
          [tick("true_Rope_1"), { base: 4, negative: 1, gear: 3 }],
          [type("gear", 4), { base: 4, negative: 1, gear: 4 }],
          [tick("false_Charm_d10"), { base: 4, negative: 1, gear: 4, artifact: [10] }],
          [type("artifact", "2D8, 0"), { base: 4, negative: 1, gear: 4, artifact: [8, 8] }],
          [type("artifact", "d20"), null],
        ],
        [{ options: { actorType: "monster" } }, [opened, first, { push: false }]],
        [{ options: { actorType: "monster", unlimitedPush: true } }, [opened, first]],
        [{ options: { maxPush: "0" } }, [opened, null]],
        [{ boxes: ["true_Rope_1", "true_Rope_1"] }, [opened, null]],
        [{ boxes: ["true_Old_rope_1"] }, [tick("true_Old_rope_1"), null]],
      ],
    );
  });

  test("in Mutant: Year Zero", async () => {
    const first = { base: 4, skill: 2, gear: 0 };
    const actor = { type: "human", system: { houseAttribute: "strength" } };
    const game = "mutant-year-zero";
    await play({ system: game, game, dialog: windows.mutantYearZero, roll: "[data-action=roll]" }, [
      [
        {},
        [opened, first],
        [type("gear", 1), { base: 4, skill: 2, gear: 1 }],
        [type("skill", -2), { base: 4, negative: 2, gear: 1 }],
        [type("base", -1), null],
      ],
      [{ actor }, [opened, first, { push: false }]],
      [{ actor, attributeName: "wits" }, [opened, first]],
      [{ rollName: "MYZ.ARMOR" }, [opened, null]],
      [{ rollName: "MYZ.ROT" }, [opened, null]],
    ]);
  });

  test("in Blade Runner, with a figure on each button that can be pressed", async () => {
    const on = (...pools) => pools.map((base) => ({ dice: { base } }));
    const figures = on([10, 8, 8], [10, 8], [10]);
    const only = (button, base) => [{ base }, { button, figures: on(base) }];
    await play({ system: "blade-runner", game: "blade-runner", dialog: windows.bladeRunner }, [
      [
        { dice: [8, 10] },
        [opened, { base: [10, 8] }, { figures }],
        [type("maxPush", 0), { base: [10, 8] }, { figures, push: false }],
        [tick("options.unlimitedPush"), { base: [10, 8] }, { figures }],
        [click("#aim"), ...only("#advantage", [10, 8, 8])],
        [click("#add"), ...only("#advantage", [10, 8, 6])],
      ],
      [{ dice: [8] }, [opened, ...only("#disadvantage", [8])]],
      [{ dice: [] }, [opened, null]],
    ]);
  });

  test("in Twilight: 2000", async () => {
    await play({ system: "t2k4e", game: "twilight-2000", dialog: windows.twilight2000 }, [
      [
        { sizes: [10, 6] },
        [opened, { base: [10, 6], ammo: 0 }],
        [click("#more"), { base: [10, 8], ammo: 0 }],
        [type("rof", 3), { base: [10, 8], ammo: 3 }],
        [type("modifier", "+9"), { base: [12, 12], ammo: 3 }],
        [type("modifier", -9), { base: [6], ammo: 3 }],
        [type("maxPush", 0), { base: [6], ammo: 3 }],
        [type("maxPush", -1), { base: [6], ammo: 3 }, { push: false }],
        [type("modifier", 9_999_999_999), null],
      ],
      [
        {},
        [opened, { base: [6, 6], ammo: 0 }],
        [type("attribute", 12), { base: [12, 6], ammo: 0 }],
        [type("skill", 0), { base: [12], ammo: 0 }],
        [click("#more"), { base: [12, 6], ammo: 0 }],
        [type("skill", 4), null],
      ],
      [{ otherPrompt: true }, [opened, null]],
    ]);
  });

  test("in Coriolis, with a figure on each modifier", async () => {
    const desperation = { dice: { base: 2 }, need: 2 };
    function throws(base) {
      const totals = Array.from({ length: 19 }, (_, at) => base + at - 9);
      const figures = totals.map((total) => (total > 0 ? { dice: { base: total } } : desperation));
      return [{ base }, { figures }];
    }
    const roll = (rollType, skill = 1) => ({ rollType, attribute: 3, skill, bonus: 2 });
    const dialog = windows.coriolis;
    await play({ system: "yzecoriolis", game: "coriolis", dialog, roll: "button[value='0']" }, [
      [
        { rollData: roll("weapon") },
        [opened, ...throws(6)],
        [tick("si_scope"), ...throws(8)],
        [tick("automaticFire"), null],
        [tick("automaticFire"), ...throws(8)],
      ],
      [{ rollData: roll("general") }, [opened, ...throws(4)]],
      [{ rollData: roll("attribute") }, [opened, ...throws(3)]],
      [
        { rollData: roll("weapon"), gunners: true },
        [opened, ...throws(4)],
        [click("[value=nour]"), ...throws(10)],
      ],
      [{ rollData: roll("advanced", 0) }, [opened, null]],
      [{ rollData: roll("armor") }, [opened, null]],
      // The prayer dialog.
      [{}, [opened, null]],
    ]);
  });
});
