import { frozen } from "../released/frozen.js";
import { expect, openFoundry, tableMenu, test } from "./browser-test.js";
import { button, openRow } from "./play-steps.js";

/** Opens every window, unfolded, over a log with a card of each kind. */
async function openAll(crowded) {
  const page = await openFoundry({ ...frozen("world.json"), crowded });
  await tableMenu(page, "Cave", "Show the odds");
  await page.evaluate(async () => {
    const { api } = game.modules.get("zones-and-odds");
    await api.openCalculator();
    await api.openBuilder(game.tables.getName("Sea voyage"));
    for (const fold of document.querySelectorAll(".zo details:not([open]) > summary")) fold.click();
  });
  await page.locator(".zo-audit table").first().waitFor();
  await button(await openRow(page, "Sea voyage"), "Outcomes").press("Enter");
  await page.locator(".zo-play-row").first().waitFor();
  await page.evaluate(() => new Promise(requestAnimationFrame));
  return page;
}

/** The size and look of each of our elements. */
function looks() {
  const ours = [...document.querySelectorAll(".zo, .zo *")];
  const described = ours.map((element) => {
    const { color, backgroundColor, font, textTransform, borderRadius } = getComputedStyle(element);
    const { content } = getComputedStyle(element, "::before");
    const size = [element.offsetWidth, element.offsetHeight];
    const look = [color, backgroundColor, font, textTransform, borderRadius, content];
    return [element.localName, element.classList, ...size, ...look].join(" ");
  });
  return described.sort();
}

test("other packages' helpers, partials and styles change nothing that we draw", async () => {
  const [alone, crowded] = [await openAll(false), await openAll(true)];
  expect(await crowded.evaluate(() => Object.keys(Handlebars.helpers).length)).toBeGreaterThan(300);
  const expected = await alone.evaluate(looks);
  expect(expected.length).toBeGreaterThan(1000);
  expect(await crowded.evaluate(looks)).toEqual(expected);

  const ids = await crowded.$$eval(".zo[id], .zo [id]", (all) => all.map(({ id }) => id));
  expect(ids.filter((id, at) => !/^(zo|zones-and-odds)-/.test(id) || ids.indexOf(id) < at)).toEqual(
    [],
  );
});

test("what we add to the things that every package shares carries our name", async () => {
  const shared = () => [
    ...Object.keys(window).map((name) => `global ${name}`),
    ...Object.keys(Handlebars.helpers).map((name) => `helper ${name}`),
    ...Object.keys(Handlebars.partials).map((name) => `partial ${name}`),
    ...Object.keys(CONFIG.queries),
    ...CONFIG.TextEditor.enrichers.flatMap(({ id }) => id ?? []),
    ...game.settings.settings.keys(),
    ...Object.keys(localStorage),
    ...[Object, Array, String, Number, Map, Set, Element].flatMap(({ name, prototype }) =>
      Object.getOwnPropertyNames(prototype).map((member) => `${name}#${member}`),
    ),
  ];
  const without = await openFoundry({ module: false, crowded: false });
  const before = new Set(await without.evaluate(shared));
  const page = await openFoundry({ crowded: false });
  const added = (await page.evaluate(shared)).filter((name) => !before.has(name));
  expect(added).toContain("zones-and-odds.game");
  expect(added.filter((name) => !name.startsWith("zones-and-odds"))).toEqual([]);

  // Another package's command gets through, even one that starts like ours.
  const passed = await page.evaluate(() =>
    ["/pools 3", "/zoned", "/odds-on", "/r 1d6 # /odds"].map((text) =>
      Hooks.call("chatMessage", ui.chat, text, {}),
    ),
  );
  expect(passed).toEqual([true, true, true, true]);
});

test("a question's long answers stay inside their buttons", async () => {
  const page = await openFoundry();
  await page.evaluate(() => {
    const { localize } = game.i18n;
    const isAnswer = (key) => /\.(Cancel|SelfCheck\.Start)$/.test(key);
    game.i18n.localize = (key) => (isAnswer(key) ? "A long answer ".repeat(6) : localize(key));
    standIn.openSettingsMenu("zones-and-odds.selfCheck");
  });
  const answers = page.locator("dialog .form-footer button");
  await answers.first().waitFor();
  const fits = await answers.evaluateAll((all) =>
    all.map((it) => it.scrollWidth <= it.clientWidth && it.offsetWidth < 460),
  );
  expect(fits).toEqual([true, true]);
});
