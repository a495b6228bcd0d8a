import { rowsOn } from "../programmes/designs.js";
import {
  axeViolations,
  doubleClick,
  expect,
  openFoundry,
  skipPause,
  reload,
  takeErrors,
  tableMenu,
  test,
  users,
} from "./browser-test.js";
import {
  button,
  callRoll,
  cards,
  eventually,
  inPlay,
  lastMessage,
  march,
  nextCard,
  press,
  rollWith,
  seed,
  storedNow,
  words,
} from "./play-steps.js";

const watch = rowsOn(
  "2d6",
  [
    [2, 2, { text: "Ambush", steps: -1 }],
    [3, 12, { text: "Onwards", steps: 1, quiet: true }],
  ],
  { tension: { start: 4, automatic: true }, journey: { distance: 6 } },
);

test("the GM steps tension, resets and undoes from the newest card, by keyboard", async () => {
  const page = await openFoundry();
  const uuid = await seed(page, watch, { replacement: false });
  const card = await rollWith(page, uuid, [3, 3]);
  const drawn = () => page.world.documents("RollTable")[0].results.map((row) => row.drawn);
  const step = async (name, now) => {
    await button(card, name).press("Enter");
    await eventually(() => storedNow(page.world, uuid)).toEqual(now);
    await eventually(() => words(card.locator(".zo-card-stepper strong"))).toBe(
      `Tension d${now.tension ?? 4}`,
    );
  };
  const moved = { progress: 1, rolls: 1, used: { z1o0: 1 } };
  await step("Raise tension", { ...moved, tension: 8 });
  expect(await card.locator(":focus").getAttribute("aria-label")).toBe("Raise tension");
  await step("Reset tension", moved);
  await step("Raise tension", { ...moved, tension: 6 });
  await step("Reset to start", {});
  await step("Undo reset", { ...moved, tension: 6 });
  expect(drawn()).toEqual([false, true]);
  await skipPause(page);
  await step("Undo last roll", {});
  await card.getByText("This roll was undone.").waitFor();
  expect(drawn()).toEqual([false, false]);
  await eventually(() => card.locator(":focus").innerText()).toBe("Undo last roll");
});

test("the GM reaches the controls before the first roll, and after the log is cleared", async () => {
  const page = await openFoundry();
  const uuid = await seed(page, { ...watch, name: "March" });
  const callUp = () => nextCard(page, () => tableMenu(page, "March", "Play controls"));
  await button(await callUp(), "Raise tension").press("Enter");
  await eventually(() => storedNow(page.world, uuid)).toEqual({ tension: 6 });
  expect(lastMessage(page.world).whisper).toEqual([users.gm]);
  expect(await words(await rollWith(page, uuid, [3, 3], { tensionDie: 12 }))).toContain(
    "Tension d12, next roll d8",
  );
  await page.evaluate(() =>
    ChatMessage.deleteDocuments(game.messages.contents.map(({ id }) => id)),
  );
  const card = await callUp();
  await card.getByText("Now: 1 of 6").waitFor();
  expect(await axeViolations(page, "#chat")).toEqual([]);
  await button(card, "Undo last roll").press("Enter");
  await eventually(() => storedNow(page.world, uuid)).toEqual({ tension: 6 });
});

test("a double click rolls once and undoes once, and a player is told of a reset", async () => {
  const gm = await openFoundry();
  const uuid = await seed(gm, march, { ownership: { default: 1 } });
  const player = await openFoundry({ world: gm.world, user: "roller" });
  await rollWith(gm, uuid, [1]);
  await nextCard(gm, () => doubleClick(button(cards(gm).first(), "Roll again")));
  await rollWith(gm, uuid, [1]);
  await eventually(() => words(inPlay(gm))).toContain("Now: 3 of 9");
  await doubleClick(button(inPlay(gm), "Undo last roll"));
  await gm.getByText("This roll was undone.").waitFor();
  await rollWith(gm, uuid, [1]);
  expect([storedNow(gm.world, uuid).progress, await cards(gm).count()]).toEqual([3, 4]);

  expect(await button(player, "Undo last roll").count()).toBe(0);
  await button(inPlay(gm), "Reset to start").press("Enter");
  await cards(player).last().getByText("The GM has since reset this").waitFor();
  await press(inPlay(gm), "Undo reset");
  await player.getByText("The GM has since reset this").waitFor({ state: "detached" });

  await player.evaluate(() => standIn.setMode("self"));
  await rollWith(player, uuid, [1]);
  await button(inPlay(gm), "Undo the hidden roll by Roller").waitFor();
  expect(await button(gm, "Undo last roll").count()).toBe(0);
});

test("the controls mend a step whose card was lost, and a damaged state", async () => {
  const page = await openFoundry();
  const uuid = await seed(page, march);
  await rollWith(page, uuid, [1]);
  page.world.failWrite(2, Infinity);
  expect(await callRoll(page, uuid)).toBe("writeFailed");
  page.world.failWrite(1, 0);
  await reload(page);
  await eventually(() => words(inPlay(page))).toContain("Now: 1 of 9");
  expect(await words(await rollWith(page, uuid, [1]))).toContain("2 of 9");
  expect(takeErrors(page)).toEqual([]);

  const flags = { "zones-and-odds": { play: "{" } };
  const plain = await seed(page, rowsOn("1d2", [[1, 2]], { name: "Plain" }));
  await page.evaluate(
    async ([uuid, flags]) => void (await (await fromUuid(uuid)).update({ flags })),
    [plain, flags],
  );
  const card = await rollWith(page, plain, [1]);
  expect(await words(card)).toContain("“Plain” is damaged");
  await button(card, "Reset to start").press("Enter");
  await button(card, "Reset to start").waitFor({ state: "detached" });
  expect(storedNow(page.world, plain)).toEqual({});
});
