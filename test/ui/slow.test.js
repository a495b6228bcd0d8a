import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { attempt, Refusal } from "../../src/refusal.ts";
import { findAmong } from "../../src/tables/draw/find-tables.ts";
import { rollableDesign } from "../../src/tables/draw/rollable.ts";
import { tally } from "../../src/tables/draw/tally/tally.ts";
import { count } from "../../src/ui/slow/count.ts";
import { JOBS } from "../../src/ui/slow/jobs.ts";
import { Loader } from "../../src/ui/slow/loader.ts";
import { asData } from "../../src/ui/slow/tally-job.ts";
import { designOf, randomPlan } from "../procedures/designs.js";

function watched(loader) {
  const shown = [];
  const screen = { update: () => shown.push(loader.result) };
  return { shown, load: (input, work) => loader.load(screen, [input], work) };
}

test("work comes later, and only the latest comes at all", async () => {
  const loader = new Loader();
  const { shown, load } = watched(loader);
  let signal;
  load(1, (watch) => ((signal = watch.signal), sleep(20, "stale")));
  await sleep(0);
  expect(load(2, () => sleep(40, "fresh"))).toMatchObject({ isBusy: true, result: undefined });
  expect(signal.aborted).toBe(true);
  await loader.ended;
  expect([shown, loader.isBusy]).toEqual([["fresh"], false]);
});

test("the same inputs start no work again, and a result stays until the next arrives", async () => {
  const loader = new Loader();
  const { load } = watched(loader);
  const work = vi.fn(async () => "first");
  load(1, work);
  await load(1, work).ended;
  expect([load(1, work).isBusy, work.mock.calls.length]).toEqual([false, 1]);
  expect(load(2, async () => "second")).toMatchObject({ isBusy: true, value: "first" });
});

test("with a pause, a run of keystrokes starts the work once", async () => {
  const loader = new Loader(20);
  const { shown, load } = watched(loader);
  const started = [];
  const type = (text) => load(text, async () => (started.push(text), text));
  await type("a").ended;
  for (const text of ["ab", "abc", "abcd"]) type(text);
  await loader.ended;
  expect(started).toEqual(["a", "abcd"]);
  expect(shown).toEqual(["a", "abcd"]);
});

test("a refusal is a result to show", async () => {
  const loader = new Loader();
  await watched(loader).load(1, () => Promise.reject(new Refusal("tableIsGone"))).ended;
  expect([loader.value, loader.problem]).toEqual([undefined, new Refusal("tableIsGone").message]);
});

test("a job is done once for equal input, and one that was refused is refused again", async () => {
  const run = vi.spyOn(JOBS.fitRanges, "run");
  const fit = (...percents) => count("fitRanges", ["1d4", percents]);
  for (let time = 0; time < 2; time++) {
    expect((await fit(25, 75)).ranges).toEqual([[[1, 1]], [[2, 4]]]);
    await expect(fit(25, 80)).rejects.toMatchObject({ code: "targetsAboveHundred" });
  }
  expect(run).toHaveBeenCalledTimes(2);
  run.mockRestore();
});

test("an aborted count rejects", async () => {
  const signal = AbortSignal.abort("dropped");
  await expect(count("countTotals", { formula: "2d6" }, { signal })).rejects.toBe("dropped");
});

test("tables that were sent to the worker tally as they do on the page", () => {
  const when = ["night"];
  fc.assert(
    fc.property(randomPlan, (plan) => {
      const tables = plan.map((each) => rollableDesign(designOf(each)));
      const find = findAmong(tables);
      const sent = structuredClone({ ...asData(tables[0], find), when });
      expect(attempt(() => JOBS.tally.run(sent))).toEqual(
        attempt(() => tally(tables[0], find, { when })),
      );
    }),
    { seed: 18, numRuns: 25 },
  );
});
