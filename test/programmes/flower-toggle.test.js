import { expect, test } from "vitest";
import { readStored, writeStored } from "../../src/tables/design/stored.ts";
import { tomb } from "../../src/ui/builder/examples.ts";
import { toggleFlower } from "../../src/ui/programmes/flower/toggle.ts";
import { outcomePrintLines, programmePrint, VIEWS } from "../../src/ui/programmes/index.ts";

/** With a save and a reload before it. */
const toggle = (design) => toggleFlower(readStored(writeStored({ design })).design);
const shown = (design) => ({ ...design, aside: undefined });

const withHex = (design, text) => ({
  ...design,
  flower: { ...design.flower, hexes: design.flower.hexes.with(0, { text, blocked: [] }) },
});

test("a flower that is unticked and ticked again is as it was, however often", () => {
  const weather = VIEWS.flower.example();
  let design = weather;
  for (let times = 0; times < 3; times++) {
    const off = toggle(design);
    expect(shown(off)).toEqual({ ...weather, flower: undefined });
    expect((design = toggle(off))).toEqual(weather);
  }
});

test("an ordinary table that is ticked and unticked is as it was, and typed hexes come back", () => {
  const plain = { ...tomb(), formula: "1d6+1d6" };
  expect(toggle(toggle(plain))).toEqual(plain);
  const typed = withHex(toggle(plain), "Sleet");
  const off = toggle(typed);
  expect(shown(off)).toEqual(plain);
  expect(toggle(off)).toEqual(typed);
});

test("what another table left behind does not come back", () => {
  toggle(VIEWS.flower.example());
  expect(toggle(tomb()).flower.hexes[0].text).toBe("Lich");
  const weather = VIEWS.flower.example();
  expect(toggleFlower(weather).zones).toBe(weather.zones);
});

test("a handout is told of tension, the distance and each outcome's part", () => {
  const design = { ...VIEWS.journey.example(), tension: { start: 4, automatic: true } };
  expect(programmePrint(design).lines.join(" ")).toMatch(/starts as a d4.* is 6 steps long/);
  expect(outcomePrintLines(design, { text: "Gale", steps: -2, quiet: true })).toEqual([
    "Quiet",
    "2 steps back",
  ]);
});
