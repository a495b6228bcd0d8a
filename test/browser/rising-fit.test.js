import { expect, openWeb, test } from "./browser-test.js";
import { control, openSection, press, section, shows } from "./programme-steps.js";

test("tension warns of a fit that it makes rarer, and fitting again mends that", async () => {
  const page = await openWeb();
  await openSection(page, "Frequency");
  await section(page).locator("[data-do=afresh]").click();
  await section(page).locator("[data-field=text]").fill("An encounter");
  await section(page).locator("[data-field=percent]").fill("30");
  await section(page).locator("[data-do=rest]").click();
  await press(page, "Use these totals");

  await openSection(page, "Tension");
  await control(page, "Use tension").check();
  await control(page, "Nothing happens").check();
  // Totals 6 and 7 are 11 throws of 36, and of 72 with a d12.
  await shows(page, /More tension lowers .*30\.6% at d6.*15\.3% at d12/);

  await openSection(page, "Frequency");
  await press(page, "Use these totals");
  await shows(page, "6, 10–12");
  await openSection(page, "Tension");
  await section(page).locator(".zo-programme-steps").waitFor();
  expect(await section(page).innerText()).not.toContain("More tension lowers");
});
