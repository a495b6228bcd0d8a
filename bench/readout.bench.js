import { closePages, openFoundry, shutDown } from "../test/browser/harness.js";
import { cardData } from "../test/browser/system-cards.js";
import { checks, samples } from "../test/systems/samples.js";

const CARDS = 500;
const RUNS = 3;
const settings = { "alienrpg.evolved": false };

/** Milliseconds a card of the page's own processor time, which a busy machine hardly changes. */
async function timed(page, cards, work) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const clock = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * metrics.find(({ name }) => name === "ThreadTime").value;
  };
  const start = await clock();
  await page.evaluate(work);
  const time = (await clock()) - start;
  await session.detach();
  return time / cards;
}

/** Draws and lays out the whole log. */
function drawLog(page, cards) {
  return timed(page, cards, async () => {
    await ui.chat.render();
    document.body.getBoundingClientRect();
  });
}

/** The render hook alone, which is all the script that we add. */
async function runHooks(page, cards) {
  await page.evaluate(async () => {
    window.copies = [...document.querySelectorAll(".chat-message")].map((card) => {
      const copy = card.cloneNode(true);
      copy.querySelector(".zo-readout-root")?.remove();
      return [game.messages.get(card.dataset.messageId), copy];
    });
    // The log's own painting must be over before the clock starts.
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  });
  return timed(page, cards, () => {
    let drawn = 0;
    for (const [message, card] of window.copies) {
      Hooks.callAll("renderChatMessageHTML", message, card);
      if (game.system.id === "dnd5e") Hooks.callAll("dnd5e.renderChatMessage", message, card);
      if (card.querySelector(".zo-readout")) drawn++;
    }
    // Work put off until after the hook would escape the clock.
    if (drawn !== document.querySelectorAll(".zo-readout").length) {
      throw new Error("The readouts were not drawn within the hook.");
    }
  });
}

async function measure(name, system, messages, cards = CARDS) {
  const without = await openFoundry({ system, settings, module: false });
  const log = Array.from({ length: cards }, (_, index) => messages[index % messages.length]);
  await without.evaluate(async (log) => {
    await ChatMessage.createDocuments(log);
    await ui.chat.settled();
  }, log);
  // A GM, from whom no target is hidden.
  const page = await openFoundry({ world: without.world, user: "assistant" });

  // In turns, so that a busy machine slows both alike.
  const [off, on, hooks] = [[], [], []];
  for (let run = 0; run < RUNS; run++) {
    off.push(await drawLog(without, cards));
    on.push(await drawLog(page, cards));
    hooks.push(await runHooks(page, cards));
  }
  const readouts = await page.locator(".zo-readout").count();
  await closePages();
  const ms = (time) => Number(time.toFixed(3));
  return {
    log: name,
    cards,
    readouts,
    "ms a card, module off": ms(Math.min(...off)),
    "module on": ms(Math.min(...on)),
    added: ms(Math.min(...on) - Math.min(...off)),
    "of that, script": ms(Math.min(...hooks)),
  };
}

export default async function bench() {
  const all = [...samples, ...checks];
  const cardsOf = (system, skillRolls) =>
    all
      .filter((each) => each.system === system && Boolean(each.expect) === skillRolls)
      .map(({ id }) => cardData(system, id));
  const rows = [];
  try {
    for (const system of new Set(all.map((each) => each.system))) {
      rows.push(await measure(system, system, cardsOf(system, true)));
    }
    // The time for each card must not grow with their number, even where they supersede each other.
    for (const cards of [200, 2000]) {
      rows.push(
        await measure(
          "forbidden-lands",
          "forbidden-lands",
          cardsOf("forbidden-lands", true),
          cards,
        ),
      );
    }
    const tableDraws = cardsOf("t2k4e", false);
    rows.push(await measure("other rolls, in t2k4e", "t2k4e", tableDraws));
    rows.push(await measure("talk, in t2k4e", "t2k4e", [{ content: "<p>I open the door.</p>" }]));
    rows.push(await measure("rolls, in another system", "worldbuilding", tableDraws));
  } finally {
    await shutDown();
  }
  console.log(`A log in Chromium, drawn and laid out; processor time, the best of ${RUNS} runs.`);
  console.table(rows);
}
