import { lineages, rollerLineage } from "../../systems/lineage.ts";
import type { Choices } from "../../ui/readout/readout.ts";

/**
 * Most systems answer a push with a new message, often after deleting the old one. What the viewer
 * had set on the old card waits here, by message id, for the card that takes its place.
 */
const waiting = new Map<string | null, { names: readonly string[]; choices: Choices }>();

/** A system that always deletes the old card has no lineage of its own, but its rolls do. */
function lineageOf(message: ChatMessage) {
  return (lineages[game.system.id] ?? rollerLineage)(message.toObject());
}

export function leaveChoices(message: ChatMessage, choices: Choices): void {
  const names = lineageOf(message)?.names;
  // Closed, or the new card would grow after the log has scrolled to it.
  if (names) waiting.set(message.id, { names, choices: { ...choices, open: false } });
}

/** What was left on the card that this new message replaces. */
export function takeChoices(message: ChatMessage): Choices | undefined {
  if (waiting.size === 0) return undefined;
  const replaces = lineageOf(message)?.replaces ?? [];
  const left = [...waiting].filter(([, { names }]) => names.some((it) => replaces.includes(it)));
  for (const [id] of left) waiting.delete(id);
  return left.at(-1)?.[1].choices;
}
