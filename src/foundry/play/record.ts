import * as v from "valibot";
import { ownFlags } from "../../tables/native/flags.ts";
import { readCard, type Card } from "../../tables/play/card.ts";
import { storedHtml } from "../../ui/table-card/card-view.ts";
import { postCard, type NewCard } from "../chat.ts";

const FORMAT = 1;

const optionalNumber = v.optional(v.number());

/** A card's flag. Every client receives it, so it names no outcome that did not come up. */
const recordSchema = v.object({
  format: v.literal(FORMAT),
  id: v.string(),
  /** A UUID. Missing for a trial roll of an unsaved design. */
  table: v.optional(v.string()),
  /** As the caller gave them; the table's own options are looked up afresh for Roll again. */
  options: v.object({
    modifier: v.optional(v.union([v.number(), v.string()])),
    tensionDie: optionalNumber,
    times: optionalNumber,
  }),
  /** The id of the player whom a GM asked for this roll. The card's author is the GM who made it. */
  askedOf: v.optional(v.string()),
  undone: v.optional(v.boolean()),
  /** The UUIDs of the tables that it moved. */
  moved: v.optional(v.array(v.string())),
  /** A `Card` as JSON, since Foundry merges objects. Versions up to 0.2.0 wrote none. */
  card: v.optional(v.string()),
  /** How often a line has been rerolled. */
  reroll: optionalNumber,
});
export type RollRecord = v.InferOutput<typeof recordSchema>;

export function recordOf(message: ChatMessage): RollRecord | undefined {
  const { roll } = ownFlags(message.flags);
  return roll && v.is(recordSchema, roll) ? roll : undefined;
}

export function postRecord(
  card: Card,
  record: Omit<RollRecord, "format">,
  how: Pick<NewCard, "mode" | "speaker" | "rolls">,
): Promise<ChatMessage> {
  const roll = { format: FORMAT, ...record, card: JSON.stringify(card) };
  return postCard({ content: storedHtml(card), flags: { roll }, alsoTo: record.askedOf, ...how });
}

export function cardIn(message: ChatMessage): Card | undefined {
  return readCard(recordOf(message)?.card, foundry.utils.cleanHTML);
}

/** A cache of the log, so that neither a roll nor a redraw goes through it for each card. */
const places = new Map<ChatMessage, number>();
const byRoll = new Map<string, ChatMessage>();
let isRead = false;

function readLog(): void {
  if (isRead) return;
  isRead = true;
  for (const message of game.messages) noteCard(message);
}

export function noteCard(message: ChatMessage): void {
  readLog();
  const record = !places.has(message) && recordOf(message);
  if (!record) return;
  places.set(message, places.size);
  byRoll.set(record.id, message);
}

export function forgetCards(): void {
  isRead = false;
  places.clear();
  byRoll.clear();
}

export function cardOf(roll: string): ChatMessage | undefined {
  readLog();
  return byRoll.get(roll);
}

/** How many of our cards follow this one. It may be shown before the hook for its creation runs. */
export function cardsAfter(message: ChatMessage): number {
  noteCard(message);
  return places.size - 1 - (places.get(message) ?? Infinity);
}

/** How to make a trial roll again. Its design would spoil the card, so it stays on this client. */
export const trials = new Map<string, () => Promise<unknown>>();
