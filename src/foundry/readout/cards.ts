import { checkSeenBy, type CheckCard } from "../../systems/check.ts";
import { rollSeenBy, type GameSystem, type RollCard } from "../../systems/system.ts";
import { MODULE_ID } from "../../tables/native/flags.ts";
import { mountCheck } from "../../ui/readout/check.ts";
import { mountReadout } from "../../ui/readout/readout.ts";
import type { Choices } from "../../ui/readout/roll.ts";
import { onCardRender } from "../chat.ts";
import { onReadoutSettings, readoutStyle } from "./settings.ts";
import { SupersededCards, type LoggedCard } from "./superseded.ts";
import { viewerOf } from "./viewer.ts";
import { settingsOf, worldSystem } from "./world-game.ts";

/** One element that shows a message: in the log, in a notification or popped out. */
interface View {
  readonly html: WeakRef<HTMLElement>;
  /** What its readout was last drawn from, so that an idle redraw never takes the focus. */
  drawn?: string;
}

/** All that we keep about a message. It lives in this browser's memory, never on the message. */
interface TrackedCard extends LoggedCard {
  readonly message: ChatMessage;
  views: View[];
  /** The nearest card that this one supersedes. */
  earlier?: TrackedCard;
  roll?: RollCard | null;
  check?: CheckCard | null;
  choices?: Choices;
  checkOpen?: boolean;
  /** The UUIDs of the actors that its readout depends on. */
  readonly actors: Set<string | null>;
}

const entries = new Map<string | null, TrackedCard>();
const superseded = new SupersededCards<TrackedCard>();
let arrivals = 0;

/** Puts a readout on the game system's own cards, and keeps it up to date. */
export function followSystemCards(): void {
  onCardRender(followCard);
  // A push that is hidden from this user still ends the offer on a card that they can see.
  Hooks.on("renderChatMessageHTML", (message) => {
    const entry = message.isContentVisible ? null : entryOf(message);
    if (entry) entry.roll = entry.check = null;
  });
  onReadoutSettings(redrawCards);
  Hooks.on("deleteChatMessage", ({ id }) => entries.delete(id));
  // A push changes the actor after its card, and so may a wound or a rest before the choice.
  Hooks.on("updateActor", redrawCards);
  const followEffect = ({ parent }: ActiveEffect) => {
    if (parent instanceof Actor) redrawCards(parent);
  };
  Hooks.on("createActiveEffect", followEffect);
  Hooks.on("deleteActiveEffect", followEffect);
}

/** `null` for a message that the world's system cannot have rolled. */
function entryOf(message: ChatMessage): TrackedCard | null {
  const system = worldSystem();
  if (!system || !message.id || MODULE_ID in message.flags) return null;
  if (message.rolls.length === 0 && !system.readsAnyMessage) return null;
  const known = entries.get(message.id);
  if (known) return known;
  const { timestamp } = message;
  const entry: TrackedCard = {
    message,
    timestamp,
    arrival: arrivals++,
    views: [],
    actors: new Set(),
  };
  entries.set(message.id, entry);
  const keys = system.cardKeys?.(message.toObject());
  const earlier = keys ? superseded.add(entry, keys) : [];
  for (const other of earlier) draw(other);
  entry.earlier = earlier.at(-1);
  return entry;
}

function followCard(message: ChatMessage, html: HTMLElement): void {
  const system = worldSystem();
  const entry = entryOf(message);
  if (!system || !entry) return;
  // A copy, so that no reader can change the message.
  const data = message.toObject();
  const settings = settingsOf(system);
  entry.roll = entry.check = null;
  entry.roll = system.readRoll?.(data, settings, entry.earlier?.roll?.roll);
  entry.check = entry.roll ? null : system.readCheck?.(data, settings);
  if (!entry.roll && !entry.check) return;
  // In Alien any later roll replaces a card, but only a push is still the same test.
  const choices = entry.roll?.roll.pushes ? entry.earlier?.choices : undefined;
  // Closed, or the new card would grow after the log has scrolled to it.
  entry.choices ??= choices && { ...choices, open: false };
  const view = { html: new WeakRef(html) };
  entry.views = [...entry.views.filter((each) => each.html.deref()), view];
  draw(entry, [view]);
}

/** Brings up to date the readouts of one actor's rolls, or all of them. */
function redrawCards(actor?: Actor): void {
  for (const entry of entries.values()) {
    if (!actor || entry.actors.has(actor.uuid)) draw(entry);
  }
}

function draw(entry: TrackedCard, views = entry.views): void {
  const system = worldSystem();
  if (!system) return;
  const readout = readoutOf(entry, system);
  for (const view of views) {
    const content = view.html.deref()?.querySelector(".message-content");
    if (!content || view.drawn === readout?.key) continue;
    view.drawn = readout?.key;
    if (readout) place(readout.mount(content), content, system);
    else content.querySelector(".zo-readout")?.remove();
  }
}

/** What this user is shown of a card. `key` changes whenever that does. */
function readoutOf(entry: TrackedCard, system: GameSystem) {
  const style = (entry.roll ?? entry.check) && readoutStyle(entry.message);
  if (!style) return null;
  const viewer = viewerOf(entry.message, entry.actors);
  const replaced = entry.superseded === true && !system.deletesPushedCards;

  const check = entry.check && checkSeenBy(entry.check, viewer);
  if (check) {
    const superseded = replaced && check.odds?.pushable === true;
    const onToggle = (open: boolean) => (entry.checkOpen = open);
    return {
      key: JSON.stringify([style, superseded, check.odds]),
      mount: (content: Element) =>
        mountCheck(
          content,
          { ...check, superseded },
          { ...style, open: entry.checkOpen, onToggle },
        ),
    };
  }
  const known = entry.roll && rollSeenBy(entry.roll, viewer);
  if (!known) return null;
  const roll = { ...known, superseded: replaced && known.pushable };
  const onChange = (choices: Choices) => (entry.choices = choices);
  return {
    key: JSON.stringify([style, roll]),
    mount: (content: Element) =>
      mountReadout(content, roll, { ...style, choices: entry.choices, onChange }),
  };
}

function place(readout: HTMLElement, content: Element, { places = [], dark }: GameSystem): void {
  readout.classList.add(dark ? "zo-readout-dark" : "zo-readout-light");
  for (const [where, selector] of places) {
    if (content.querySelector(selector)?.insertAdjacentElement(where, readout)) return;
  }
}
