import fc from "fast-check";
import { afterEach, expect, test } from "vitest";
import { parseTable } from "../../src/index.ts";
import { attempt, because, quote, Refusal } from "../../src/refusal.ts";
import { readModifier } from "../../src/tables/play/modifier.ts";
import { readRequest } from "../../src/tables/play/request.ts";
import { tomb } from "../../src/ui/builder/examples.ts";
import { readQuestion } from "../../src/ui/calculator/question.ts";
import { ImportInput } from "../../src/ui/import/input.ts";
import { targetsOf } from "../../src/ui/programmes/targets.ts";
import { explain, sayCount, sayList } from "../../src/ui/words.ts";
import { bestLanguage } from "../../src/web/language.ts";
import { speak } from "./languages.js";

afterEach(() => speak("en"));

test.each([
  [["de-AT", "en"], "de"],
  [["pt"], "pt-BR"],
  [["PT-pt"], "pt-BR"],
  [["it", "sv-FI", "de"], "sv"],
  [["en-GB", "de"], "en"],
  [["ja"], "en"],
  [[], "en"],
])("a browser that wants %j gets %s", (wanted, lang) => {
  expect(bestLanguage(wanted, ["en", "de", "pt-BR", "sv"])).toBe(lang);
});

test.each([
  [() => readQuestion("fbl 999b", null), "„Basiswürfel“ muss"],
  [() => readQuestion("fbl 4b 2 stress", null), "In Die Verbotenen Lande"],
  [() => readQuestion("vaesen supply 3", null), "nicht: Vorrat."],
  [() => parseTable("Roll 1000d1000\n1 Wolf\n2 Bear"), "ist zu viel"],
])(
  "a refusal keeps its code and message in German, and is worded wholly in it: %#",
  (work, words) => {
    const english = attempt(work);
    speak("de");
    const german = attempt(work);
    expect([german.code, german.message]).toEqual([english.code, english.message]);
    // As it arrives from the worker, or from the GM's browser.
    expect(explain(new Refusal(german.code, structuredClone(german.data)))).toContain(words);
  },
);

test("quotes nest, and what a user typed inside one stays as it is, in any language", () => {
  const typed = fc.oneof(fc.string(), fc.constantFrom("{game}", "{reason}", "Game.vaesen", "$&"));
  const property = fc.property(typed, (text) => {
    speak("de");
    const game = quote("Game.forbidden-lands");
    const inner = new Refusal("poolTextNotInGame", { game, text });
    const { code, data, message } = new Refusal("compareMistake", { number: 2, ...because(inner) });
    expect(message).toBe(`Roll 2: A pool in Forbidden Lands cannot have “${text}”.`);
    const german = explain(new Refusal(code, JSON.parse(JSON.stringify(data))));
    expect(german).toContain("In Die Verbotenen Lande");
    expect(german).toContain(`„${text}“`);
  });
  fc.assert(property, { seed: 9, numRuns: 20 });
});

test("plurals, lists and decimals are German", () => {
  speak("de");
  expect([1, 2].map((count) => sayCount("Pool.Successes", count))).toEqual([
    "1 Erfolg",
    "2 Erfolge",
  ]);
  expect(sayList(["A", "B", "C"])).toBe("A, B und C");
  expect(explain(new Refusal("targetsAboveHundred", { total: 100.5, over: 0.5 }))).toBe(
    "Die Prozente ergeben 100,5, also 0,5 mehr als 100.",
  );
  // The common zone is 16 of 36.
  expect(targetsOf(tomb()).at(-1).percent).toBe("44,44");
});

test("W and T are dice in a pool and in a modifier", () => {
  expect(readQuestion("t2k W10 T8", null)).toEqual(readQuestion("t2k d10 d8", null));
  expect(readModifier("1W4 - T6 + @attributes.wits2")).toBe("+1d4-d6+@attributes.wits2");
  expect(readRequest("Wald +1w4 W8").at(-1)).toEqual({
    table: "Wald",
    options: { modifier: "+1d4", tensionDie: 8 },
  });
});

test("the zones that an import leaves out are named in the user's language", async () => {
  speak("de");
  const input = new ImportInput();
  await input.load("Selten: Troll\nCommon: Crows");
  expect(input.design().zones.map(({ name }) => name)).toEqual([
    "Sehr selten",
    "Selten",
    "Gelegentlich",
    "Weniger häufig",
    "Common",
  ]);
});
