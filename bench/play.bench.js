import { closePages, openFoundry, shutDown } from "../test/browser/harness.js";

const ROLLS = 20;
const VOYAGE = {
  name: "Voyage",
  formula: "2d6",
  zones: [{ name: "", ranges: [[2, 12]], outcomes: [{ text: "Onwards", steps: 1 }] }],
  journey: { distance: null },
};

/** Milliseconds that the profiler finds in the module's own script. */
async function scriptTime(page, work, argument) {
  const session = await page.context().newCDPSession(page);
  await session.send("Profiler.enable");
  await session.send("Profiler.setSamplingInterval", { interval: 200 });
  await session.send("Profiler.start");
  await page.evaluate(work, argument);
  const { profile } = await session.send("Profiler.stop");
  await session.detach();
  // A sample is ours if the innermost frame that has a file is in the module.
  const [byId, ours] = [new Map(profile.nodes.map((node) => [node.id, node])), new Set()];
  const visit = ({ id, callFrame: { url }, children = [] }, inside) => {
    if (url ? url.includes("/modules/") : inside) ours.add(id);
    for (const child of children) visit(byId.get(child), ours.has(id));
  };
  visit(profile.nodes[0], false);
  const micros = profile.samples.reduce(
    (sum, id, i) => sum + (ours.has(id) ? profile.timeDeltas[i] : 0),
    0,
  );
  return micros / 1000;
}

async function measure(size) {
  const page = await openFoundry();
  await page.evaluate(
    async ([design, size]) => {
      const { api } = game.modules.get("zones-and-odds");
      window.roll = () => api.rollTable(table);
      const table = await api.createTable(design);
      const { flags, ...card } = (await window.roll()).message.toObject();
      const copies = (make) => Array.from({ length: size - 1 }, (_, i) => make(i));
      const { roll } = flags["zones-and-odds"];
      await RollTable.createDocuments(copies((i) => ({ name: `Table ${i}`, formula: "1d6" })));
      await ChatMessage.createDocuments(
        copies((i) => ({
          ...card,
          flags: { "zones-and-odds": { roll: { ...roll, id: `copy${i}` } } },
        })),
      );
      await ui.chat.settled();
    },
    [VOYAGE, size],
  );
  const rolls = async (count) => {
    for (let i = 0; i < count; i++) await window.roll();
    await ui.chat.settled();
  };
  const redraw = await scriptTime(page, () => ui.chat.render());
  await page.locator(".chat-message").last().getByText("Roll again").waitFor();
  await page.evaluate(rolls, 5);
  const roll = await scriptTime(page, rolls, ROLLS);
  await closePages();
  return {
    "a roll, ms": +(roll / ROLLS).toFixed(2),
    "a card in a redraw, ms": +(redraw / size).toFixed(3),
  };
}

/** The module's own share, without the stand-in's. */
export default async function () {
  try {
    console.table({
      "200 tables and 200 cards": await measure(200),
      "2,000 tables and 2,000 cards": await measure(2000),
    });
  } finally {
    await shutDown();
  }
}
