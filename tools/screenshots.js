import { mkdirSync } from "node:fs";
import path from "node:path";
import { openFoundry, openWeb, scriptDice, shutDown } from "../test/browser/harness.js";
import { cardData, cardOf, post } from "../test/browser/system-cards.js";
import { TOMB } from "../test/tables/tomb.js";
import { root } from "./project.js";

const folder = path.join(root, "docs/images");
const shoot = (locator, name) => locator.screenshot({ path: path.join(folder, `${name}.png`) });

async function builder() {
  const page = await openWeb({ viewport: { width: 1360, height: 900 } });
  await page.locator(".zo-results tr", { hasText: "Ghosts" }).hover();
  await shoot(page.locator(".zo-workbench"), "builder");
}

async function cards() {
  const page = await openFoundry({ system: "forbidden-lands", theme: "light" });
  await scriptDice(page, [5, 6, 2]);
  const id = await page.evaluate(async (text) => {
    const { api } = game.modules.get("zones-and-odds");
    return (await api.rollTable(await api.createTable(text))).message.id;
  }, TOMB);
  await cardOf(page, id).getByRole("button", { name: "Roll again" }).waitFor();
  await shoot(cardOf(page, id), "table-card");

  const roll = await post(page, cardData("forbidden-lands", "failed-pushable"));
  const readout = cardOf(page, roll).locator(".zo-readout");
  await readout.locator("summary").press("Enter");
  await readout.getByLabel("Successes needed").first().waitFor();
  await readout.locator("summary").blur();
  await shoot(readout, "readout");
}

try {
  mkdirSync(folder, { recursive: true });
  await builder();
  await cards();
} finally {
  await shutDown();
}
