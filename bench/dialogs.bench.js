import { openDnd5eDialog, openPathfinderDialog } from "../test/browser/check-dialogs.js";
import { closePages, openFoundry, shutDown } from "../test/browser/harness.js";
import * as windows from "../test/browser/pool-dialog-windows.js";

const DIALOGS = [
  ["forbidden-lands", windows.forbiddenLands, {}, "[name=base]"],
  ["mutant-year-zero", windows.mutantYearZero, { rollName: "MYZ.SKILL_FIGHT" }, "[name=base]"],
  ["blade-runner", windows.bladeRunner, { dice: [12, 10] }],
  ["t2k4e", windows.twilight2000, { sizes: [12, 10] }],
  ["yzecoriolis", windows.coriolis, { rollData: { rollType: "general", attribute: 5, skill: 4 } }],
  ["dnd5e", openDnd5eDialog, { options: { target: 15 } }, "[name$=situational]"],
  ["pf2e", openPathfinderDialog, { dc: { value: 15 }, substitutions: [] }],
];

/** Times the frames' callbacks after each of many changes, and the layout that they leave to do. */
async function changeOften(field) {
  const times = [];
  const input = document
    .querySelector(".zo-readout-dialog")
    .closest(".application")
    .querySelector(field ?? "input, button");
  for (let change = 0; change < 40; change++) {
    let start;
    requestAnimationFrame(() => (start = performance.now()));
    if (field) input.value = 2 + (change % 9);
    input.dispatchEvent(new Event("input", { bubbles: true }));
    await new Promise((done) => {
      requestAnimationFrame(() => {
        document.body.getBoundingClientRect();
        done(times.push(performance.now() - start));
      });
    });
  }
  return times.sort((a, b) => a - b);
}

export default async function bench() {
  const rows = {};
  try {
    for (const [system, open, facts, field] of DIALOGS) {
      const page = await openFoundry({ system });
      await page.evaluate(open, facts);
      await page.locator(".zo-readout-dialog summary").click();
      const times = await page.evaluate(changeOften, field);
      const ms = (time) => Number(time.toFixed(1));
      rows[system] = {
        "median, ms": ms(times[times.length >> 1]),
        "slowest, ms": ms(times.at(-1)),
      };
      await closePages();
    }
  } finally {
    await shutDown();
  }
  console.log("Reading a dialog again, with its line open, and laying it out:");
  console.table(rows);
}
