import fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Tabs } from "../../src/foundry/tabs.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** One user's tabs. A message takes 10 ms, and a job answers with the number of its tab. */
function browser() {
  const open = new Map();
  const done = [];
  let opened = 0;
  return {
    open,
    done,
    async openTab(onGreeted) {
      const number = opened++;
      const send = (message) => {
        for (const [other, tab] of open.has(number) ? open : []) {
          if (other !== number) setTimeout(() => tab.receive(structuredClone(message)), 10);
        }
      };
      const tab = new Tabs(send, async (job) => {
        if (open.has(number)) done.push(job.name);
        return { number };
      });
      open.set(number, tab);
      tab.greet().then(() => onGreeted?.(tab));
      await vi.advanceTimersByTimeAsync(1_000);
      return tab;
    },
  };
}

test("a tab that is alone does its job without waiting", async () => {
  const tab = await browser().openTab();
  expect([await tab.run({}), await tab.isOldest(), vi.getTimerCount()]).toEqual([
    { number: 0 },
    true,
    0,
  ]);
});

test("a new tab knows of an older one by the time that its greeting resolves", async () => {
  const { openTab } = browser();
  const ranIn = [];
  const runJob = async (tab) => ranIn.push((await tab.run({})).number);
  await openTab(runJob);
  await openTab(runJob);
  expect(ranIn).toEqual([0, 0]);
});

test("the oldest open tab does every job once, however tabs are opened and closed", async () => {
  const step = fc.record({ kind: fc.constantFrom("open", "open", "close"), which: fc.nat(5) });
  const holds = async (steps) => {
    const { open, done, openTab } = browser();
    const asked = [];
    for (const [index, { kind, which }] of steps.entries()) {
      if (kind === "open") await openTab();
      else open.delete([...open.keys()][which % open.size]);
      const jobs = [...open].map(([number, tab]) => {
        asked.push(`${index} from ${number}`);
        return Promise.all([tab.run({ name: asked.at(-1) }), tab.isOldest()]);
      });
      await vi.runAllTimersAsync();
      const oldest = Math.min(...open.keys());
      expect(await Promise.all(jobs)).toEqual(
        [...open.keys()].map((number) => [{ number: oldest }, number === oldest]),
      );
    }
    expect(done.sort()).toEqual(asked.sort());
  };
  await fc.assert(fc.asyncProperty(fc.array(step, { maxLength: 10 }), holds), {
    seed: 2,
    numRuns: 60,
  });
});
