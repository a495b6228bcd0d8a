import { describe, expect, test } from "vitest";
import { editRow, join, NAME, update, users, withTomb } from "../saving/steps.js";

const FIVE = {
  "Very Rare": "Ant",
  Rare: "Bat",
  Uncommon: "Cat",
  "Less Common": "Dog",
  Common: "Elk",
};

/** Each gives a new form, and a way to open its table in a second tab. */
const HOSTS = {
  async Foundry() {
    const gm = await join();
    const form = await gm.open();
    const second = async () => (await join({ world: gm.world })).open(form.builder.savedName);
    return { form, second, hear() {} };
  },
  async "the page"() {
    const tab = await join({ module: false });
    const form = await tab.openOnPage();
    const { localStorage } = tab;
    return {
      form,
      second: async () =>
        (await join({ module: false, localStorage })).openOnPage(form.builder.design.id),
      hear: () => tab.does(() => tab.dispatchEvent(new Event("storage"))),
    };
  },
};

describe.each(Object.entries(HOSTS))("in %s", (_, start) => {
  test("typing that a saved example has covered is asked about, and can be gone back to", async () => {
    const { form } = await start();
    form.type(FIVE);
    form.example("Hoard");
    form.example("On the old road");
    await form.save();
    expect(form.builder.hasUnsavedWork).toBe(true);
    expect(await form.close("Go back to it")).toBe(false);
    expect(form.text("Common")).toBe("Elk");
    expect(await form.close("Save", "Save as a new table")).toBe(true);
  });

  test("each covered table is asked about, but not one that was only looked at", async () => {
    const { form } = await start();
    form.type(FIVE);
    form.example("On the old road");
    form.type({ Common: "Mud" });
    form.example("Hoard");
    form.import("Alpha\n1 Ant\n2 Asp");
    expect(await form.close("Save", "Discard them", "Discard them")).toBe(true);
    expect(form.user.asked.slice(1)).toEqual([
      expect.stringContaining("“On the old road”"),
      expect.stringContaining("“Untitled table”"),
    ]);
  });

  test.each([
    ["nothing", () => {}],
    ["typing", (form) => form.type({ Rare: "x" })],
    ["another example", (form) => form.example("Hoard")],
  ])("typing that Undo took away with its example is asked about after %s", async (then, act) => {
    const { form } = await start();
    form.example("On the old road");
    form.type({ Common: "Mud" });
    form.undo();
    act(form);
    const first = then === "nothing" ? [] : ["Discard them"];
    expect(await form.close(...first, "Go back to it")).toBe(false);
    expect(form.text("Common")).toBe("Mud");
  });

  test("a form follows a save from a second tab, and Undo has what it held", async () => {
    const { form, second, hear } = await start();
    form.type(FIVE);
    await form.save();
    const other = await second();
    other.type({ Common: "Fox" });
    await other.save();
    await hear();
    expect([form.text("Common"), form.view.status]).toEqual(["Fox", "Saved"]);
    expect(form.view.undo).toBe("Undo changes from elsewhere");
    form.undo();
    expect([form.text("Common"), form.view.status]).toEqual(["Elk", "Not saved"]);
  });

  test("a form with typing of its own keeps it, and says that the table has changed", async () => {
    const { form, second, hear } = await start();
    form.type(FIVE);
    await form.save();
    form.type({ Rare: "Boar" });
    const other = await second();
    other.type({ Common: "Fox" });
    await other.save();
    await hear();
    expect([form.text("Rare"), form.text("Common")]).toEqual(["Boar", "Elk"]);
    expect(form.notices).toContain("changed elsewhere");
    await form.trySave("Keep both");
    await form.save();
    expect([form.text("Rare"), form.text("Common"), form.notices]).toEqual(["Boar", "Fox", ""]);
  });
});

test("a row that is reworded in Foundry's sheet ends the form's “Saved”", async () => {
  const gm = await withTomb();
  const form = await gm.open(NAME);
  await editRow(gm, NAME, 2, { description: "Dragon" });
  expect([form.view.status, form.notices]).toEqual([
    "Not saved",
    expect.stringContaining("changed elsewhere"),
  ]);
});

test("a player's open form does not follow a table that is no longer shared with them", async () => {
  const gm = await withTomb();
  await update(gm, NAME, { ownership: { [users.player]: 2 } });
  const theirs = await (await join({ world: gm.world, user: "player" })).open(NAME);
  await update(gm, NAME, { ownership: { [users.player]: 0 } });
  const form = await gm.open(NAME);
  form.type({ Common: "The traitor" });
  await form.save();
  expect(theirs.text("Common")).toBe("Skeletons");
});

test("the views follow tension as it rises in play", async () => {
  const gm = await join();
  const form = await gm.open();
  form.example("Rising tension");
  await form.save();
  const shown = async () => {
    await form.builder.refresh();
    const { tensionDie, results, total } = form.builder.figures.survey;
    return [tensionDie, Number(results[0].ways) / Number(total)];
  };
  expect(await shown()).toEqual([4, 1 / 8]);
  gm.scriptDice([3, 3]);
  await gm.does(() => form.builder.actions.roll());
  expect(await shown()).toEqual([6, 1 / 6]);
});
