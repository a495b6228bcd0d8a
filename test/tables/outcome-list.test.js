import fc from "fast-check";
import { expect, test } from "vitest";
import { joinOutcomes, splitOutcomes } from "../../src/tables/design/outcome-list.ts";

test.each([
  ["Lich, Occultist,", ["Lich", "Occultist"]],
  ["Lich,Occultist\n", ["Lich", "Occultist"]],
  ["1,000 gold, 12,500,000 copper,2 rats", ["1,000 gold", "12,500,000 copper", "2 rats"]],
  ["1,5 kg d’or, Épée,0,25 l de vin", ["1,5 kg d’or", "Épée", "0,25 l de vin"]],
  ["1.000,50 €, 1,00,000 rupees, 3,1415", ["1.000,50 €", "1,00,000 rupees", "3,1415"]],
  ["1, 5 kg", ["1", "5 kg"]],
  ["1,2,3,40", ["1", "2", "3", "40"]],
  ["Rats 1d6,2d4 bats", ["Rats 1d6", "2d4 bats"]],
  ['"1,5 kg d’or", Épée', ["1,5 kg d’or", "Épée"]],
  ["A knight, asleep\r\n\r\nCrows", ["A knight, asleep", "Crows"]],
  ['"A knight, asleep", Crows', ["A knight, asleep", "Crows"]],
  ["“A knight, asleep”, Crows", ["A knight, asleep", "Crows"]],
  ['"Halt!", Crows', ['"Halt!"', "Crows"]],
  [
    "Bandits (tired, hungry), [[max(1d4, 2)]] rats",
    ["Bandits (tired, hungry)", "[[max(1d4, 2)]] rats"],
  ],
  ["Sad :(, Glad", ["Sad :(", "Glad"]],
  ["狼、熊，鹿", ["狼", "熊", "鹿"]],
  [" , ", []],
])("%j is split into %j", (typed, outcomes) => {
  expect(splitOutcomes(typed)).toEqual(outcomes);
});

test("whatever the outcomes, their field reads back as the same ones", () => {
  const text = fc
    .string({ unit: fc.constantFrom(...'a1 0,"()[]、“”'), minLength: 1, maxLength: 10 })
    .filter((each) => each === each.trim());
  fc.assert(
    fc.property(fc.array(text, { maxLength: 4 }), (texts) => {
      expect(splitOutcomes(joinOutcomes(texts))).toEqual(texts);
    }),
    { seed: 6, numRuns: 3000 },
  );
});
