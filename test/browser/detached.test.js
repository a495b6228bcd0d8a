import { expect, openFoundry, test } from "./browser-test.js";
import { button, field, openInFoundry } from "./builder-steps.js";

test("a window and its question open in the detached window that the user is in", async () => {
  const page = await openFoundry({ version: 14 });
  const [popup] = await Promise.all([
    page.waitForEvent("popup"),
    page.evaluate(async () => {
      const position = { width: 700, height: 600 };
      await foundry.applications.detached.openWindow({ id: "side", position });
    }),
  ]);
  await popup.mouse.click(5, 5);
  await openInFoundry(page);
  await field(popup, "Table name").fill("Tomb");
  await button(popup, "Save").waitFor();
  const close = popup.getByRole("button", { name: "Close Window" });
  await close.click();
  await popup.locator("dialog").waitFor();
  expect(await page.locator("dialog, .zo-builder").count()).toBe(0);
  await popup.keyboard.press("Escape");
  await expect.poll(() => close.evaluate((it) => it.matches(":focus"))).toBe(true);

  await page.mouse.click(5, 300);
  await page.evaluate(() => void game.modules.get("zones-and-odds").api.openCalculator());
  await page.locator(".zo-calculator").waitFor();
  await popup.close();
});
