import { expect, test } from "vitest";
import { FrequencyTab } from "../../src/ui/programmes/frequency.ts";
import { rowsOn } from "./designs.js";

test("a fit that is taken while it is counted keeps what was typed meanwhile", async () => {
  const design = rowsOn("1d4", [
    [1, 2, { text: "Rain" }],
    [3, 4, { text: "Sun" }],
  ]);
  const editor = { design, change: (changed) => (editor.design = changed) };
  // As when the tab has been folded away: no update asks for its view.
  const screen = { update() {}, focus() {} };
  const tab = new FrequencyTab(editor);
  tab.view(screen);
  for (const [target, value] of ["25", "75"].entries()) {
    tab.fields.percent({ value, closest: () => ({ dataset: { target } }) });
  }
  tab.view(screen);
  const taking = tab.actions.take(undefined, screen);
  editor.change({ ...design, name: "Weather" });
  await taking;
  expect(editor.design.name).toBe("Weather");
  expect(editor.design.zones.map(({ ranges }) => ranges)).toEqual([[[1, 1]], [[2, 4]]]);
});
