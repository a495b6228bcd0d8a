import { fairChooser, ownDice, throwFormula } from "../dice/throw.ts";
import { attempt, Refusal } from "../refusal.ts";
import { decodeEntities, withLabels } from "../tables/html.ts";
import type { Roller } from "../tables/play/play-roll.ts";
import type { Enricher } from "../ui/table-card/record.ts";

export const choose = fairChooser(() => crypto.getRandomValues(new Uint32Array(1))[0] ?? 0);

/** It matches within escaped text, and stops short of a tag. */
const INLINE_ROLL = /\[\[(?:\/[a-z]+\s+)?([^<>]+?)\]\](?!\])(?:\{([^{}<>]*)\})?/gi;

/**
 * The page has one user, who sees everything. It has no documents to link to, and of Foundry's
 * pictures only those on the web.
 */
export const pageRoller: Roller & Enricher = {
  dice: ownDice(choose),
  mode: "public",
  mayObserve: () => true,
  enrich: (html) => Promise.resolve(withLabels(html.replace(INLINE_ROLL, rollInline), "")),
  shows: (img) => /^(?:https?:\/\/|data:image\/)/i.test(img),
};

function rollInline(whole: string, formula: string, label?: string): string {
  const thrown = attempt(() => throwFormula(decodeEntities(formula), choose));
  if (thrown instanceof Refusal) return whole;
  const text = label ? `${label}: ${thrown.total}` : thrown.total;
  return `<span class="zo-card-inline" title="${formula}">${text}</span>`;
}
