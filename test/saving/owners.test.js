import { expect, test } from "vitest";
import { chances, join, NAME, settled, update, withTomb } from "./steps.js";

test.each([
  ["roller", "player"],
  ["player", "roller"],
  ["player", "player"],
])(
  "of a %s and a %s who save at once with no GM, one is asked, and keeps the form",
  async (...users) => {
    const gm = await withTomb();
    await update(gm, NAME, { ownership: { default: 3 } });
    await gm.leave();
    const { world } = gm;
    const clients = [await join({ world, user: users[0] }), await join({ world, user: users[1] })];
    const forms = [await clients[0].open(NAME), await clients[1].open(NAME)];
    forms[0].type({ Common: "Moths" });
    forms[1].type({ "Very Rare": "Cats" });
    for (const { user } of clients) user.answers.push("Keep both");
    await Promise.all(forms.map(({ builder }) => builder.actions.save()));
    await settled();
    expect(clients.map(({ user }) => user.asked.length).sort()).toEqual([0, 1]);
    const loser = forms.find(({ user }) => user.asked.length === 1);
    expect(loser.user.told).toEqual([]);
    expect([loser.text("Common"), loser.text("Very Rare")]).toEqual(["Moths", "Cats"]);
    await loser.save();
    expect(chances(gm)).toMatchObject({ Moths: "4/9", Cats: "1/18" });
  },
);
