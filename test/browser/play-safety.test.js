import { readFile } from "node:fs/promises";
import { programmeExamples } from "../../src/ui/programmes/examples.ts";
import { list } from "../procedures/designs.js";
import { rowsOn } from "../programmes/designs.js";
import { unfold } from "./builder-steps.js";
import { expect, openFoundry, scriptDice, test, tableMenu } from "./browser-test.js";
import {
  button,
  callRoll,
  cards,
  eventually,
  lastMessage,
  nativeDraw,
  nextCard,
  openScreen,
  press,
  rollWith,
  seed,
  words,
  march,
} from "./play-steps.js";

// Who may read which roll is tested in `test/play`. These look at what a player's screen holds.

test("hidden cards look alike to a player, whatever was drawn, until they are revealed", async () => {
  const gm = await openFoundry();
  const encounters = programmeExamples().find(({ name }) => name.startsWith("Encounters"));
  const uuid = await seed(gm, { ...encounters, secret: true });
  const player = await openFoundry({ world: gm.world, user: "player" });
  await rollWith(gm, uuid, [3, 4]);
  const card = await rollWith(gm, uuid, [1, 1, 5, 6, 2]);
  expect(await words(card)).toContain("Ghosts");
  await eventually(() => player.locator(".chat-message .message-content").count()).toBe(2);
  const [quiet, encounter] = await player
    .locator(".chat-message .message-content")
    .evaluateAll((all) => all.map((each) => each.innerHTML));
  expect(encounter).toBe(quiet);

  const revealed = await nextCard(player, () => button(card, "Reveal").press("Enter"));
  expect(await words(revealed)).toContain("Ghosts");
  expect(await revealed.getByRole("button").count()).toBe(0);
  await eventually(() => card.locator(":focus").innerText()).toBe("Roll again");
  const drawn = await nextCard(gm, () => nativeDraw(gm, uuid, [3, 4]));
  await nextCard(player, () => press(drawn, "Reveal"));
});

test("after a blind roll a player's card has no progress, until the GM reveals that roll", async () => {
  const gm = await openFoundry();
  const uuid = await seed(gm, march, { ownership: { default: 2 } });
  const player = await openFoundry({ world: gm.world, user: "player" });
  await gm.evaluate(() => game.settings.set("core", "messageMode", "blind"));
  await rollWith(gm, uuid, [1]);
  const card = await rollWith(player, uuid, [1]);
  await button(card, "Roll again").waitFor();
  expect(await words(card)).toBe("Onwards March Roll again");
  await eventually(() => words(cards(gm).last())).toContain("2 of 9");
  await press(cards(gm).first(), "Reveal");
  await eventually(() => words(cards(player).last())).toContain("2 of 9");
});

test("a player learns nothing of a private table from their own roll or their builder", async () => {
  const gm = await openFoundry();
  const rows = ["Ann", "Bob", "Cyril"].map((text, i) => [i + 1, i + 1, { text, stock: 1 }]);
  const seen = { ownership: { default: 3 } };
  const traitor = await seed(gm, rowsOn("1d3", rows, { name: "Traitor", secret: true }), seen);
  await seed(gm, { ...list("Villain", ["Butler", "Duke"]), secret: true });
  const inn = await seed(gm, list("Inn", ["{2 different Villain}", "{Traitor}", "Ale"]), seen);
  const player = await openFoundry({ world: gm.world, user: "player" });
  await scriptDice(player, [1, 1, 2]);
  await callRoll(player, inn);
  await eventually(() => words(cards(gm).first())).toMatch(/Butler.*Reveal/);
  await scriptDice(gm, [1, 2, 1]);
  await cards(gm).first().getByText("Details").press("Enter");
  await button(cards(gm).first(), "Reroll this line from Villain").first().press("Enter");
  await eventually(() => lastMessage(gm.world).flags["zones-and-odds"].roll.reroll).toBe(1);
  expect(lastMessage(gm.world).blind).toBe(true);
  expect(await words(player.locator(".chat-log"))).not.toContain("Butler");
  // A private table that they may observe is theirs to read and to reveal.
  await button(await rollWith(player, traitor, [2]), "Reveal").waitFor();

  const openBuilder = (uuid) =>
    player.evaluate((uuid) => game.modules.get("zones-and-odds").api.openBuilder(uuid), uuid);
  await openBuilder(inn);
  await unfold(player, "tally");
  // Bob is used up, and the player's chances do not show it.
  await eventually(() => words(player.locator(".zo-tally"))).toMatch(/Bob 11\.11%/);
  expect(await player.locator(".zo-builder").textContent()).not.toMatch(/Butler|Duke/);
  await unfold(player, "export");
  const [file] = await Promise.all([
    player.waitForEvent("download"),
    button(player, "Download as JSON").click(),
  ]);
  expect(await readFile(await file.path(), "utf8")).not.toMatch(/Butler|Duke/);
  await press(player, "Close Window");
  await player.locator(".zo-builder").waitFor({ state: "detached" });
  await openBuilder(traitor);
  await eventually(() => words(player.locator(".zo-builder"))).toMatch(/Bob 33\.33%/);
});

test("a player's odds of a private table do not show what a hidden roll drew", async () => {
  const gm = await openFoundry();
  const suspects = list("Suspects", ["Ann", "Bob", "Cy"], { secret: true });
  const uuid = await seed(gm, suspects, { ownership: { default: 2 }, replacement: false });
  await rollWith(gm, uuid, [2]);
  const player = await openFoundry({ world: gm.world, user: "player" });
  const odds = async (page) => {
    await tableMenu(page, "Suspects", "Show the odds");
    return words(page.locator(".zo-audit tbody"));
  };
  expect(await odds(gm)).toBe("Ann 50.00% Cy 50.00%");
  expect(await odds(player)).toBe("Ann 33.33% Bob 33.33% Cy 33.33%");
});

test("the focus stays on Undo when someone else's roll changes what it takes back", async () => {
  const gm = await openFoundry();
  const uuid = await seed(gm, march);
  const other = await seed(gm, { ...march, id: undefined, name: "Ride" });
  const assistant = await openFoundry({ world: gm.world, user: "assistant" });
  await rollWith(gm, uuid, [1]);
  const screen = await openScreen(gm);
  await button(screen, "Undo the roll on March").focus();
  await rollWith(assistant, other, [1]);
  await eventually(() => screen.locator(":focus").allInnerTexts()).toEqual([
    "Undo the roll on Ride",
  ]);
});
