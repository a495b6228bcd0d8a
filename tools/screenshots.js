import { mkdirSync } from "node:fs";
import path from "node:path";
import { chat, openFoundry, openWeb, scriptDice, shutDown } from "../test/browser/harness.js";
import { cardData, cardOf, post } from "../test/browser/system-cards.js";
import { root } from "./project.js";

// The pictures of the README and the manual. It follows the steps of docs/first-minute.md.

const folder = path.join(root, "docs/images");
const shoot = (locator, name) => locator.screenshot({ path: path.join(folder, `${name}.png`) });

async function builder() {
  const page = await openWeb({ viewport: { width: 1360, height: 900 } });
  await page.locator(".zo-results tr", { hasText: "Ghosts" }).hover();
  await shoot(page.locator(".zo-workbench"), "builder");
}

/** Types a table into a new builder, saves it and closes the window. */
async function build(page, fields, picture) {
  await page.getByRole("button", { name: "Zone Table" }).click();
  const window = page.locator(".application.zones-and-odds");
  for (const [label, typed] of Object.entries(fields)) {
    await window.getByRole("textbox", { name: label, exact: true }).fill(typed);
  }
  await window.getByRole("button", { name: "Save", exact: true }).click();
  await window.getByText("Saved", { exact: true }).waitFor();
  await page.mouse.move(0, 0);
  await page.evaluate(() => document.querySelector("#notifications").replaceChildren());
  await shoot(window, picture);
  await page.keyboard.press("Escape");
  await window.waitFor({ state: "detached" });
}

async function roll(page, typed, faces, picture) {
  const count = await page.locator(".chat-message").count();
  await scriptDice(page, faces);
  await chat(page, typed);
  const card = page.locator(".chat-message").nth(count);
  await card.getByRole("button", { name: "Roll again" }).waitFor();
  await shoot(card, picture);
}

async function playScreen(page) {
  await page.evaluate(async () => {
    const { api } = game.modules.get("zones-and-odds");
    const zones = [{ name: "Road", ranges: [[1, 6]], outcomes: [{ text: "Onwards", steps: 1 }] }];
    const journey = { distance: 12 };
    const road = await api.createTable({ name: "To Ravenmoor", formula: "1d6", zones, journey });
    standIn.scriptDice([1, 2, 3, 4]);
    for (let watch = 0; watch < 4; watch++) await api.rollTable(road);
  });
  await chat(page, "/zone");
  const window = page.locator(".application.zones-and-odds");
  for (const name of ["Pin Forest", "Pin To Ravenmoor"]) {
    await window.getByRole("button", { name }).click();
    await window.getByRole("button", { name, pressed: true }).waitFor();
  }
  await window.locator("[data-do=open]", { hasText: "To Ravenmoor" }).click();
  await window.getByRole("button", { name: "Reset to start" }).waitFor();
  await page.mouse.move(0, 0);
  await shoot(window, "play-screen");
  await page.keyboard.press("Escape");
  await window.waitFor({ state: "detached" });
}

async function firstMinute() {
  const page = await openFoundry({ system: "forbidden-lands", theme: "light", crowded: false });
  const reaction = {
    "Table name": "Reaction",
    "Very Rare": "Attacks at once, Offers a gift",
    Rare: "Hostile, Helpful",
    Uncommon: "Hungry, Curious",
    "Less Common": "Wary",
    Common: "Minds its own business",
  };
  await build(page, reaction, "first-table");
  await roll(page, "/zone Reaction", [6, 4], "table-card");

  const forest = {
    "Table name": "Forest",
    "Very Rare": "Old Maren [once], Unicorn",
    Rare: "Robbers [day], Ghosts [night]",
    Uncommon: "Boar",
    "Less Common": "Deer [day], Owls [night]",
    Common: "2d4 wolves",
    When: "day, night",
    "Always also": "{Reaction}",
  };
  await build(page, forest, "first-procedure");
  await roll(page, "/zone Forest night", [3, 4, 2, 3, 1, 3], "procedure-card");

  await playScreen(page);

  const id = await post(page, cardData("forbidden-lands", "failed-pushable"));
  const readout = cardOf(page, id).locator(".zo-readout");
  await readout.locator("summary").press("Enter");
  await readout.getByLabel("Successes needed").first().waitFor();
  await readout.locator("summary").blur();
  await shoot(readout, "readout");
}

try {
  mkdirSync(folder, { recursive: true });
  await builder();
  await firstMinute();
} finally {
  await shutDown();
}
