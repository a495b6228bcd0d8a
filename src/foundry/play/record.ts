import * as v from "valibot";
import { cached } from "../../tables/cached.ts";
import { ownFlags } from "../../tables/native/flags.ts";
import { readCard, type Card } from "../../tables/play/card.ts";
import type { RollMode } from "../../tables/play/privacy.ts";
import { storedHtml } from "../../ui/table-card/card-view.ts";
import { postCard } from "../chat.ts";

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
  mode: RollMode,
  rolls?: readonly Roll[],
): Promise<ChatMessage> {
  const roll = { format: FORMAT, ...record, card: JSON.stringify(card) };
  return postCard({ content: storedHtml(card), flags: { roll }, mode, rolls });
}

export function cardIn(message: ChatMessage): Card | undefined {
  return readCard(recordOf(message)?.card, foundry.utils.cleanHTML);
}

interface CardIndex {
  readonly all: ChatMessage[];
  readonly byRoll: Map<string, ChatMessage>;
  readonly byTable: Map<string | undefined, ChatMessage[]>;
}

/** A cache of the log, so that neither a roll nor a redraw goes through it for each card. */
let index: CardIndex | undefined;

function cards(): CardIndex {
  if (index) return index;
  index = { all: [], byRoll: new Map(), byTable: new Map() };
  for (const message of game.messages) noteCard(message);
  return index;
}

export function noteCard(message: ChatMessage): void {
  const record = index && recordOf(message);
  if (!index || !record || index.byRoll.get(record.id) === message) return;
  index.all.push(message);
  index.byRoll.set(record.id, message);
  cached(index.byTable, record.table, () => []).push(message);
}

export function forgetCards(): void {
  index = undefined;
}

export function cardOf(roll: string): ChatMessage | undefined {
  return cards().byRoll.get(roll);
}

export function latestCards(count: number): ChatMessage[] {
  return cards().all.slice(-count);
}

/** Of those that this user may read. */
export function newestCard(table: string): ChatMessage | undefined {
  return cards()
    .byTable.get(table)
    ?.findLast((message) => message.isContentVisible);
}

/** How to make a trial roll again. Its design would spoil the card, so it stays on this client. */
export const trials = new Map<string, () => Promise<unknown>>();
