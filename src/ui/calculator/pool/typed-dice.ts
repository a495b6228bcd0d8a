import { Refusal } from "../../../refusal.ts";
import { rulesOf } from "../../../year-zero/games.ts";
import { modified } from "../../../year-zero/modifier.ts";
import { POOL_LIMITS, type Die, type GameId } from "../../../year-zero/rules.ts";
import { requireInRange } from "../../fields.ts";
import { meaningsOf, oddsWords } from "../odds-words.ts";
import {
  amountOf,
  isCount,
  isDie,
  isOption,
  notInGame,
  unreadable,
  type Phrase,
} from "./phrases.ts";
import {
  asFormula,
  chosenDice,
  diceOf,
  dieTypesOf,
  hasStepDice,
  heldDice,
  slotOf,
  type HeldDice,
  type PoolSetup,
} from "./setup.ts";

/** A pool's dice as one would type them. */
export function diceAsText(setup: PoolSetup): string {
  const { game } = setup;
  const base = sum(heldDice(setup).filter(isBase));
  const parts = heldDice(setup).map((dice) => {
    if (dieTypesOf(game).length === 1) return dice.count;
    // A step d6 is written as such only among two dice, since "2d6 d8" would not read back.
    const isSize = dice.faces > 6 || (isBase(dice) && hasStepDice(game) && base <= 2);
    return isSize ? asFormula(dice) : `${dice.count}${oddsWords().kind[dice.kind][0] ?? ""}`;
  });
  return parts.join(" ");
}

/** The setup with the dice that one side's phrases name, after their modifiers. */
export function withDice(setup: PoolSetup, phrases: readonly Phrase[]): PoolSetup {
  const { game } = setup;
  const amounts = phrases.filter((phrase) => !isOption(phrase));
  const modifiers = modifiersAmong(game, amounts);
  const dice = amounts
    .filter((phrase) => !modifiers.includes(phrase))
    .map((phrase) => diceIn(game, phrase));
  requireTrouble(game, dice);
  const takenAsBase = unnamedAmong(game, dice);
  const by = modifiers.reduce((all, { sign = "", amount = "" }) => all + Number(sign + amount), 0);
  const most = POOL_LIMITS.modifier;
  requireInRange({ name: "modifier", value: by, min: -most, max: most });

  const typed = chosenDice({ ...setup, counts: countsOf(dice) });
  const { dice: changed, need = 0, stressRemoved } = modified(game, typed, by);
  const counts = countsOf(changed);
  const result = { ...setup, counts, need: Math.max(need, setup.need), stressRemoved, takenAsBase };
  // Refuses a pool that is out of bounds.
  diceOf(result);
  return result;
}

function countsOf(dice: readonly (Die & { count?: number })[]) {
  const counts: Record<string, number> = {};
  for (const die of dice) counts[slotOf(die)] = (counts[slotOf(die)] ?? 0) + (die.count ?? 1);
  return counts;
}

/** A signed number changes a pool that has base dice. But "4+2+1" may be three kinds of dice. */
function modifiersAmong(game: GameId, phrases: readonly Phrase[]): Phrase[] {
  const signed = phrases.filter(({ sign }) => sign);
  const base = phrases.filter((phrase) => !phrase.sign && isBase(diceIn(game, phrase)));
  const minus = signed.find(({ sign }) => sign === "-");
  if (base.length === 0) return minus ? unreadable(`-${amountOf(minus)}`) : [];
  return base.some(isCount) ? signed.filter(({ mayJoin }) => !mayJoin) : signed;
}

function diceIn(game: GameId, phrase: Phrase) {
  const kinds = meaningsOf(oddsWords().kind, phrase.word);
  if (phrase.word && kinds.length === 0) return unreadable(phrase.word);
  const [count, faces = "6"] = amountOf(phrase).split("d");
  // Trouble dice are the first of the pool, and so are counted with its base dice.
  const trouble = kinds.includes("trouble") && "trouble" in rulesOf(game).dice;
  const die = dieTypesOf(game).find(
    (type) =>
      (!phrase.word || trouble || kinds.includes(type.kind)) && type.faces === Number(faces),
  );
  if (!die) throw notInGame(game, phrase);
  return { ...die, phrase, trouble, count: count ? Number(count) : 1 };
}

type TypedDice = ReturnType<typeof diceIn>;

const isBase = ({ kind }: Die) => kind === "base";
const sum = (dice: readonly HeldDice[]) => dice.reduce((all, { count }) => all + count, 0);

function requireTrouble(game: GameId, dice: readonly TypedDice[]): void {
  const trouble = dice.filter((die) => die.trouble);
  const first = rulesOf(game).dice.trouble?.firstOfPool ?? 0;
  if (trouble.length > 0 && sum(trouble) !== Math.min(first, sum(dice.filter(isBase)))) {
    throw new Refusal("poolTextTrouble", { count: first });
  }
}

/**
 * Dice with no word are base dice. Beside other base dice, as the 2 of "4b 2", that may be a slip,
 * so this gives their amount for a note. "alien 5d6 2d6" hardly means seven base dice, nor
 * "t2k B C 3" five, and both are refused.
 */
function unnamedAmong(game: GameId, dice: readonly TypedDice[]): string | undefined {
  const base = dice.filter(isBase);
  const other = dieTypesOf(game).find((die) => !isBase(die));
  const isStepDie = ({ phrase, count }: TypedDice) =>
    hasStepDice(game) && isDie(phrase) && count === 1;
  const [unnamed, second] = base.filter(
    (die) => !die.phrase.word && die.faces === 6 && !isStepDie(die),
  );
  if (!other || !unnamed || base.length < 2) return undefined;
  if (hasStepDice(game) && sum(base) > 2) {
    throw new Refusal("poolTextManyStepDice", { count: (second ?? unnamed).count });
  }
  if (second) throw new Refusal("poolTextWithoutKinds", { kind: other.kind });
  return unnamed.phrase.amount;
}
