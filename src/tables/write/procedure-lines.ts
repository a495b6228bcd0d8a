import { readParts, textsOf } from "../design/calls.ts";
import { joinOutcomes } from "../design/outcome-list.ts";
import type { Design, Outcome } from "../design/schema.ts";
import { spellOutcome } from "../design/tags.ts";
import { oneLine } from "../one-line.ts";
import { ALWAYS, MARK, WHEN } from "./keywords.ts";

/** An outcome with its tags. In a procedure, a bracket that is text gets a backslash. */
export function typedOutcome(outcome: Outcome, { procedure, switches }: Design): string {
  return oneLine(procedure ? spellOutcome(outcome, switches) : outcome.text);
}

/** The lines that stand above and below a table's rows, in a file that `needsMark`. */
export function procedureLines({ procedure, switches = [], always }: Design) {
  if (!procedure) return { above: [`${MARK} off`], below: [] };
  const list = (values: readonly string[]) =>
    values.map((value) => joinOutcomes([oneLine(value)])).join(", ");
  return {
    above: [`${MARK} on`, ...switches.map((values) => `${WHEN} ${list(values)}`)],
    below: always ? [`${ALWAYS} ${oneLine(always)}`] : [],
  };
}

/** Whether its words would read differently as plain text. One such table marks all in its file. */
export function needsMark({ procedure, switches = [], always, zones }: Design): boolean {
  if (!procedure) return false;
  const isPlain = (typed: string) =>
    readParts(typed).every((part) => part.kind === "text" && part.text === part.typed);
  const differs = (outcome: Outcome) =>
    spellOutcome(outcome) !== outcome.text || !textsOf(outcome).every(isPlain);
  return (
    switches.length > 0 || Boolean(always) || zones.some(({ outcomes }) => outcomes.some(differs))
  );
}
