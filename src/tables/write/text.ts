import { curveOf } from "../design/curve.ts";
import { joinOutcomes, quoteOutcome } from "../design/outcome-list.ts";
import type { Design, Outcome, Zone } from "../design/schema.ts";
import { splitsByTotal } from "../design/sharing.ts";
import { hasTags } from "../design/tags.ts";
import { blankDesign } from "../design/zones.ts";
import { LINE_END, oneLine } from "../one-line.ts";
import { sameData } from "../same-data.ts";
import { SHARING_WORDS } from "./keywords.ts";
import { listItem, typedOutcome, type ProcedureLines } from "./procedure-lines.ts";
import { OUTCOME_SETTINGS, writeSettings } from "./settings.ts";
import { diceHeader, spellTotals } from "./totals.ts";

/** Zone lines, as a user would type them. `place` is the table's in its file. */
export function toText(design: Design, { above, below }: ProcedureLines, place: number): string {
  const { name } = design;
  const standard = isStandard(design);
  const simple = place === 0 && /^(?!Roll |Table)\p{L}[\p{L}\p{M} ,'’&!?-]*$/u.test(name);
  const lines = [
    name && (simple ? name : `Table: ${name}`),
    !standard && `Roll ${diceHeader(design)}`,
    ...above,
    ...design.zones.flatMap((zone) => linesOfZone(zone, design, headOf(zone, design, standard))),
    ...below,
  ];
  return `${lines.filter(Boolean).join("\n")}\n`;
}

function isStandard({ formula, zones }: Design): boolean {
  const shape = (all: readonly Zone[]) => all.map(({ name, ranges }) => [name, ranges]);
  return formula === "2d6" && sameData(shape(zones), shape(blankDesign().zones));
}

function headOf(zone: Zone, { formula }: Design, standard: boolean): string {
  const name = oneLine(zone.name);
  const totals = spellTotals(formula, zone.ranges);
  const several = zone.outcomes.length > 1;
  if (!name) {
    // A numbered row is one outcome, commas and all, unless it says how several share it.
    const untagged = splitsByTotal(zone, curveOf(formula)) ? "byTotal" : "equal";
    const usual = zone.outcomes.some(hasTags) ? "automatic" : untagged;
    return several ? `${totals} (${SHARING_WORDS[zone.sharing ?? usual]}):` : `${totals}:`;
  }
  const inside = [!standard && totals, several && zone.sharing && SHARING_WORDS[zone.sharing]]
    .filter(Boolean)
    .join("; ");
  const safe =
    /^\p{L}[^":(,;\t]*$/u.test(name) &&
    !/^(?:Roll|up to|at |less than|more than|under |over |below |above )/i.test(name);
  return `${safe ? name : quoteOutcome(name)}${inside && ` (${inside})`}:`;
}

function linesOfZone({ name, outcomes }: Zone, design: Design, head: string): string[] {
  const texts = outcomes.map((outcome) => typedOutcome(outcome, design));
  const details = outcomes.map(detailsOf);
  const isSingle = outcomes.length === 1;
  const line = isSingle && !oneLine(name) ? texts.join("") : joinOutcomes(texts);
  if (isSingle || (!line.includes("\n") && details.flat().length === 0)) {
    return [`${head} ${line}`, ...indented(details.flat())];
  }
  return [head, ...indented(texts.flatMap((text, i) => [`- ${text}`, ...indented(details[i])]))];
}

function indented(lines: readonly string[] = []): string[] {
  return lines.map((line) => `  ${line}`);
}

function detailsOf(outcome: Outcome): string[] {
  const { description = "", moods = [], table } = outcome;
  const settings = writeSettings(OUTCOME_SETTINGS, outcome);
  const descriptionLines = description.trim() ? description.split(LINE_END) : [];
  const joined = joinOutcomes(moods.map(oneLine));
  const moodLines = joined.includes("\n") ? moods.map(listItem) : [joined];
  return [
    ...descriptionLines.map((line) => `Description: ${line}`),
    ...moodLines.filter(Boolean).map((line) => `Moods: ${line}`),
    ...(table ? [`Then roll on: ${table.name}`] : []),
    ...(settings ? [`Outcome settings: ${settings}`] : []),
  ];
}
