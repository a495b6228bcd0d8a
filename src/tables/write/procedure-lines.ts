import { readParts, textsOf } from "../design/calls.ts";
import { joinOutcomes } from "../design/outcome-list.ts";
import { outcomesOf } from "../design/outcomes.ts";
import { asCall } from "../design/roll-again-words.ts";
import type { Design, Outcome } from "../design/schema.ts";
import { spellOutcome } from "../design/tags.ts";
import { oneLine } from "../one-line.ts";
import { MARK } from "./keywords.ts";
import { TABLE_SETTINGS, writeSettings } from "./settings.ts";

/** An outcome with its tags. In a procedure, a bracket that is text gets a backslash. */
export function typedOutcome(outcome: Outcome, { procedure, switches }: Design): string {
  return oneLine(procedure ? spellOutcome(outcome, switches) : outcome.text);
}

/** The lines that stand above and below a table's rows. */
export interface ProcedureLines {
  readonly above: readonly string[];
  readonly below: readonly string[];
}

/** For each table of a file that `needsMark`. `read/notation/declarations.ts` reads them. */
export function procedureLines(design: Design): ProcedureLines {
  const { procedure, secret, cover, switches = [], always = "" } = design;
  // In lines of their own, these marks would be taken for the separators of a spreadsheet's cells.
  const fitsLines =
    !switches.flat().some((value) => /[;|\t]|^,|,$/.test(value)) && !/^[,;|]|[,;|]$/.test(always);
  const hasLines = procedure && fitsLines;
  const settings = writeSettings(TABLE_SETTINGS, {
    ...design,
    cover: cover?.replacement === false ? cover : undefined,
    ...(hasLines && { switches: undefined, always: undefined }),
  });
  const when = switches.map((values) => `When: ${values.map(listItem).join(", ")}`);
  return {
    above: [
      `${MARK} ${procedure ? "on" : "off"}`,
      ...(secret ? ["Roll privately: on"] : []),
      ...(hasLines ? when : []),
      ...(settings ? [`Table settings: ${settings}`] : []),
    ],
    below: hasLines && always ? [`Always also: ${oneLine(always)}`] : [],
  };
}

/** On one line, and in quotes if its commas would part it. */
export function listItem(text: string): string {
  return joinOutcomes([oneLine(text)]);
}

/**
 * Whether import would have to guess, or would change anything: the table has settings, or words
 * that read differently with tags, calls and dice on. One such table marks all in its file.
 */
export function needsMark(design: Design): boolean {
  const { above, below } = procedureLines(design);
  const hasSettings = above.length > 1 || below.length > 0;
  // Import turns no-break spaces into plain ones, unless the file is marked.
  if (hasSettings || /[\u00a0\u202f]/.test(JSON.stringify(design))) return true;
  const isPlain = (typed: string) =>
    !asCall(typed) &&
    readParts(typed).every((part) => part.kind === "text" && part.text === part.typed);
  return outcomesOf(design).some(
    (outcome) => spellOutcome(outcome) !== outcome.text || !textsOf(outcome).every(isPlain),
  );
}
