import { isPossible } from "../../../dice/chance.ts";
import { quote, Refusal } from "../../../refusal.ts";
import { range } from "../../../tables/range.ts";
import { GAME_IDS, rulesOf } from "../../../year-zero/games.ts";
import { SIDE_ROLLS, type GameId, type SideRoll } from "../../../year-zero/rules.ts";
import { lasting, RESOURCE_DICE, spellOdds } from "../../../year-zero/side-rolls.ts";
import { betweenOf } from "../../../year-zero/sums.ts";
import { requireInRange } from "../../fields.ts";
import { gameName } from "../../games.ts";
import { chanceView, number } from "../../numbers.ts";
import { say, sayCount } from "../../words.ts";
import { oddsWords, pattern, takeGame } from "../odds-words.ts";
import { DEFAULT_GAME } from "./setup.ts";
import { normalised } from "./text.ts";

/** "resource d8", "supply 4" or "spell 3". */
export interface SideRollQuestion {
  readonly game: GameId;
  readonly sideRoll: SideRoll;
  /** The resource die's faces, the supply's level or the spell's dice. */
  readonly size: number;
}

export const MOST_SUPPLY = 20;
export const MOST_SPELL_DICE = 20;
const OVERCHARGES_SHOWN = 3;
/** A card gives the chance of lasting this many rolls, unless it is within `NEGLIGIBLE` of 0 or 1. */
const ROLLS_SHOWN = [1, 2, 3, 5, 10, 15, 20, 30, 50];
const NEGLIGIBLE = 0.01;

/** `null` if the text names no side roll. Each belongs to one game, which need not be named. */
export function readSideRoll(text: string, worldGame: GameId | null): SideRollQuestion | null {
  const { game: named, rest } = takeGame(normalised(text));
  const words = oddsWords();
  const sideRoll = SIDE_ROLLS.find((roll) => pattern`${words.sideRoll[roll]}`.test(rest));
  if (!sideRoll) return null;
  const has = (id: GameId) => rulesOf(id).sideRolls?.includes(sideRoll);
  const game = named ?? [worldGame, ...GAME_IDS].find((id) => id && has(id)) ?? DEFAULT_GAME;
  const name = quote(`Calculator.SideRoll.${sideRoll}.Name`);
  if (!has(game)) throw new Refusal("sideRollNotInGame", { game: quote(`Game.${game}`), name });

  const amount = rest
    .replace(pattern`${words.sideRoll[sideRoll]}`, " ")
    .replace(pattern`${words.filler}`, " ")
    .replace(/^[\s,:]+|[\s,:]+$/g, "");
  if (sideRoll === "resource") {
    const size = RESOURCE_DICE.find((faces) => amount.replace(/^1?d/, "") === String(faces));
    if (!size) throw new Refusal("resourceNotADie");
    return { game, sideRoll, size };
  }
  const size = /^\d+$/.test(amount) ? Number(amount) : NaN;
  const max = sideRoll === "supply" ? MOST_SUPPLY : MOST_SPELL_DICE;
  requireInRange({ name: sideRoll, label: name, value: size, min: 1, max });
  return { game, sideRoll, size };
}

export function spellFigures(dice: number) {
  const { mishap, overcharge } = spellOdds(dice);
  const between = betweenOf(overcharge);
  return [
    { label: say("Calculator.SideRoll.Mishap"), chance: mishap },
    ...range(1, OVERCHARGES_SHOWN).map((levels) => ({
      label: say("Calculator.SideRoll.Overcharge", { levels }),
      chance: between(levels),
    })),
  ];
}

/** The first row is the one that a line of text shows. */
export function sideRollView({ game, sideRoll, size }: SideRollQuestion) {
  return {
    game: gameName(game),
    title: sayCount(`Calculator.SideRoll.${sideRoll}.Title`, size),
    note: say(`Calculator.SideRoll.${sideRoll}.Note`),
    rows: sideRoll === "spell" ? spellRows(size) : lastingRows(sideRoll, size),
  };
}

function spellRows(dice: number) {
  return spellFigures(dice)
    .filter(({ chance }) => isPossible(chance))
    .map(({ label, chance }) => ({ label, chance: chanceView(chance) }));
}

function lastingRows(kind: "supply" | "resource", size: number) {
  const level = kind === "supply" ? size : RESOURCE_DICE.indexOf(size) + 1;
  const levels = lasting(kind, level, Math.max(...ROLLS_SHOWN));
  const { average, left } = levels.at(-1) as (typeof levels)[number];
  const leftRows = ROLLS_SHOWN.flatMap((rolls) => {
    const chance = left[rolls];
    if (!chance || chance.value <= NEGLIGIBLE || chance.value >= 1 - NEGLIGIBLE) return [];
    return { label: sayCount("Calculator.SideRoll.LeftAfter", rolls), chance: chanceView(chance) };
  });
  const chance = { percent: number(average.value), detail: average.fraction };
  return [{ label: say("Calculator.SideRoll.Average"), chance }, ...leftRows];
}
