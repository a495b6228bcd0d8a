import fc from "fast-check";
import { afterEach, describe, expect, test } from "vitest";
import { attempt, Refusal } from "../../src/refusal.ts";
import { questionFragment, withFragment } from "../../src/ui/calculator/address.ts";
import { formulasOf } from "../../src/ui/calculator/compare/view.ts";
import { readOpponent } from "../../src/ui/calculator/pool/text.ts";
import { formulaAt } from "../../src/ui/calculator/reference/ranks.ts";
import { newCalculatorState } from "../../src/ui/calculator/state.ts";
import { readCheckText } from "../../src/ui/calculator/check/text.ts";
import { ENGLISH_WORDS, oddsWords } from "../../src/ui/calculator/odds-words.ts";
import { PRESETS } from "../../src/ui/calculator/check/presets.ts";
import { readQuestion } from "../../src/ui/calculator/question.ts";
import { flattened, sentencesOf, speak, TAGS, TRANSLATIONS } from "./languages.js";

afterEach(() => speak("en"));

const english = flattened(ENGLISH_WORDS);

/** Questions for each meaning, with its English word in brackets. */
const QUESTIONS = {
  "kind.base": ["fbl 4 [base] 2s", "fbl [base] 4"],
  "kind.skill": ["fbl 4b 2 [skill]"],
  "kind.stress": ["alien 4b 2 [stress]"],
  "kind.gear": ["fbl 4b 2 [gear]"],
  "kind.negative": ["fbl 4b 2 [negative]"],
  "kind.artifact": ["fbl 4b d8 [artifact]"],
  "kind.ammo": ["t2k d8 d10 3 [ammo]"],
  "kind.trouble": ["old west 2b 5 [trouble]"],
  "option.need": ["vaesen 6 [need] 2"],
  "option.pushes": ["fbl 4b [pushes] 2"],
  "option.extraDice": ["coriolis 6 [prayer] 1"],
  "option.resolve": ["alien evolved 5b 2s [resolve] 3"],
  "option.damage": ["fbl 4b [damage] 2"],
  "option.armour": ["fbl 4b damage 2 [armour] 3"],
  "sideRoll.resource": ["[resource] d8"],
  "sideRoll.supply": ["[supply] 4"],
  "sideRoll.spell": ["[spell] 3"],
  target: ["1d20+5 [dc] 15", "1d20 [dc]: 15 # mit y de", "pathfinder 7 vs [dc] 20"],
  bonus: ["dragonbane 12 2 [boons]", "coc 55 +2 [bonus]", "coc 55 [bonus] 2"],
  penalty: ["dragonbane 12 [bane]", "coc 55 -1 [penalty]"],
  "band.to": ["2d6: 7 [to] 9"],
  "band.orLess": ["2d6: 6 [or less] ohne Glück", "d100 45 [or less]"],
  "band.orMore": ["2d6: 10 [or more]", "1d20 adv 11 [or more]", "savage d8 6 [or more]"],
  compare: ["[compare] d8 vs d10"],
  "measure.exactly": ["2d6 vs 1d12 [exactly]", "2d6 [exactly] 7"],
  "measure.atLeast": ["2d6 vs 1d12 [at least]", "3d6 [at least] 11"],
  "measure.atMost": ["2d6 vs 1d12 [at most]", "3d6 [at most] 11"],
  against: ["2d6 [vs] 1d12", "vaesen 5 [vs] 4"],
  modifier: ["vaesen 5 [mod] 2"],
  always: ["vaesen 5 [always]"],
  advantage: ["1d20+5 [adv] dc 15", "blade runner d10 d8 [adv]", "dragonbane 12 +1 [adv]"],
  disadvantage: ["1d20+5 [dis] dc 15", "blade runner d10 d8 [dis]", "dragonbane 12 -1 [dis]"],
  keep: ["4d6 [keep] 3 highest 12+"],
  drop: ["4d6 [drop] lowest"],
  highest: ["4d6 keep [highest] 3"],
  lowest: ["4d6 drop 2 [lowest]"],
  dice: ["coc 55 +2 [dice] bonus", "coc 55 +2 bonus [dice]", "4d6 drop lowest [die]"],
  filler: ["fbl 4b [and] 2s"],
  push: ["vaesen 5 with [push]"],
  successes: ["vaesen 5 need 2 [successes]"],
};

function questionsFor(meaning) {
  const [group, id] = meaning.split(".");
  if (group === "preset") return [`[${english[meaning][0]}] ${PRESETS[id].example}`];
  if (group !== "game") return QUESTIONS[meaning];
  return [`[${english[meaning][0]}] ${/twilight|blade/.test(id) ? "d8" : 4}`];
}

function read(text) {
  const question = readQuestion(text, null);
  if (typeof question !== "string") return question;
  const check = readCheckText(question);
  return { ...check, formula: check.formula.trim() };
}

/** The context tells these apart, as it does in English. */
const MAY_SHARE = ["option.need,successes", "option.pushes,push", "dice,filler"];

describe.each(TRANSLATIONS)("lang/%s.json", (tag) => {
  const sentences = sentencesOf(tag);
  const ownWords = () => {
    speak(tag);
    return Object.entries(flattened(oddsWords())).flatMap(([meaning, words]) =>
      words.filter((word) => !english[meaning].includes(word)).map((word) => ({ meaning, word })),
    );
  };

  test("has words for each meaning but the names of games, and for no other", () => {
    const given = Object.keys(sentences).flatMap((key) => /^Words\.(.*)/.exec(key)?.[1] ?? []);
    expect({
      missing: Object.keys(QUESTIONS).filter((meaning) => !given.includes(meaning)),
      unknown: given.filter((meaning) => !(meaning in english)),
    }).toEqual({ missing: [], unknown: [] });
  });

  test("none of its words has a second meaning, or is a die's letter", () => {
    const words = ownWords();
    const all = Object.entries(flattened(oddsWords()));
    const clashes = words.flatMap(({ word }) => {
      const meanings = String(all.flatMap(([name, known]) => (known.includes(word) ? name : [])));
      const shared = meanings.includes(",") && !MAY_SHARE.includes(meanings);
      return shared || /^[a-dtwx]$/.test(word) ? `${word}: ${meanings}` : [];
    });
    expect(clashes).toEqual([]);
  });

  test("each of its words asks what the English one does, which still works", () => {
    const failed = ownWords().flatMap(({ meaning, word }) =>
      questionsFor(meaning).flatMap((question) => {
        const [usual, own] = ["$1", word].map((put) => question.replace(/\[(.*)\]/, put));
        const [wanted, found] = [read(usual), attempt(() => read(own))];
        if (found instanceof Refusal) return `${own}: ${found.message}`;
        return JSON.stringify(found) === JSON.stringify(wanted) ? [] : `${own} is not ${usual}`;
      }),
    );
    expect(failed).toEqual([]);
  });

  test("the commands that it suggests can be read", () => {
    speak(tag);
    const suggested = [sentences["Odds.Example"], sentences["Pool.Example"]]
      .flatMap((text) => text.split(/(?:^|\s\S+\s)\/(?:odds|pool) /))
      .filter(Boolean);
    expect(suggested.map(read)).toHaveLength(4);
  });
});

describe.each(TAGS)("a link that was made in %s", (from) => {
  const fresh = newCalculatorState(null);
  const SENT = {
    check: [
      "1W20+5 <advantage> <against> <target>: 15 # ohne Glück, y de",
      "1d20[mit y de] <filler> <disadvantage> 11 <band.orMore>",
      "4d6rk3 <measure.atMost> 9",
      "5d6 <keep> 3 <highest> <measure.atLeast> 12",
      "4d6 <drop> <lowest>: 6 <band.orLess> ohne y sans, 7 <band.to> 9, 10 <band.orMore> mot",
      "<preset.coc>: 55 +2 <dice> <bonus> <filler> 1 <penalty>",
      "pf2e +7 <against> <target> 18 <advantage>",
    ],
    compare: ["1d20 <advantage>", "4d6 <drop> <highest>"],
    pool: ["3 <kind.base> <filler> 2 <kind.skill> <modifier> 1", "<kind.base>: 3, <kind.gear>: 1"],
    ranks: ["1d20 + rank <advantage>", "6d6 <keep> <highest> rank"],
  };
  const stateOf = (view, text) => ({
    ...fresh,
    view,
    check: text,
    comparison: { rolls: ["2d6", text, "", ""], measure: "atMost" },
    pool: { ...fresh.pool, against: text },
    rankFormula: text,
  });
  /** Without spaces, which follow the words' lengths, and without the names that a preset gives. */
  function meaningOf({ view, check, comparison, pool, rankFormula }) {
    const meaning = {
      check: () => [read(check), check.split("#")[1]],
      compare: () => formulasOf(comparison),
      pool: () => readOpponent(pool.against, pool.game),
      ranks: () => formulaAt(rankFormula, 2),
    }[view]();
    const isNamed = view === "check" && meaning[0].game;
    const shown = (key, value) => (isNamed && /^(name|game)$/.test(key) ? undefined : value);
    return JSON.stringify(meaning, shown).replaceAll(" ", "");
  }

  test.each(TAGS)("asks the same in %s", (to) => {
    const property = fc.property(fc.infiniteStream(fc.nat()), (picks) => {
      for (const [view, texts] of Object.entries(SENT)) {
        speak(from);
        const words = flattened(oddsWords());
        const pick = (list) => list[picks.next().value % list.length];
        const text = pick(texts).replace(/<(.*?)>/g, (_, meaning) => pick(words[meaning]));
        const state = stateOf(view, text);
        const [meant, fragment] = [meaningOf(state), questionFragment(state)];
        speak(to);
        expect(meaningOf(withFragment(fresh, fragment)), text).toBe(meant);
      }
    });
    fc.assert(property, { seed: 20 + TAGS.indexOf(to), numRuns: 10 });
  });
});
