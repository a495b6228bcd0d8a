import { openFoundry, shutDown } from "../test/browser/harness.js";
import { button, HOSTS, openSection, savedTables } from "../test/browser/import-steps.js";
import { importSource } from "../tools/source.js";

const SAVES = 15;

/** Each table has a sub-table, and each other document some text with links. */
function fillWorld(page, size) {
  return page.evaluate(async (size) => {
    const { parseTable, toRollTables } = game.modules.get("zones-and-odds").api;
    const many = (make) => Array.from({ length: size }, (_, i) => make(`Number ${i}`, i));
    const zones = "Very Rare: A, B\nRare: C, D, E\nUncommon: F\nLess Common: G\nCommon: H";
    const tables = many((name) => toRollTables(parseTable(`${name}\n${zones}`).design)).flat();
    await RollTable.createDocuments(tables, { keepId: true, keepEmbeddedIds: true });
    const text = (i) => `${"Some words. ".repeat(200)} @UUID[RollTable.${tables[2 * i]._id}]`;
    await Actor.createDocuments(many((name, i) => ({ name, system: { notes: text(i) } })));
    await Item.createDocuments(many((name, i) => ({ name, system: { notes: text(i) } })));
    await Scene.createDocuments(many((name, i) => ({ name, flags: { world: { text: text(i) } } })));
    await game.modules.get("zones-and-odds").api.openBuilder(game.tables.getName("Number 0"));
  }, size);
}

/** Every save rewrites a sub-table, and so looks for other tables that draw from it. */
async function savesIn(size) {
  const page = await openFoundry();
  await fillWorld(page, size);
  const profiler = await page.context().newCDPSession(page);
  await profiler.send("Profiler.enable");
  await page.evaluate(() => {
    const proto = Object.getPrototypeOf(RollTable.prototype);
    const { toObject } = proto;
    window.reads = 0;
    proto.toObject = function (...args) {
      window.reads += 1;
      return toObject.apply(this, args);
    };
  });
  const saves = [];
  for (let save = 0; save <= SAVES; save++) {
    await page.locator(".zo-zone textarea").nth(1).fill(`C, D, Version ${save}`);
    // Longer than a double click.
    await page.waitForTimeout(400);
    const told = await page.evaluate(() => ((window.reads = 0), standIn.notifications.length));
    await profiler.send("Profiler.start");
    await page.getByRole("button", { name: "Save", exact: true }).press("Enter");
    await page.waitForFunction((told) => standIn.notifications.length > told, told);
    // The builder reads its table again once the writes have settled.
    await page.waitForTimeout(400);
    const { profile } = await profiler.send("Profiler.stop");
    saves.push({ ms: ownTime(profile), reads: await page.evaluate(() => window.reads) });
  }
  await page.close();
  const median = (key) => saves.map((save) => save[key]).sort((a, b) => a - b)[SAVES >> 1];
  return { "ms in our script": Number(median("ms").toFixed(1)), "documents read": median("reads") };
}

/** The stand-in redraws its sidebar at every write, which is no part of our share. */
function ownTime({ nodes, samples, timeDeltas }) {
  const ours = nodes.filter(({ callFrame }) =>
    /\/(?:modules\/zones-and-odds|web)\//.test(callFrame.url),
  );
  const ids = new Set(ours.map(({ id }) => id));
  return samples.reduce((sum, id, i) => sum + (ids.has(id) ? timeDeltas[i] / 1000 : 0), 0);
}

/** Imports tables that each have a shared zone and call the last one, and keeps them all. */
async function keeping(host, count) {
  const page = await HOSTS[host]();
  const table = (i) =>
    `Table ${i}\nVery Rare: A\nRare: B, C, D\nUncommon: E\nLess Common: F\nCommon: G {Gems}`;
  const texts = [...Array.from({ length: count - 1 }, (_, i) => table(i)), "Gems\n1 Opal\n2 Jade"];
  await openSection(page, "Import");
  // Playwright's `fill` types line by line, which a paste does not.
  await page.getByLabel("Paste a table").evaluate((box, text) => {
    box.value = text;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }, texts.join("\n\n"));
  const keep = button(page, `Keep all ${count} tables`);
  await keep.waitFor();
  const profiler = await page.context().newCDPSession(page);
  await profiler.send("Profiler.enable");
  await profiler.send("Profiler.start");
  await keep.click();
  await keep.waitFor({ state: "detached" });
  // What follows a save, such as binding the calls that waited, counts too.
  await page.waitForTimeout(1000);
  const { profile } = await profiler.send("Profiler.stop");
  if ((await savedTables(page)).length < count) throw new Error("Not every table was kept.");
  await page.close();
  return ownTime(profile);
}

async function keepingIn(host) {
  const few = await keeping(host, 30);
  const many = await keeping(host, 300);
  if (many > 15 * few) process.exitCode = 1;
  return {
    "30 tables, ms": Math.round(few),
    "300 tables, ms": Math.round(many),
    "ratio, at most 15": Number((many / few).toFixed(1)),
  };
}

/** Rows that share the totals evenly, but for a gap that gives the audit repairs to work out. */
function longTable(count, faces, rows) {
  const width = Math.floor((count * faces - count + 1) / rows);
  const results = Array.from({ length: rows }, (_, i) => ({
    _id: `row${i}`,
    range: [count + i * width, i === rows - 1 ? count * faces : count + (i + 1) * width - 1],
    description: `Outcome ${i}`,
  }));
  return { name: "Long", formula: `${count}d${faces}`, results };
}

async function longTables() {
  const { adoptTable, compile, readNativeTable, auditReport } = await importSource(
    ...["adopt", "compile", "table"].map((file) => `src/tables/native/${file}.ts`),
    "src/tables/audit/report.ts",
  );
  const ms = (work) => {
    const before = process.cpuUsage();
    work();
    return Math.round(process.cpuUsage(before).user / 1000);
  };
  const timed = (...shape) => {
    const table = readNativeTable(longTable(...shape));
    const holed = { ...table, rows: table.rows.toSpliced(table.rows.length >> 1, 1) };
    return {
      "audit, CPU ms": ms(() => auditReport({ table: holed, linked: new Map() })),
      "compile, CPU ms": ms(() => compile(adoptTable(table))),
    };
  };
  return {
    "1,000 rows on 1000d20": timed(1000, 20, 1000),
    "10,000 rows on 10000d2": timed(10_000, 2, 10_000),
  };
}

export default async function bench() {
  console.table(await longTables());
  try {
    console.table({
      "keeping an import in Foundry": await keepingIn("the v14 stand-in"),
      "keeping an import on the page": await keepingIn("the web page"),
    });
    console.table({
      "a save among 500 documents": await savesIn(100),
      "a save among 5,000 documents": await savesIn(1000),
    });
  } finally {
    await shutDown();
  }
}
