import { checkSeenBy, type CheckCard } from "../../systems/check.ts";
import { rollSeenBy, type CardKeys, type GameSystem, type RollCard } from "../../systems/system.ts";
import { MODULE_ID } from "../../tables/native/flags.ts";
import type { Subject, ViewerState } from "../../ui/readout/panel.ts";
import type { Screen } from "../../ui/screen.ts";
import { readoutStyle } from "../odds/settings.ts";
import { SupersededCards, type LoggedCard } from "./superseded.ts";
import { viewerOf } from "./viewer.ts";
import { settingsOf, worldSystem } from "./world-game.ts";

/** All that we keep about a message. It lives in this browser's memory, never on the message. */
export interface TrackedCard extends LoggedCard, ViewerState {
  readonly message: ChatMessage;
  readonly system: GameSystem;
  /** Its readouts: in the log, in a notification or popped out. */
  screens: WeakRef<Screen>[];
  /** The nearest card that this one supersedes. */
  earlier?: TrackedCard;
  roll?: RollCard | null;
  check?: CheckCard | null;
  /** The UUIDs of the actors that its readout depends on. */
  readonly actors: Set<string | null>;
}

/** The game system's cards that this browser has drawn. */
export class SystemCards {
  readonly byId = new Map<string | null, TrackedCard>();
  readonly #superseded = new SupersededCards<TrackedCard>();
  #arrivals = 0;

  /** Call it whenever a message is drawn. Gives `null` unless it is a roll that this user may see. */
  read(message: ChatMessage): TrackedCard | null {
    const system = worldSystem();
    if (!system || !message.id || MODULE_ID in message.flags) return null;
    if (message.rolls.length === 0 && !system.readsAnyMessage) return null;
    // A copy, so that no reader can change the message.
    const data = message.toObject();
    const card = this.byId.get(message.id) ?? this.#add(message, system, system.cardKeys?.(data));
    card.roll = card.check = null;
    if (!message.isContentVisible) return null;
    const settings = settingsOf(system);
    card.roll = system.readRoll?.(data, settings, card.earlier?.roll?.roll);
    card.check = card.roll ? null : system.readCheck?.(data, settings);
    // In Alien any later roll replaces a card, but only a push is still the same test. It starts
    // closed, or the new card would grow after the log has scrolled to it.
    if (card.roll?.roll.pushes) {
      card.choices = { ...card.earlier?.choices, open: false, ...card.choices };
    }
    return (card.roll ?? card.check) ? card : null;
  }

  /** Updates the readouts of one actor's rolls, or all of them after a change of settings. */
  update(actor?: Actor): void {
    for (const card of this.byId.values()) {
      if (!actor) this.read(card.message);
      if (!actor || card.actors.has(actor.uuid)) updateCard(card);
    }
  }

  #add(message: ChatMessage, system: GameSystem, keys?: CardKeys | null): TrackedCard {
    const card: TrackedCard = {
      message,
      system,
      timestamp: message.timestamp,
      arrival: this.#arrivals++,
      screens: [],
      choices: {},
      actors: new Set(),
    };
    this.byId.set(message.id, card);
    const earlier = keys ? this.#superseded.add(card, keys) : [];
    earlier.forEach(updateCard);
    card.earlier = earlier.at(-1);
    return card;
  }
}

function updateCard({ screens }: TrackedCard): void {
  for (const screen of screens) screen.deref()?.update();
}

/** What this user is shown of a card. */
export function subjectOf(card: TrackedCard): Subject | null {
  const style = readoutStyle(card.message);
  if (!style) return null;
  const viewer = viewerOf(card.message, card.actors);
  const replaced = card.superseded && !card.system.deletesPushedCards;
  const check = card.check && checkSeenBy(card.check, viewer);
  if (check) return { ...style, check: { ...check, superseded: replaced } };
  const roll = card.roll && rollSeenBy(card.roll, viewer);
  return roll ? { ...style, roll: { ...roll, superseded: replaced && roll.pushable } } : null;
}
