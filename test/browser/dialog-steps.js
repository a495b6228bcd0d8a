/** The line in a system's roll dialog, or "" if there is none. It follows a change within a frame. */
export async function dialogLine(page) {
  await page.evaluate(() => new Promise(requestAnimationFrame));
  const lines = await page.locator(".zo-readout-dialog summary").allTextContents();
  return lines.join("\n").replaceAll("\u00a0", " ").trim();
}

/** The figures on its buttons, in their order. */
export async function buttonOdds(page) {
  await page.evaluate(() => new Promise(requestAnimationFrame));
  return page.locator(".zo-button-odds").allTextContents();
}
