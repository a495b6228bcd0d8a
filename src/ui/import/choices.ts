import { readParts, textsOf } from "../../tables/design/calls.ts";
import type { Design, Outcome } from "../../tables/design/schema.ts";
import { spellOutcome } from "../../tables/design/tags.ts";
import { designsIn } from "../../tables/read/raw-table.ts";
import { sayCount } from "../words.ts";
import type { ImportInput } from "./input.ts";

const MOST_SHOWN = 8;

/** "[once, night]", or nothing. */
export function tagsOf(outcome: Outcome): string {
  return spellOutcome({ ...outcome, text: "" }).trim();
}

/** The preview's boxes, each with what it changes in any of the input's tables. */
export function choicesView(input: ImportInput) {
  const { found, procedure, leaveDice, tables, chosen } = input;
  if (!found) return undefined;
  const { tags, call, dice } = changesIn(designsIn(tables));
  const { declared } = found;
  const columns = tables[chosen]?.columns;
  // Somebody who pastes five plain zones is not asked about what they do not have.
  const matters = tags.size + call.size + dice.size > 0 || leaveDice || !procedure;
  return {
    join: columns && { ticked: columns.joined },
    procedure: matters && {
      ticked: procedure || declared,
      declared,
      tags: someOf(tags),
      calls: someOf(call),
      dice: someOf(dice),
      leave: (procedure || declared) && (leaveDice || dice.size > 0) && { ticked: leaveDice },
    },
  };
}

function changesIn(designs: readonly Design[]) {
  const found = { tags: new Set<string>(), call: new Set<string>(), dice: new Set<string>() };
  for (const { zones, always = "" } of designs.filter(({ procedure }) => procedure)) {
    const outcomes = zones.flatMap((zone) => zone.outcomes);
    for (const tags of outcomes.map(tagsOf)) if (tags) found.tags.add(tags);
    for (const { kind, typed } of [...outcomes.flatMap(textsOf), always].flatMap(readParts)) {
      if (kind !== "text") found[kind].add(typed);
    }
  }
  return found;
}

function someOf(items: ReadonlySet<string>) {
  if (items.size === 0) return undefined;
  const rest = items.size - MOST_SHOWN;
  return {
    items: [...items].slice(0, MOST_SHOWN),
    more: rest > 0 && sayCount("Import.More", rest),
  };
}
