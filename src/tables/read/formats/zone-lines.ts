import { Refusal } from "../../../refusal.ts";
import { splitOutcomes } from "../../design/outcome-list.ts";
import { OUTCOME_SETTINGS, readSettings } from "../../write/settings.ts";
import { readHeading } from "../notation/heading.ts";
import { withoutBullet, withoutMarks } from "../notation/inline.ts";
import { defaultZones, type ZoneRow } from "../notation/rarities.ts";
import { plain, scanTotals } from "../notation/totals.ts";
import { excerpt, type Notes } from "../notes.ts";
import type { PageLine } from "../page/page-line.ts";
import type { Heading, Line, RawOutcome, RawTable } from "../raw-table.ts";
import type { ZoneHead } from "./zone-head.ts";

export const DETAIL = /^\s+(Description|Moods|Then roll on|Outcome settings): ?/;

type HeadedLine = Line & { readonly head?: ZoneHead | undefined };

/** Zone lines as people type them, from their title down. */
export function readZones(lines: readonly PageLine[], notes: Notes): RawTable {
  const start = lines.findIndex(({ kind }) => kind === "zones");
  const written = lines.slice(start).map((line) => ({ ...line, text: line.written }));
  return zoneTable(readHeading(lines.slice(0, start), notes), written, notes, false);
}

/** Whether enough of these lines start a zone for the rest to be outcomes. */
export function isZoneText(entries: readonly HeadedLine[]): boolean {
  const heads = entries.flatMap(({ head }) => head ?? []);
  if (heads.length === 0 || entries.some(({ row }) => row)) return false;
  const others = entries.filter(({ head }) => !head);
  const numbered = others.filter(({ text }) => scanTotals(plain(text.slice(0, 40)).trim())).length;
  const inline = heads.filter(({ rest }) => rest).length;
  if (inline > 0 && inline >= numbered && 3 * heads.length >= others.length) return true;
  // "Common", "Uncommon" and "Rare" with nothing beneath them are a list of rarities.
  const headings = entries.filter(({ head }, i) => head && entries[i + 1] && !entries[i + 1]?.head);
  const marked = heads.filter((head) => head.marked).length;
  return Math.max(headings.length, marked) >= 2 && 2 * numbered <= others.length;
}

/** `exact` is for text that we wrote, whose outcomes keep their every mark. */
export function zoneTable(
  heading: Heading,
  entries: readonly HeadedLine[],
  notes: Notes,
  exact: boolean,
): RawTable {
  const rows: ZoneRow[] = [];
  /** The zone's line so far, while it may go on in the next one. */
  let open: string[] = [];
  /** Or the lines beneath a zone's head, with an outcome on each. */
  let beneath: string[] = [];
  const close = () => {
    const field = [open.join(" "), ...beneath].join("\n");
    for (const text of splitOutcomes(field)) rows.at(-1)?.outcomes.push({ text });
    open = [];
    beneath = [];
  };
  for (const [i, { number: line, text, head }] of entries.entries()) {
    const detail = DETAIL.exec(text);
    const item = withoutBullet(text);
    if (head ?? detail ?? item) close();
    const outcomes = rows.at(-1)?.outcomes ?? [];
    if (head) {
      // A numbered row is one outcome, commas and all, unless it says how several share it.
      const whole = head.name === "" && !head.sharing && head.rest;
      rows.push({ ...head, line, outcomes: whole ? [{ text: head.rest }] : [] });
      if (!whole && head.rest) open = [head.rest];
    } else if (detail) {
      addDetail(outcomes.at(-1), detail[1], text.slice(detail[0].length), line);
    } else if (item) {
      outcomes.push({ text: exact ? item : withoutMarks(item) });
    } else if (entries[i - 1]?.number !== line - 1 && (open[0] ?? beneath[0] ?? outcomes[0])) {
      // A blank line ends a zone that has outcomes.
      notes.leftOut({ number: line, text });
    } else if (open.length > 0) {
      const zone = /^(\p{L}[\p{L} ]{0,24}):/u.exec(text)?.[1];
      if (zone) throw new Refusal("zoneUnknown", { line, zone });
      if (!open.at(-1)?.endsWith(",")) notes.add("lineJoined", { line, text: excerpt(text) });
      open.push(text.trim());
    } else beneath.push(text);
  }
  close();
  return { ...defaultZones(heading, rows), exact };
}

function addDetail(to: RawOutcome | undefined, kind = "", text: string, line: number): void {
  if (!to) throw new Refusal("detailWithoutOutcome", { line });
  if (kind === "Moods") for (const mood of splitOutcomes(text)) (to.moods ??= []).push(mood);
  else if (kind === "Then roll on") to.next = text.trim();
  else if (kind === "Outcome settings") {
    Object.assign(to, readSettings(OUTCOME_SETTINGS, text, line));
  } else to.description = to.description === undefined ? text : `${to.description}\n${text}`;
}
