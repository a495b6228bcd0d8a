import {
  axeViolations,
  chat,
  describe,
  doubleClick,
  expect,
  openFoundry,
  openWeb,
  test,
} from "./browser-test.js";

async function inFoundry(options) {
  const page = await openFoundry(options);
  await chat(page, "/odds");
  return page;
}

const hosts = {
  "the web page": () => openWeb({ hash: "#calculator" }),
  "Foundry v13": () => inFoundry({ version: 13, user: "player" }),
};

const field = (page, label) => page.getByLabel(label, { exact: true });
const button = (page, name) => page.getByRole("button", { name, exact: true });
const shows = (page, text) => page.locator(".zo-answer:visible", { hasText: text }).waitFor();
const focused = (page) => page.evaluate(() => document.activeElement.id);
const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

describe.each(Object.keys(hosts))("the calculator in %s", (host) => {
  test("answers for a pool, a check and a reference table", async () => {
    const page = await hosts[host]();
    const expectAccessible = async () =>
      expect(await axeViolations(page, ".zo-calculator")).toEqual([]);

    await shows(page, "Gear damage");
    await expectAccessible();
    await field(page, "Game").selectOption("vaesen");
    await shows(page, "costs a Condition");
    await button(page, "Raise: Dice").focus();
    await page.keyboard.press("Enter");
    await page.keyboard.press("Enter");
    // Six dice: 1 - (5/6)^6, and 1 - (5/6)^12.
    await page.getByRole("status").getByText("66.51% to succeed, or 88.78% with a push.").waitFor();
    expect(await focused(page)).toBe("zo-calculator-base-d6-more");
    await field(page, "Dice").fill("101");
    await shows(page, "from 0 to 100");

    await button(page, "Skill check").click();
    await field(page, "Check").fill("2d6 >= 8");
    await shows(page, "41.67% to roll 8 or more on 2d6");
    expect(await page.locator(".zo-marked").innerText()).toBe("8");
    await page.getByText("The chance of each bar").click();
    await expectAccessible();
    await field(page, "Chance wanted, %").fill("70");
    await shows(page, "For about 70%");
    await page.locator(".zo-nearest button").click();
    await shows(page, "72.22% to roll 6 or more");
    expect(await field(page, "Check").inputValue()).toBe("2d6 >= 6");
    expect(await page.locator(".zo-totals").isVisible()).toBe(true);

    await button(page, "Rank and score").click();
    await field(page, "Highest rank").fill("2");
    await field(page, "Lowest score").fill("6");
    await field(page, "Highest score").fill("7");
    await expect.poll(() => page.locator(".zo-reference td").count()).toBe(4);
    await expectAccessible();
    await button(page, "Copy as CSV").click();
    await expect
      .poll(async () => (await clipboard(page)).split(/\r?\n/))
      .toEqual(["Score,Rank 1,Rank 2", "6,16.67%,72.22%", "7,0%,58.33%", ""]);
    await button(page, "Copy as Markdown").click();
    await expect.poll(() => clipboard(page)).toContain("| 6     | 16.67% | 72.22% |");
    expect(await button(page, "Save as a journal entry").count()).toBe(0);
  });
});

test("a large check is typed without losing a key, and a phone needs no sideways scroll", async () => {
  const viewport = { width: 340, height: 700 };
  const page = await openWeb({ hash: "#calculator", theme: "dark", viewport });
  const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  await shows(page, "Cost of pushing");
  expect(await overflow()).toBe(0);
  await button(page, "Skill check").click();
  await field(page, "Check").clear();
  await field(page, "Check").pressSequentially("1000d20 >= 10501", { delay: 40 });
  await shows(page, "to roll 10,501 or more on 1000d20");
  expect(await page.locator(".zo-check-bar").count()).toBeLessThanOrEqual(61);
  expect(await focused(page)).toBe("zo-calculator-check");
  expect(await overflow()).toBe(0);
  await field(page, "Check").fill("1d1x >= 4");
  await page.locator(".zo-problem", { hasText: "“x”" }).waitFor();
  await button(page, "Reference tables").click();
  await shows(page, "Successes by dice");
  expect(await overflow()).toBe(0);
  expect(await axeViolations(page)).toEqual([]);
});

test("a player opens it by a button, on the world's game, and finds it as they left it", async () => {
  const settings = { "alienrpg.evolved": true };
  const page = await openFoundry({ user: "player", system: "alienrpg", settings });
  await page.locator("#scene-controls").getByRole("button", { name: "Odds calculator" }).click();
  expect(await field(page, "Game").locator("option").first().getAttribute("value")).toBe(
    "alien-evolved",
  );
  await field(page, "Resolve").fill("3");
  await shows(page, "Success that survives panic");
  expect(await button(page, "Roll").count()).toBe(0);
  await page.locator(".application").getByRole("button", { name: /close/i }).click();
  await page.locator(".zo-calculator").waitFor({ state: "detached" });
  await page.locator("#tables").getByRole("button", { name: "Odds calculator" }).click();
  await button(page, "Post the odds to chat").click();
  await page.locator(".chat-message", { hasText: "Resolve: 3" }).waitFor();
});

test("a GM saves a reference table as a shaded journal entry", async () => {
  const page = await inFoundry({ settings: { "zones-and-odds.game": "vaesen" } });
  await button(page, "Reference tables").click();
  await button(page, "Save as a journal entry").click();
  await expect.poll(() => page.world.documents("JournalEntry")).toHaveLength(1);
  const [{ name, pages }] = page.world.documents("JournalEntry");
  expect(name).toBe("Successes by dice, no push (Vaesen)");
  expect(pages[0].text.content).toMatch(/background-color: rgba[^>]*>66\.51%/);
});

test("lengthy dice are counted in a worker, which stops when the input changes", async () => {
  const page = await openWeb({ hash: "#calculator" });
  await page.locator("[data-view=check]").click();
  const started = page.waitForEvent("worker");
  await field(page, "Check").fill("100d20r1dh1dl1 >= 80");
  const stopped = (await started).waitForEvent("close");
  await page.locator("progress[value]").waitFor();
  // The answer to the question before must not be taken for this one's.
  expect(await page.locator(".zo-check-curve").count()).toBe(0);
  await field(page, "Check").fill("60d20dh5dl5 > 1000");
  await stopped;
  await shows(page, "0% to roll more than 1,000");
});

test("a preset fills in the check, a slip gets an offer, and rolls are compared", async () => {
  const page = await inFoundry({ theme: "light" });
  await button(page, "Skill check").click();
  await field(page, "Game preset").selectOption("savage");
  await shows(page, "81.25% to succeed in Savage Worlds");
  expect(await field(page, "Check").inputValue()).toBe("savage d8");
  expect(await axeViolations(page, ".zo-calculator")).toEqual([]);
  await field(page, "Check").fill("1d8x>=4");
  await button(page, "1d8x >= 4").click();
  await shows(page, "62.50% to roll 4 or more on 1d8x");
  expect(await field(page, "Game preset").inputValue()).toBe("none");
  await doubleClick(button(page, "Post the odds to chat"));

  await button(page, "Compare").click();
  await field(page, "Roll 3").fill("3d4");
  await field(page, "Chart").selectOption("atLeast");
  await shows(page, "1d12 against 3d4");
  expect(await axeViolations(page, ".zo-calculator")).toEqual([]);
  await button(page, "Post the odds to chat").click();
  await page.locator(".chat-message", { hasText: "2d6 against 3d4" }).waitFor();
  expect(page.world.documents("ChatMessage")).toHaveLength(2);
});

test("a preset's fields follow its text, and a German link opens in English", async () => {
  const page = await openWeb({ hash: "#calculator", locale: "de-DE" });
  await page.locator("[data-view=check]").click();
  const check = page.locator("[name=check]");
  await check.fill("coc 55 +1 Strafwürfel");
  expect(await field(page, "Fertigkeit").inputValue()).toBe("55");
  await page.locator("#zo-calculator-preset-bonus-more").click();
  expect(await check.inputValue()).toBe("coc 55");
  await check.fill("1W20+5 Vorteil SG 15");
  await button(page, "Link kopieren").click();
  await page.locator(".zo-toast").waitFor();
  const reader = await openWeb({ hash: new URL(await clipboard(page)).hash });
  await shows(reader, "79.75%");
});
