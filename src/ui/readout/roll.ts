import type { Details } from "../../refusal.ts";
import type { NamedChance } from "../../systems/check.ts";
import type { DetailedRoll } from "../../systems/system.ts";
import { rulesOf } from "../../year-zero/games.ts";
import { whyNoPush } from "../../year-zero/rolled.ts";

/** `game`, `dice`, `need`, `pushes` and `pushable`, and whatever else is known of the roller. */
export interface ReadoutRoll extends DetailedRoll {
  /** A later roll has taken this one's place. */
  readonly superseded?: boolean;
}

/** What the viewer has set. It is theirs alone, and is never stored. */
export interface Choices {
  readonly need?: number;
  /** Prayer dice. */
  readonly extraDice?: number;
  /** Asked for only when the roll does not give it. */
  readonly resolve?: number;
  /** An opponent's dice as they are typed, such as "3b 2s". */
  readonly against?: string;
  /** Where the card has boxes for it: the indices of the successes that are ticked for a reroll. */
  readonly release?: readonly number[];
  /** For a check that is about to be rolled, as it is typed. */
  readonly target?: string;
  readonly open?: boolean;
}

/** The roll as one viewer has set it up, which is all that a readout is made from. */
export function withChoices(roll: ReadoutRoll, choices: Choices) {
  const { game, dice, pushable, resolve } = roll;
  // A roll of all sixes can be pushed only for the dice that a prayer adds.
  const fewestPrayerDice = rulesOf(game).prayer && pushable && whyNoPush({ game, dice }) ? 1 : 0;
  return {
    ...roll,
    ...choices,
    fewestPrayerDice,
    extraDice: Math.max(choices.extraDice ?? 0, fewestPrayerDice),
    resolve: resolve ?? choices.resolve,
    lacksResolve: resolve === undefined,
  };
}

export type ViewedRoll = ReturnType<typeof withChoices>;

/** A string is certain, and has no chance to show. A warning is a key under `Readout.Warning`. */
export type LinePart = Figure | string | { readonly warning: string };

export interface Figure extends NamedChance {
  readonly data?: Details;
  /** It would put the character out of action. */
  readonly warns?: true;
}
