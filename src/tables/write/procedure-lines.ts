import { readParts, textsOf } from "../design/calls.ts";
import { joinOutcomes } from "../design/outcome-list.ts";
import type { Design, Outcome } from "../design/schema.ts";
import { spellOutcome } from "../design/tags.ts";
import { oneLine } from "../one-line.ts";

/** An outcome with its tags. In a procedure, a bracket that is text gets a backslash. */
export function typedOutcome(outcome: Outcome, { procedure, switches }: Design): string {
  return oneLine(procedure ? spellOutcome(outcome, switches) : outcome.text);
}

/** The lines that stand above and below a table's rows. */
export interface ProcedureLines {
  readonly above?: readonly string[];
  readonly below?: readonly string[];
}

/** For each table of a file that `needsMark`. `read/notation/declarations.ts` reads them. */
export function procedureLines({ procedure, switches = [], always }: Design): ProcedureLines {
  if (!procedure) return { above: ["Tags, calls and dice: off"] };
  const when = switches.map((values) => `When: ${values.map(listItem).join(", ")}`);
  return {
    above: ["Tags, calls and dice: on", ...when],
    below: always ? [`Always also: ${oneLine(always)}`] : [],
  };
}

/** On one line, and in quotes if its commas would part it. */
export function listItem(text: string): string {
  return joinOutcomes([oneLine(text)]);
}

/** Whether its words would read differently as plain text. One such table marks all in its file. */
export function needsMark({ procedure, switches = [], always, zones }: Design): boolean {
  if (!procedure) return false;
  if (switches.length > 0 || always) return true;
  const isPlain = (typed: string) =>
    readParts(typed).every((part) => part.kind === "text" && part.text === part.typed);
  return zones.some(({ outcomes }) =>
    outcomes.some(
      (outcome) => spellOutcome(outcome) !== outcome.text || !textsOf(outcome).every(isPlain),
    ),
  );
}
