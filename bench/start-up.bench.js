import { closePages, openFoundry, shutDown } from "../test/browser/harness.js";
import { ensureBuilt } from "../tools/ensure-built.js";

const RUNS = 9;
const BUDGET_MS = 100;

/** The processor time of a page's main thread, from its first byte until `ready`. */
async function startUp(query) {
  // The clock needs a page to run in. This one has never seen the module.
  const page = await openFoundry({ module: false });
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  await page.goto(`/game?theme=dark${query}`);
  await page.waitForFunction(() => window.game?.ready);
  const { metrics } = await session.send("Performance.getMetrics");
  await closePages();
  return 1000 * metrics.find(({ name }) => name === "ThreadTime").value;
}

const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];

export default async function () {
  try {
    await ensureBuilt("module");
    const [off, on] = [[], []];
    for (let run = 0; run < RUNS; run++) {
      off.push(await startUp("&off"));
      on.push(await startUp(""));
    }
    const added = median(on) - median(off);
    console.log(`An empty world starts in ${median(off).toFixed(0)} ms without the module.`);
    console.log(`Its script, styles, language and hooks add ${added.toFixed(0)} ms.`);
    console.log(`Medians of ${RUNS} first loads. The budget is ${BUDGET_MS} ms.`);
    if (added >= BUDGET_MS) process.exitCode = 1;
  } finally {
    await shutDown();
  }
}
