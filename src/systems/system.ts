import type { GameId, Kind, RolledDie } from "../year-zero/rules.ts";
import type { CheckCard } from "./check.ts";
import type { RollDialog } from "./dialog.ts";
import type { Viewer } from "./viewer.ts";

/** All that we know of one game system. Messages and actors come to it as unchecked data. */
export interface GameSystem {
  /** The keys of the world settings that its functions look at. */
  readonly settings?: readonly string[];
  game?(settings: Settings): GameId | null;
  /**
   * `null` for any message that is not fully recognised as a Year Zero skill roll. `earlier` is
   * the roll that this one supersedes, if the viewer has seen it.
   */
  readRoll?(message: unknown, settings: Settings, earlier?: DetailedRoll): RollCard | null;
  /** The same for a check against a target. */
  readCheck?(message: unknown, settings: Settings): CheckCard | null;
  readonly dialog?: RollDialog;
  /** For a system that answers a push with a new message. */
  cardKeys?(message: unknown): CardKeys | null;
  /** A push always deletes the old card, so one that is still in the log is another roll. */
  readonly deletesPushedCards?: true;
  /** A reader from outside may find its dice in a message that has no `rolls`. */
  readonly readsAnyMessage?: true;
  /** Its own hook for a finished card, where it redraws the card after core's hook. */
  readonly cardHook?: string;
  /** The line goes beside or in the first of these that the card has, and else at its end. */
  readonly places?: readonly CardSpot[];
  /** Its cards have a dark picture behind them. */
  readonly dark?: true;
  /** The path under an item's `system` at which some kinds of item keep their quantity. */
  readonly quantity?: string;
  /** By an item's type, for those that hold others: the data of one copy and of its contents. */
  readonly unpack?: Readonly<Record<string, (item: object) => Promise<object[]>>>;
}

/** World settings by key. */
export type Settings = Readonly<Record<string, unknown>>;

export type CardSpot = readonly [where: "beforebegin" | "beforeend" | "afterend", selector: string];

/** A card supersedes each earlier one whose `own` keys include one that it `replaces`. */
export interface CardKeys {
  readonly own: readonly string[];
  readonly replaces: readonly string[];
}

export interface RollCard {
  readonly roll: DetailedRoll;
  /** The roller, where the message's speaker may not be. */
  readonly actorUuid?: string;
  /** What the roller's actor adds or corrects. Only those who may observe the actor get it. */
  fromActor?(actor: unknown, viewer: Viewer): Partial<DetailedRoll>;
  /** Whether the dice alone would give wrong odds for this actor. */
  needsActor?(actor: unknown): boolean;
}

/** The dice on the table, as a chat message tells of them. */
export interface PoolRoll {
  readonly game: GameId;
  readonly dice: readonly RolledDie[];
  readonly need: number;
  readonly pushes: number;
  readonly pushable: boolean;
}

/** Adds whatever else changes the odds or the wording, from the message or from the actor. */
export interface DetailedRoll extends PoolRoll {
  /** The ones showing cost again on a further push, although the earlier push paid for them. */
  readonly chargedAgain?: boolean;
  /** Points left of whatever base banes take away. At none, the character is Broken. */
  readonly remaining?: number;
  /** The name of the warning for having none left: by default "broken". */
  readonly depleted?: "broken" | "hopeless";
  /** The base ones of the first throw cost nothing. */
  readonly firstOnesFree?: boolean;
  /** The Electric State: points left of the neurocaster's attribute that gear banes lower. */
  readonly neurocaster?: number;
  /** Tales of the Old West: the Faith that there is to pay for a push. */
  readonly faith?: number;
  /** The stress die that a push adds is thrown again on 2 to 5. */
  readonly addedDieRerolled?: boolean;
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
  /** Sixes that a push kept may be missing from `dice`. */
  readonly keptUnknown?: boolean;
}

/** A card's roll as one viewer may know it. `null` withholds numbers that would be wrong. */
export function rollSeenBy(card: RollCard, viewer: Viewer): DetailedRoll | null {
  const actor = card.fromActor && viewer.observedActor(card.actorUuid);
  if (actor) return { ...card.roll, ...card.fromActor?.(actor, viewer) };
  return card.needsActor?.(viewer.actor(card.actorUuid)) ? null : card.roll;
}

export function d6(kind: Kind, face: number): RolledDie {
  return { kind, faces: 6, face };
}
