import type { GameId, Kind, RolledDie } from "../year-zero/rules.ts";

/** The dice on the table, as a chat message tells of them. */
export interface Reading {
  readonly game: GameId;
  readonly dice: readonly RolledDie[];
  readonly need: number;
  readonly pushes: number;
  readonly pushable: boolean;
}

/** What else changes the odds or the words. It comes from the message or from the actor. */
export interface Circumstances {
  /** The ones showing cost again on a further push, although the earlier push paid for them. */
  readonly chargedAgain?: boolean;
  /** Points left of whatever base banes take away. At none, the character is Broken. */
  readonly remaining?: number;
  /** Twilight: 2000 does not record whether banes are damage or stress: the points left of each. */
  readonly capacities?: Readonly<Record<"damage" | "stress", number | undefined>>;
  /** Blade Runner: what base banes take away. */
  readonly drains?: "health" | "resolve";
  /** What base banes earn, if not what the game's heroes earn. */
  readonly earns?: "feral" | "nothing";
  /** In Coriolis an NPC's push spends a Darkness Point. In The Great Dark it costs no Hope. */
  readonly npc?: boolean;
  /** The level before the push: by default the stress dice, and `null` if it cannot be known. */
  readonly stress?: number | null;
  /** How far a push raises stress, if not by 1. */
  readonly stressGain?: number;
  readonly resolve?: number;
  /** The character is so shaken already that any panic roll cancels the action. */
  readonly panicCancels?: boolean;
  /** How many of the dice were added by a prayer. */
  readonly prayerDice?: number;
  /** How many dice the last push threw, where the card does not tell of the first pool. */
  readonly rerolled?: number;
}

export type Situation = Reading & Circumstances;

export interface Card {
  readonly roll: Situation;
  /** The roller, where the message's speaker may not be. */
  readonly actorUuid?: string;
  /** Given when the roller's actor has something to add, with the attribute rolled if it is known. */
  readonly sheet?: { readonly attribute?: string };
}

/** World settings by key. */
export type Settings = Readonly<Record<string, unknown>>;

export interface GameSystem {
  /** The keys of the world settings that `game` and `read` look at. */
  readonly settings?: readonly string[];
  game?(settings: Settings): GameId | null;
  /** `null` for any message that is not fully recognised as a skill roll. */
  read(message: unknown, settings: Settings): Card | null;
}

export function d6(kind: Kind, face: number): RolledDie {
  return { kind, faces: 6, face };
}
