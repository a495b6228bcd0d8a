import { readParts, textsOf } from "../../tables/design/calls.ts";
import { outcomesOf } from "../../tables/design/outcomes.ts";
import type { Outcome } from "../../tables/design/schema.ts";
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
export function choicesView({ found, options, tables, chosen }: ImportInput) {
  if (!found) return undefined;
  const { procedure, leaveDice } = options;
  const { declared } = found;
  const designs = designsIn(tables).filter((design) => design.procedure);
  const parts = designs
    .flatMap((design) => [...outcomesOf(design).flatMap(textsOf), design.always ?? ""])
    .flatMap(readParts);
  const typedAs = (kind: "call" | "dice") =>
    someOf(parts.filter((part) => part.kind === kind).map(({ typed }) => typed));
  const tags = someOf(designs.flatMap(outcomesOf).map(tagsOf).filter(Boolean));
  const calls = typedAs("call");
  const dice = typedAs("dice");
  const ticked = procedure || declared;
  // Somebody who pastes five plain zones is not asked about what they do not have.
  const matters = tags ?? calls ?? dice ?? (leaveDice || !procedure);
  const leave = ticked && (dice ?? leaveDice) && { ticked: leaveDice };
  return {
    columns: tables[chosen]?.columns,
    procedure: matters && { ticked, declared, tags, calls, dice, leave },
  };
}

function someOf(all: readonly string[]) {
  const items = [...new Set(all)];
  const rest = items.splice(MOST_SHOWN).length;
  return items[0] ? { items, more: rest > 0 && sayCount("Import.More", rest) } : undefined;
}
