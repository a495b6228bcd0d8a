import { readParts, textsOf } from "../design/calls.ts";
import { joinOutcomes } from "../design/outcome-list.ts";
import type { Design, Outcome } from "../design/schema.ts";
import { spellOutcome } from "../design/tags.ts";
import { oneLine } from "../one-line.ts";
import { ALWAYS, MARK, WHEN } from "./keywords.ts";
import type { WrittenTable } from "./parts.ts";

/** An outcome with its tags. In a procedure, a bracket that is text gets a backslash. */
export function typedOutcome(outcome: Outcome, { procedure, switches }: Design): string {
  return oneLine(procedure ? spellOutcome(outcome, switches) : outcome.text);
}

/**
 * The lines that stand above and below each table's rows. A table whose words mean the same either
 * way needs no mark; once one has it, the whole file is read as a procedure but for those marked off.
 */
export function procedureLines(parts: readonly WrittenTable[]) {
  const marked = parts.some(({ design }) => design.procedure && needsMark(design));
  return (design: Design): { above: string[]; below: string[] } => {
    if (!marked) return { above: [], below: [] };
    if (!design.procedure) return { above: [`${MARK} off`], below: [] };
    const { switches = [], always } = design;
    const list = (values: readonly string[]) =>
      values.map((value) => joinOutcomes([oneLine(value)])).join(", ");
    return {
      above: [`${MARK} on`, ...switches.map((values) => `${WHEN} ${list(values)}`)],
      below: always ? [`${ALWAYS} ${oneLine(always)}`] : [],
    };
  };
}

function needsMark({ switches, always, zones }: Design): boolean {
  const isPlain = (typed: string) =>
    readParts(typed).every((part) => part.kind === "text" && part.text === part.typed);
  const differs = (outcome: Outcome) =>
    spellOutcome(outcome) !== outcome.text || !textsOf(outcome).every(isPlain);
  return (
    Boolean(switches?.length ?? 0) ||
    Boolean(always) ||
    zones.some(({ outcomes }) => outcomes.some(differs))
  );
}
