import { expect, test } from "vitest";
import { drawTable } from "../../src/tables/api.ts";
import { FORMATS } from "../../src/tables/write/format-table.ts";
import { list } from "../procedures/designs.js";
import { join, users } from "../saving/clients.js";
import { imported } from "./ways.js";

/** Presses Copy for each format, and then Copy link. Gives what was copied and told each time. */
async function copyEach(client, name) {
  const { actions } = (await client.open(name)).builder.panels.export;
  const presses = [
    ...FORMATS.map((_, index) => () => actions.copy({ dataset: { index } })),
    actions.link,
  ];
  const copies = [];
  client.user.pageAddress = () => "https://example.org/";
  client.user.copy = (text) => copies.push({ text, told: client.user.told });
  for (const press of presses) {
    client.user.told = [];
    await press();
  }
  expect(copies).toHaveLength(5);
  return copies;
}

const native = (gm, name, row) =>
  gm.RollTable.create({ name, formula: "1d1", results: [{ range: [1, 1], ...row }] });

/** "Road" calls the native "Cave", which links to the native "Vault". */
async function withRoad() {
  const gm = await join();
  const vault = await native(gm, "Vault", { name: "The true heir" });
  await native(gm, "Cave", { name: "A door", type: "document", documentUuid: vault.uuid });
  await gm.createTable(list("Road", ["Elk, {Cave}"]));
  return gm;
}

test("a copy rolls through native tables, also once it is saved in another world", async () => {
  for (const { text, told } of await copyEach(await withRoad(), "Road")) {
    expect(told).toEqual([expect.stringMatching(/copied/i)]);
    const [design, ...tables] = imported(text);
    expect(drawTable(design, { tables }).text).toContain("The true heir");
    const other = await join();
    await other.rollTable(await other.createTable(text));
    expect(other.game.messages.contents[0].content).toContain("The true heir");
  }
});

test("a deleted table is named as the table is copied", async () => {
  const gm = await withRoad();
  await gm.does(() => gm.table("Vault").delete());
  for (const { text, told } of await copyEach(gm, "Road")) {
    expect(told[0]).toMatch(/^“Cave” draws from “A door”, which is missing or has been deleted/);
    expect(imported(text).map(({ name }) => name)).toEqual(["Road", "Cave"]);
  }
});

test("a player's copy holds nothing of a table that they may not observe, and says so", async () => {
  const gm = await withRoad();
  await gm.does(() => gm.table("Road").update({ ownership: { [users.roller]: 3 } }));
  await gm.does(() => gm.table("Cave").update({ ownership: { [users.roller]: 2 } }));
  const player = await join({ world: gm.world, user: "roller" });
  for (const { text, told } of await copyEach(player, "Road")) {
    expect(told[0]).toBe(
      "“Cave” draws from a table that you may not see, so that one is left out.",
    );
    const copy = imported(text);
    expect(copy.map(({ name }) => name)).toEqual(["Road", "Cave"]);
    expect(JSON.stringify([text, told, copy])).not.toMatch(/Vault|heir/);
  }
});
