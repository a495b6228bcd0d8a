import { axeViolations, expect, openFoundry, test } from "./browser-test.js";
import { openDnd5eDialog } from "./check-dialogs.js";
import { buttonOdds, dialogLine } from "./dialog-steps.js";
import { forbiddenLands } from "./pool-dialog-windows.js";

const set = (page, key, value) =>
  page.evaluate(
    ([key, value]) => void game.settings.set("zones-and-odds", key, value),
    [key, value],
  );

// Six dice miss (5/6)^6 of the time. Of five base and gear dice and one skill die, a push then
// misses too with (4/6 * 5/6 + 1/6)^5 * (5/6)^2.
const LINE = "67% to succeed · 86% with a push";

test("the line follows the readout's settings while its dialog is open", async () => {
  const gm = await openFoundry({ system: "forbidden-lands" });
  const player = await openFoundry({ world: gm.world, user: "player" });
  await Promise.all([gm, player].map((page) => page.evaluate(forbiddenLands, {})));
  const lines = () => Promise.all([gm, player].map(dialogLine));
  expect(await lines()).toEqual([LINE, LINE]);
  await set(gm, "readoutAudience", "gm");
  await expect.poll(lines).toEqual([LINE, ""]);
  await set(gm, "readoutAudience", "roller");
  await set(gm, "readoutWording", "words");
  const inWords = "success likely · likely with a push";
  await expect.poll(lines).toEqual([inWords, inWords]);
  await set(player, "showReadout", false);
  await expect.poll(lines).toEqual([inWords, ""]);
});

test("it opens to the successes needed and an opponent, and its window grows with it", async () => {
  const page = await openFoundry({ system: "forbidden-lands" });
  await page.evaluate(forbiddenLands, {});
  await page.locator(".zo-readout-dialog summary").click();
  await page.getByLabel("Successes needed").selectOption("2");
  // 1 − (5/6)^6 − (5/6)^5
  expect(await dialogLine(page)).toMatch(/^26% for 2 successes/);
  await page.getByLabel("Successes needed").selectOption("1");
  await page.getByLabel("Against").fill("1b");
  // Five times in six one success wins, and otherwise two do.
  expect(await dialogLine(page)).toMatch(/^60% to win/);
  expect(await page.locator(".zo-readout-chart").getAttribute("aria-label")).toBe(
    "Successes left after the opponent’s roll",
  );
  await page.getByLabel("Against").press("Enter");
  expect(await page.evaluate(() => window.submitted)).toBeUndefined();
  const [frame, roll] = await Promise.all(
    [".window-app", "#roll"].map((each) => page.locator(each).boundingBox()),
  );
  expect(roll.y + roll.height).toBeLessThan(frame.y + frame.height);
  expect(await axeViolations(page, ".zo-readout-dialog")).toEqual([]);
});

test("a dialog that makes our reader throw gets no line, and rolls", async () => {
  const page = await openFoundry({ system: "dnd5e" });
  await page.evaluate(() => {
    Hooks.on("renderD20RollConfigurationDialog", (app) => {
      Object.defineProperty(app, "message", { get: () => JSON.parse("{"), configurable: true });
    });
  });
  await page.evaluate(openDnd5eDialog, { options: { target: 15 } });
  await page.locator("[name=ability]").selectOption("1");
  await expect.poll(() => dialogLine(page)).toBe("");
  expect(await buttonOdds(page)).toEqual([]);
  await page.locator("[data-action=normal]").click();
  expect(await page.evaluate(() => window.thrown)).toBe("1d20 + 1 + 2");
});
