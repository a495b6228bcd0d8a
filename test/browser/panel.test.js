import { build } from "vite";
import { root } from "../../tools/project.js";
import { doubleClick, expect, openFoundry, pause, test, testBothVersions } from "./browser-test.js";

let script;

/** A page with `mount`, whose templates are the texts that a test gives. */
async function openScreens() {
  const inPlace = {
    name: "templates-in-place",
    enforce: "pre",
    load: (id) =>
      id.endsWith("src/ui/templates.ts") ? "export const render = (_, html) => html;" : null,
  };
  const lib = { entry: "src/ui/screen.ts", name: "screens", formats: ["iife"] };
  script ??= build({
    root,
    configFile: false,
    logLevel: "error",
    plugins: [inPlace],
    build: { write: false, lib },
  });
  const page = await openFoundry({ module: false });
  await page.addScriptTag({ content: (await script)[0].output[0].code });
  await page.evaluate(() => {
    window.show = (panel) => {
      const root = document.createElement("div");
      document.getElementById("scene-controls").replaceChildren(root);
      return (window.shown = window.screens.mount(root, panel));
    };
  });
  return page;
}

test("a button does its work once, and a stepper takes every click", async () => {
  const page = await openScreens();
  await page.evaluate(() => {
    window.done = { write: 0, slow: 0, step: 0, plain: 0 };
    const { promise, resolve } = Promise.withResolvers();
    window.finish = resolve;
    const count = (name, then) => () => (window.done[name]++, then?.());
    const panel = {
      view: () => `<button data-do="write" data-writes>write</button>
        <button data-do="slow">slow</button><button data-do="step" data-stepper>step</button>
        <button data-do="plain">plain</button>`,
      actions: {
        // As with a chat card, even the root is replaced.
        write: count("write", () => window.show(panel)),
        slow: count("slow", () => promise),
        step: count("step", () => promise),
        plain: count("plain"),
      },
    };
    window.show(panel);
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

test("fields follow the state, but what is being typed stays, with its caret", async () => {
  const page = await openScreens();
  await page.evaluate(() => {
    window.state = { name: "" };
    window.show({
      view: () => `${window.state.name ? "<p>A notice</p>" : ""}
        <div><textarea id="name" data-field="name">${window.state.name}</textarea></div>
        <input type="checkbox" data-field="refused"><details id="fold"><summary>Fold</summary></details>`,
      fields: { name: ({ value }) => (window.state.name = value.trim()), refused() {} },
    });
  });
  const name = page.locator("#name");
  const change = (to) =>
    page.evaluate((name) => ((window.state = { name }), window.shown.update()), to);
  await page.getByText("Fold").click();
  await name.pressSequentially("Old Lch ");
  for (let step = 0; step < 3; step++) await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("i");
  await change("Old Lich");
  expect(await name.inputValue()).toBe("Old Lich ");
  await change("Merged");
  expect(await page.locator("#name:focus").inputValue()).toBe("Merged");

  await page.locator("[data-field=refused]").click();
  expect(await page.locator("[data-field=refused]").isChecked()).toBe(false);
  expect(await page.locator("#scene-controls details[open]").count()).toBe(1);
});

test("a panel inside another takes its own clicks, and the focus stays on its button", async () => {
  const page = await openScreens();
  await page.evaluate(() => {
    const rows = ["a", "b"];
    window.outer = 0;
    const list = {
      view: () =>
        rows.map((row) => `<button data-do="add" data-row="${row}">${row}</button>`).join(""),
      actions: { add: () => rows.unshift("new") },
    };
    window.show({
      view: () => `<p>${rows.length} rows</p><div data-slot="list"></div>`,
      actions: { add: () => window.outer++ },
      panels: { list },
    });
  });
  await page.locator("[data-row=b]").click();
  await page.getByText("3 rows").waitFor();
  expect(await page.locator(":focus").textContent()).toBe("b");
  expect(await page.evaluate(() => window.outer)).toBe(0);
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
