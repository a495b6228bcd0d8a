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

/** Milliseconds from the next event of this type to the end of the first frame that shows all `texts`. */
function timeNext([type, texts]) {
  const isShown = (text) => document.querySelector(".zo-screen")?.textContent.includes(text);
  window.painted = (async () => {
    const { timeStamp } = await new Promise((resolve) =>
      addEventListener(type, resolve, { once: true, capture: true }),
    );
    do await new Promise(requestAnimationFrame);
    while (!texts.every(isShown));
    // A message posted from an animation frame arrives once that frame has been painted.
    const { port1, port2 } = new MessageChannel();
    port2.postMessage(0);
    await new Promise((resolve) => (port1.onmessage = resolve));
    return performance.now() - timeStamp;
  })();
}

/** Half of the tables are in a compendium, and five are pinned and in play. */
async function screen(size) {
  const page = await openFoundry({ packs: [{ id: "world.tables" }] });
  await page.evaluate(
    async ([design, size]) => {
      const { api } = game.modules.get("zones-and-odds");
      const places = ["Forest", "Marsh", "Tomb", "Harbour", "Road"];
      const pins = [];
      for (const name of places) {
        const table = await api.createTable({ ...design, name });
        await api.rollTable(table);
        pins.push(table.uuid);
      }
      await game.settings.set("zones-and-odds", "pins", JSON.stringify(pins));
      const half = (kind) =>
        Array.from({ length: size / 2 }, (_, i) => ({ name: `${places[i % 5]} ${kind} ${i}` }));
      await RollTable.createDocuments(half("encounters"));
      await RollTable.createDocuments(half("treasure"), { pack: "world.tables" });
    },
    [VOYAGE, size],
  );
  const time = async (type, texts, act) => {
    await page.waitForTimeout(type === "click" ? 500 : 80);
    await page.evaluate(timeNext, [type, texts]);
    await act();
    return page.evaluate(() => window.painted);
  };
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  const whole = ["from the start", `of ${(size + 5).toLocaleString("en")}`];
  const openings = [];
  for (let i = 0; i < 6; i++) {
    if (i > 0) await press("Close Window");
    openings.push(await time("click", whole, () => press("Play screen")));
  }
  const typed = [..."marsh encounters 10"];
  const keys = [];
  for (const key of [...typed, ...typed.map(() => "Backspace")]) {
    keys.push(await time("keydown", [], () => page.keyboard.press(key)));
  }
  await closePages();
  const at = (times, share) =>
    +times.toSorted((a, b) => a - b)[Math.floor(share * (times.length - 1))].toFixed(1);
  return {
    "first opening, ms": +openings[0].toFixed(1),
    "later openings, ms": at(openings.slice(1), 0.5),
    "keystroke, median ms": at(keys, 0.5),
    "95th percentile ms": at(keys, 0.95),
  };
}

/** A roll and a redraw are the module's own share, without the stand-in's. */
export default async function () {
  try {
    console.table({
      "200 tables and 200 cards": await measure(200),
      "2,000 tables and 2,000 cards": await measure(2000),
    });
    console.table({ "The play screen with 2,000 tables": await screen(2000) });
  } finally {
    await shutDown();
  }
}
