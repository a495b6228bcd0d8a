import fc from "fast-check";
import { expect, test } from "vitest";
import { nearName } from "../../src/tables/play/near-name.ts";

const NAMES = ["ravenmoor encounters", "ravenmoor", "tomb encounters", "forest", "inn"];

test.each([
  ["ravnmoor", "ravenmoor"],
  ["ravenmor encunters", "ravenmoor encounters"],
  ["tmob", "tomb encounters"],
  ["forrest", "forest"],
  ["ann", undefined],
  ["desert", undefined],
  ["forest ".repeat(10_000), undefined],
])("case %#: the near name is the one with the fewest slips, or none", (typed, near) => {
  expect(nearName(typed, NAMES)).toBe(near);
});

test("a name is found after any one slip, and one of other letters never is", () => {
  const word = fc.stringMatching(/^[a-m]{5,12}$/);
  fc.assert(
    fc.property(word, fc.nat(), (name, place) => {
      const at = place % (name.length - 1);
      const [before, a, b, after] = [name.slice(0, at), name[at], name[at + 1], name.slice(at + 2)];
      for (const slip of [b, `z${b}`, `${a}z${b}`, b + a]) {
        expect(nearName(before + slip + after, ["nopqrstuv", name])).toBe(name);
      }
      expect(nearName(name, ["nopqrstuv"])).toBeUndefined();
    }),
    { seed: 1 },
  );
});
