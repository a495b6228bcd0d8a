import { callRoll, eventually } from "./play-steps.js";
import { chat, expect, openFoundry, openWeb, reload, tableMenu, test } from "./browser-test.js";
import { importText, listed, openInFoundry, save } from "./builder-steps.js";
import { createTable } from "./saving-steps.js";

const TEXT = "Slow\nRoll 100d20r1dh1dl1\n98-999 Low\n1000-1960 High";

/** Runs in the page, and notes what the worker is asked to count. */
function watchWorker() {
  const { postMessage } = Worker.prototype;
  window.asked = [];
  Worker.prototype.postMessage = function (task) {
    window.asked.push((task.input.table ?? task.input).formula);
    postMessage.call(this, task);
  };
}
const asked = (page) => page.evaluate(() => window.asked);

test("the page counts a saved table's lengthy dice in the worker, once", async () => {
  const page = await openWeb();
  await importText(page, TEXT);
  await save(page);
  const chances = await listed(page);
  await page.addInitScript(watchWorker);
  await reload(page);
  await eventually(() => listed(page)).toEqual(chances);
  expect(await asked(page)).toEqual(["100d20r=1dh1dl1"]);
});

test("so does Foundry, when the table is opened, rolled or audited", async () => {
  const page = await openFoundry();
  const uuid = await createTable(page, TEXT);
  const uses = [
    () => openInFoundry(page, "Slow"),
    () => callRoll(page, uuid),
    () => tableMenu(page, "Slow", "Show the odds"),
    () => chat(page, "/zones-audit"),
  ];
  for (const use of uses) {
    await reload(page);
    await page.evaluate(watchWorker);
    await use();
    await page
      .locator(".zo-builder, .zo-card, .zo-audit")
      .getByText(/Low|High|Slow/)
      .first()
      .waitFor();
    expect(await asked(page)).toEqual(["100d20r=1dh1dl1"]);
    if (await page.locator(".zo-card").count())
      await page.evaluate(() => Promise.all(game.messages.map((message) => message.delete())));
  }
});
