import { build } from "vite";
import { root } from "../../tools/project.js";
import { doubleClick, expect, openFoundry, pause, test, testBothVersions } from "./browser-test.js";

async function bundled(entry, name) {
  const lib = { entry, name, formats: ["iife"] };
  const [{ output }] = await build({
    ...{ root, configFile: false, logLevel: "error" },
    build: { write: false, lib },
  });
  return output[0].code;
}

test("a button does its work once, and a stepper takes every click", async () => {
  const page = await openFoundry({ module: false });
  await page.addScriptTag({ content: await bundled("src/ui/old-panel.ts", "panel") });
  await page.evaluate(() => {
    window.done = { write: 0, slow: 0, step: 0, plain: 0 };
    const { promise, resolve } = Promise.withResolvers();
    window.finish = resolve;
    const area = document.getElementById("scene-controls");
    const count = (name, then) => () => (window.done[name]++, then?.());
    // As with a chat card, even the root is replaced.
    (function draw() {
      area.innerHTML = `<div><button data-do="write" data-writes>write</button>
        <button data-do="slow">slow</button><button data-do="step" data-stepper>step</button>
        <button data-do="plain">plain</button></div>`;
      window.panel.onActions(area.firstChild, {
        write: count("write", draw),
        slow: count("slow", () => promise),
        step: count("step", () => promise),
        plain: count("plain"),
      });
    })();
  });
  const button = (name) => page.locator(`[data-do=${name}]`);
  const done = () => page.evaluate(() => window.done);
  for (const name of ["write", "slow", "step", "plain"]) await doubleClick(button(name));
  await button("slow").click();
  expect(await done()).toEqual({ write: 1, slow: 1, step: 2, plain: 2 });

  await page.evaluate(() => window.finish());
  await button("slow").click();
  await pause();
  // Two taps, which the browser does not count as a double click.
  await page.evaluate(() => {
    const taps = [0, 1].map(() => new MouseEvent("click", { bubbles: true }));
    for (const tap of taps) document.querySelector("[data-do=write]").dispatchEvent(tap);
  });
  expect(await done()).toMatchObject({ write: 2, slow: 2 });
});

testBothVersions("a window is centred on its content, and comes back when asked for", async () => {
  const page = await openFoundry();
  const open = () => page.evaluate(() => ui.chat.processMessage("/zones-audit"));
  await page.evaluate(() => {
    Hooks.once("renderApplicationV2", (app) => void (window.app = app));
  });
  await open();
  const content = page.locator(".zones-and-odds .window-content.zo");
  await content.waitFor();
  const { y, height } = await page.locator(".zones-and-odds").boundingBox();
  expect(Math.abs(y + height / 2 - 450)).toBeLessThan(40);

  // v14 renders a window again to detach it, and other modules may at any time.
  await page.evaluate(async () => void (await (await window.app.render()).minimize()));
  await open();
  await content.getByRole("checkbox").first().waitFor();
  expect(await page.locator(".zones-and-odds").count()).toBe(1);
});
