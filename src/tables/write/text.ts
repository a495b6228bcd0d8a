import { joinOutcomes, quoteOutcome } from "../design/outcome-list.ts";
import type { Design, Outcome, Zone } from "../design/schema.ts";
import { hasTags } from "../design/tags.ts";
import { blankDesign } from "../design/zones.ts";
import { curveOf } from "../design/curve.ts";
import { splitsByTotal } from "../design/sharing.ts";
import { LINE_END, oneLine } from "../one-line.ts";
import { sameData } from "../same-data.ts";
import { SHARING_WORDS } from "./keywords.ts";
import type { NamedTable } from "./parts.ts";
import { typedOutcome } from "./procedure-lines.ts";
import { diceHeader, spellTotals } from "./totals.ts";

type NameOf = (table: Design) => string;

/** One table of a file, with the lines that declare its procedure. */
export interface WrittenTable extends NamedTable {
  readonly above: readonly string[];
  readonly below: readonly string[];
  /** The name under which a table that it carries follows. */
  readonly nameOf: NameOf;
}

/** Zone lines, as a user would type them. */
export function toText(
  { design, name, above, below, nameOf }: WrittenTable,
  place: number,
): string {
  const standard = isStandard(design);
  const simple = place === 0 && /^(?!Roll |Table)\p{L}[\p{L}\p{M} ,'’&!?-]*$/u.test(name);
  const lines = [
    name && (simple ? name : `Table: ${name}`),
    !standard && `Roll ${diceHeader(design)}`,
    ...above,
    ...design.zones.flatMap((zone) =>
      linesOfZone(zone, design, headOf(zone, design, standard), nameOf),
    ),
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
    /^\p{L}[^":(]*$/u.test(name) &&
    !/^(?:Roll|up to|at |less than|more than|under |over |below |above )/i.test(name);
  return `${safe ? name : quoteOutcome(name)}${inside && ` (${inside})`}:`;
}

function linesOfZone(
  { name, outcomes }: Zone,
  design: Design,
  head: string,
  nameOf: NameOf,
): string[] {
  const texts = outcomes.map((outcome) => typedOutcome(outcome, design));
  const [only] = outcomes.length === 1 ? outcomes : [];
  const line = only && !oneLine(name) ? texts.join("") : joinOutcomes(texts);
  if (only) return [`${head} ${line}`, ...details(only, "  ", nameOf)];
  const beneath = outcomes.map((outcome) => details(outcome, "    ", nameOf));
  if (!line.includes("\n") && beneath.flat().length === 0) return [`${head} ${line}`];
  return [head, ...texts.flatMap((text, i) => [`  - ${text}`, ...(beneath[i] ?? [])])];
}

function details({ description, moods = [], table }: Outcome, indent: string, nameOf: NameOf) {
  const mood = joinOutcomes(moods.map(oneLine));
  const moodLines = mood.includes("\n")
    ? moods.map((each) => joinOutcomes([oneLine(each)]))
    : [mood];
  return [
    ...(description?.trim() ? description.split(LINE_END) : []).map(
      (line) => `Description: ${line}`,
    ),
    ...moodLines.filter(Boolean).map((line) => `Moods: ${line}`),
    ...(table ? [`Then roll on: ${nameOf(table)}`] : []),
  ].map((line) => indent + line);
}
