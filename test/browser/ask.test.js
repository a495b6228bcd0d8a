import { list } from "../procedures/designs.js";
import {
  axeViolations,
  doubleClick,
  expect,
  notifications,
  openFoundry,
  reload,
  scriptDice,
  tableMenu,
  test,
  testBothVersions,
  users,
} from "./browser-test.js";
import { button, eventually, march, press, seed, storedNow, unfold, words } from "./play-steps.js";

const MENU = "Ask a player to roll…";
const REFUSED =
  "This roll cannot be made just now, and the GM has been told why. Your card is still good.";

const rumours = list("Rumours", ["Miller [once]", "Well [once]", "Baron [once]"]);

const asks = (page) => page.locator(".zo-ask");
const results = (page) => page.locator(".zo-card:not(.zo-ask)");
const dialog = (page) => page.locator("dialog").filter({ has: button(page, "Ask") });
const join = (gm, user, more) => openFoundry({ world: gm.world, user, ...more });
const rolls = ({ world }) => world.documents("ChatMessage").filter(({ rolls }) => rolls.length > 0);
const told = async (page) => (await notifications(page)).map(({ text }) => text);
const buttonsOf = (card) => card.locator("button").allInnerTexts();

/** Asks the connected players, and any `others`. */
async function ask(gm, table, others = []) {
  await tableMenu(gm, table, MENU);
  for (const name of others) await dialog(gm).getByRole("checkbox", { name }).check();
  await press(dialog(gm), "Ask");
  await dialog(gm).waitFor({ state: "detached" });
}

/** The dice are thrown in the GM's tab. */
async function answer(gm, player, faces) {
  await scriptDice(gm, faces);
  await press(asks(player), "Roll");
  await eventually(() => words(asks(player).last())).toContain("has rolled.");
  await eventually(() => player.locator(".zo-ask:focus").count()).toBe(1);
}

/** Sends what the button of this card would, and resolves to the code of any refusal. */
function sendJob(page, data) {
  return page.evaluate(async (data) => {
    const job = { id: foundry.utils.randomID(), name: "ask", asker: game.user.id, data };
    return (await game.users.activeGM.query("zones-and-odds.job", job)).refused;
  }, data);
}

testBothVersions("two players who cannot read a table each get a rumour of their own", async () => {
  const gm = await openFoundry();
  const uuid = await seed(gm, rumours);
  const [first, second] = [await join(gm, "player"), await join(gm, "roller")];
  await ask(gm, "Rumours");
  await eventually(() => asks(second).allInnerTexts()).toHaveLength(1);
  expect(await words(asks(first))).toBe("Rumours Player is asked to roll. Roll");
  expect(await buttonsOf(asks(gm))).toEqual([]);
  expect(await axeViolations(first, ".zo-ask")).toEqual([]);

  await answer(gm, first, [2]);
  await eventually(() => words(results(first))).toMatch(/^(?=.*Well)(?=.*33\.3)/);
  expect(await buttonsOf(results(first))).toEqual([]);
  expect(rolls(gm)[0].speaker.alias).toBe("Player");
  expect(JSON.parse(rolls(gm)[0].rolls[0]).total).toBe(2);

  await answer(gm, second, [2, 3]);
  // A chance of 50%, or the dice, would tell what the first player's roll has used up.
  await eventually(() => words(results(second))).toBe("Baron Rumours");
  expect(JSON.parse(rolls(gm)[1].rolls[0]).formula).toBe("0");
  expect(rolls(gm)[1].content).not.toContain("%");
  expect(await first.locator("body").innerHTML()).not.toContain("Baron");
  expect(await second.locator("body").innerHTML()).not.toContain("Well");
  expect(storedNow(gm.world, uuid).used).toEqual({ "1-0": 1, "2-0": 1 });

  await press(results(gm).first(), "Reveal");
  await eventually(() => results(second).allInnerTexts()).toEqual([
    expect.stringContaining("Well"),
    expect.stringContaining("50.00%"),
  ]);
  await results(gm).last().getByRole("button", { name: /^Undo/ }).press("Enter");
  await eventually(() => storedNow(gm.world, uuid).used).toEqual({ "1-0": 1 });
  expect(await buttonsOf(asks(second))).toEqual([]);
});

testBothVersions("a private table is nameless and blind, even for its owner", async () => {
  const gm = await openFoundry();
  const owned = { ownership: { default: 3 } };
  await seed(gm, list("Traitor", ["Butler", "Duke"], { secret: true }), owned);
  await seed(gm, list("Omens", ["{Traitor}", "Crows"]), owned);
  const player = await join(gm, "player");
  await ask(gm, "Omens");
  await eventually(() => words(asks(player))).toBe(
    "A roll that only the GMs see Player is asked to roll. Roll",
  );
  expect(await words(asks(gm))).toBe("Omens Player is asked to roll.");
  await answer(gm, player, [1, 2]);
  await eventually(() => words(results(gm))).toMatch(/Duke.*Reveal/);
  expect(rolls(gm)).toMatchObject([{ blind: true, whisper: [users.gm, users.assistant] }]);
  await eventually(() => player.locator(".chat-message").count()).toBe(2);
  const log = (await player.locator(".chat-message").allInnerTexts()).join();
  expect(log).not.toMatch(/Omens|Traitor|Duke|Reveal/);
});

test("a reroll is kept from the player once the table has become private", async () => {
  const gm = await openFoundry();
  const names = await seed(gm, list("Names", ["Ann", "Bob"]));
  await seed(gm, list("Guest", ["{Names} arrives"]), { ownership: { default: 2 } });
  const player = await join(gm, "player");
  await ask(gm, "Guest");
  await answer(gm, player, [1, 1]);
  await eventually(() => words(results(player))).toContain("Ann");
  expect(await buttonsOf(results(player))).toEqual([]);
  // A design that cannot be read makes its table private.
  await gm.evaluate(async (uuid) => {
    await (await fromUuid(uuid)).update({ flags: { "zones-and-odds": { design: "{" } } });
  }, names);
  await unfold(results(gm));
  await scriptDice(gm, [2]);
  await results(gm).locator("[data-do=reroll]").last().dispatchEvent("click");
  await eventually(() => rolls(gm)[0].content).toContain("Bob");
  expect(rolls(gm)[0]).toMatchObject({ blind: true, whisper: [users.gm, users.assistant] });
});

testBothVersions("a card is good for one roll, by the player it was given to", async () => {
  const gm = await openFoundry();
  const uuid = await seed(gm, march);
  const player = await join(gm, "player");
  await ask(gm, "March");
  await asks(player).waitFor();
  const [card] = gm.world.documents("ChatMessage");
  const other = await join(gm, "roller");
  expect(await asks(other).count()).toBe(0);
  expect(await sendJob(other, card._id)).toBe("notAsked");
  const copy = await player.evaluate(
    async ({ content, flags }) => (await ChatMessage.create({ content, flags })).id,
    card,
  );
  expect(await sendJob(player, copy)).toBe("notAsked");
  expect(await buttonsOf(asks(player))).toEqual(["Roll"]);
  expect(rolls(gm)).toEqual([]);

  await other.close();
  const [otherTab] = await Promise.all([join(gm, "player"), join(gm, "gm")]);
  await Promise.all([doubleClick(button(asks(player), "Roll")), sendJob(otherTab, card._id)]);
  await eventually(() => words(asks(otherTab).first())).toBe("March Player has rolled.");
  expect(rolls(gm)).toHaveLength(1);
  await gm.evaluate((id) => game.messages.get(id).delete().then(Boolean), rolls(gm)[0]._id);
  await reload(player);
  await eventually(() => words(asks(player).first())).toBe("March Player has rolled.");
  expect(await sendJob(player, card._id)).toBe("notAsked");
  expect(storedNow(gm.world, uuid)).toMatchObject({ progress: 1 });
});

testBothVersions("a refused roll tells only the GM why, and leaves the card good", async () => {
  const gm = await openFoundry();
  const rows = [{ range: [1, 1], description: "Pearl", drawn: true }];
  const uuid = await gm.evaluate(async (results) => {
    const data = { name: "Loot", formula: "1d1", replacement: false, results };
    return (await RollTable.create(data)).uuid;
  }, rows);
  const player = await join(gm, "player");
  await ask(gm, "Loot");
  await press(asks(player), "Roll");
  await eventually(() => told(player)).toEqual([REFUSED]);
  expect((await told(gm)).at(-1)).toMatch(/^Player could not make the roll.*Loot/);

  await gm.close();
  await player.waitForFunction(() => !game.users.activeGM);
  await press(asks(player), "Roll");
  await eventually(async () => (await told(player)).at(-1)).toMatch(/^A GM must be connected/);

  const assistant = await join(gm, "assistant");
  await assistant.evaluate(async (uuid) => void (await fromUuidSync(uuid).resetResults()), uuid);
  const isDrawn = () => gm.world.documents("RollTable")[0].results[0].drawn;
  // The step and the mark are written, and then the card is not.
  gm.world.failWrite(3);
  await press(asks(player), "Roll");
  await eventually(async () => (await told(player)).at(-1)).toBe(REFUSED);
  expect([isDrawn(), rolls(gm)]).toEqual([false, []]);
  await answer(assistant, player, [1]);
  await eventually(() => words(results(player))).toContain("Pearl");
  expect(isDrawn()).toBe(true);

  await ask(assistant, "Loot");
  await assistant.evaluate(async (uuid) => void (await fromUuidSync(uuid).delete()), uuid);
  await press(asks(player), "Roll");
  await eventually(() => told(player)).toHaveLength(4);
  expect((await told(player)).at(-1)).toBe(REFUSED);
  expect(await buttonsOf(asks(player))).toEqual(["Roll"]);
});

test("a compendium's table can be asked of a player who joins later", async () => {
  const pack = "world.tales";
  const gm = await openFoundry({ packs: [{ id: pack, type: "RollTable", label: "Tales" }] });
  const name = "<b>Tales</b> [[1d4]]";
  await seed(gm, { ...rumours, name }, { pack });
  await gm.evaluate((pack) => standIn.openPack(pack), pack);
  await ask(gm, name, ["Roller"]);
  await asks(gm).waitFor();
  const without = await join(gm, "roller", { module: false });
  await eventually(async () => (await words(asks(without))).replaceAll("\u2060", "")).toBe(
    `${name} Roller is asked to roll.`,
  );
  const player = await join(gm, "roller");
  await answer(gm, player, [1]);
  await eventually(() => words(results(player))).toContain("Miller");
  expect(gm.world.documents("RollTable", pack)[0].flags["zones-and-odds"].play).toContain("0-0");
});

test("the dialog has connected players first and ticked, and says when nobody is asked", async () => {
  const gm = await openFoundry();
  await seed(gm, rumours);
  await join(gm, "roller");
  await tableMenu(gm, "Rumours", MENU);
  const boxes = dialog(gm).getByRole("checkbox");
  await boxes.first().waitFor();
  expect(
    await boxes.evaluateAll((all) =>
      all.map(({ parentElement, checked }) => [parentElement.textContent.trim(), checked]),
    ),
  ).toEqual([
    ["Roller", true],
    ["Player not connected", false],
  ]);
  expect(await axeViolations(gm, "dialog")).toEqual([]);
  await boxes.first().uncheck();
  await press(dialog(gm), "Ask");
  await eventually(() => told(gm)).toEqual(["No player was ticked, so nobody was asked."]);
  expect(gm.world.documents("ChatMessage")).toEqual([]);

  const { stores } = gm.world.saved();
  stores.world.User = stores.world.User.filter(({ _id }) => _id === users.gm);
  const alone = await openFoundry({ stores });
  await tableMenu(alone, "Rumours", MENU);
  await eventually(() => told(alone)).toEqual(["This world has no players to ask."]);
});
