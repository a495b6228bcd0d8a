import { Refusal } from "../../../refusal.ts";
import { splitOutcomes } from "../../design/outcome-list.ts";
import { checkTableCount } from "../limits.ts";
import { readHeading, titleIn } from "../notation/heading.ts";
import { withoutBullet, withoutMarks } from "../notation/inline.ts";
import { findDice } from "../notation/named-dice.ts";
import { defaultZones, type ZoneRow } from "../notation/rarities.ts";
import { plain, scanTotals } from "../notation/totals.ts";
import { excerpt, type Notes } from "../notes.ts";
import {
  readApart,
  type Heading,
  type Line,
  type RawOutcome,
  type RawTable,
  type TableFormat,
} from "../raw-table.ts";
import { readHead, type Head } from "./zone-head.ts";

const TITLE = /^Table: ?/;
const DETAIL = /^\s+(Description|Moods|Then roll on): ?/;
const ITEM = /^\s+- /;

type HeadedLine = Line & { readonly head?: Head };

/** Text in exactly the shape that `formatTable` writes, which is taken letter for letter. */
export const ownText: TableFormat = {
  recognises: (lines) => isOurs(lines.filter(({ text }) => text.trim())),
  read: (lines) => readAll(lines, true),
};

/** Zone lines as people type them. */
export const zoneLines: TableFormat = {
  recognises: (lines) => isZoneText(withHeads(lines, false)),
  read: (lines) => readAll(lines, false),
};

function withHeads(lines: readonly Line[], ours: boolean): HeadedLine[] {
  return lines.flatMap((line) => {
    if (!line.text.trim()) return [];
    const head = ours && /^\s/.test(line.text) ? undefined : readHead(line.text, ours);
    return head ? { ...line, head } : line;
  });
}

function readAll(lines: readonly Line[], ours: boolean): RawTable[] {
  const parts = splitTables(withHeads(lines, ours), ours);
  checkTableCount(parts.length);
  return parts.flatMap((part) => {
    const name = titleIn(part.slice(0, 2).filter(({ head }) => !head));
    return readApart({ name }, (notes) => [readPart(part, notes, ours)]);
  });
}

function isRollLine(line: Line): boolean {
  return line.text.startsWith("Roll ") && findDice(line)?.rest === "";
}

function isOurs(lines: readonly Line[]): boolean {
  let rows = 0;
  let dice = false;
  const fits = lines.every((line, i) => {
    const { text } = line;
    if (DETAIL.test(text) || ITEM.test(text)) return rows > 0;
    if (TITLE.test(text)) return true;
    if (isRollLine(line)) return (dice = true);
    const head = /^\S/.test(text) ? readHead(text, true) : undefined;
    if (!head) return i === 0 && !findDice(line) && /^\p{L}/u.test(text);
    rows++;
    return dice || head.name !== "";
  });
  return fits && rows > 0;
}

function isZoneText(entries: readonly HeadedLine[]): boolean {
  const heads = entries.flatMap(({ head }) => head ?? []);
  const others = entries.filter(({ head }) => !head);
  const numbered = others.filter(({ text }) => scanTotals(plain(text.slice(0, 40)).trim())).length;
  const inline = heads.filter(({ rest }) => rest).length;
  if (inline > 0 && inline >= numbered && 3 * heads.length >= others.length) return true;
  // "Common", "Uncommon" and "Rare" with nothing beneath them are a list of rarities.
  const headings = entries.filter(({ head }, i) => head && entries[i + 1] && !entries[i + 1]?.head);
  const marked = heads.filter((head) => head.marked).length;
  return Math.max(headings.length, marked) >= 2 && 2 * numbered <= others.length;
}

function splitTables(entries: readonly HeadedLine[], ours: boolean): HeadedLine[][] {
  const parts: HeadedLine[][] = [[]];
  let names = new Set<string>();
  for (const [i, entry] of entries.entries()) {
    const part = parts.at(-1) ?? [];
    const next = entries[i + 1]?.head;
    const again = next && !next.totals && names.has(next.name);
    const titles = ours ? TITLE.test(entry.text) || isRollLine(entry) : !entry.head && again;
    if (titles && names.size > 0) {
      parts.push([entry]);
      names = new Set();
    } else part.push(entry);
    if (entry.head) names.add(entry.head.name);
  }
  return parts;
}

function readPart(entries: readonly HeadedLine[], notes: Notes, ours: boolean): RawTable {
  const start = entries.findIndex(({ head }) => head);
  if (start < 0) throw new Refusal("tableWithoutRows", { line: entries[0]?.number });
  const above = entries.slice(0, start);
  const heading = ours ? ownHeading(above) : readHeading(above.map(withoutMarks), notes);
  const rows: ZoneRow[] = [];
  /** The zone's line so far, while it may go on in the next one. */
  let open: string[] = [];
  let beneath: string[] = [];
  const close = () => {
    const field = [open.join(" "), ...beneath].join("\n");
    for (const text of splitOutcomes(field)) rows.at(-1)?.outcomes.push({ text });
    open = [];
    beneath = [];
  };
  for (const [i, { number: line, text, head }] of entries.slice(start).entries()) {
    const detail = DETAIL.exec(text);
    const item = withoutBullet(text);
    if (head ?? detail ?? item) close();
    const outcomes = rows.at(-1)?.outcomes ?? [];
    if (head) {
      const whole = head.name === "" && !head.sharing && head.rest;
      rows.push({ ...head, line, outcomes: whole ? [{ text: head.rest }] : [] });
      if (!whole && head.rest) open = [head.rest];
    } else if (detail) {
      addDetail(outcomes.at(-1), detail[1], text.slice(detail[0].length), line);
    } else if (item) {
      outcomes.push({ text: ours ? item : withoutMarks({ number: line, text: item }).text });
    } else if (
      entries[start + i - 1]?.number !== line - 1 &&
      (open[0] ?? beneath[0] ?? outcomes[0])
    ) {
      notes.leftOut({ number: line, text });
    } else if (open.length > 0) {
      const zone = /^(\p{L}[\p{L} ]{0,24}):/u.exec(text)?.[1];
      if (zone) throw new Refusal("zoneUnknown", { line, zone });
      if (!open.at(-1)?.endsWith(",")) notes.add("lineJoined", { line, text: excerpt(text) });
      open.push(text.trim());
    } else beneath.push(text);
  }
  close();
  return { ...defaultZones(heading, rows), exact: ours };
}

function ownHeading(lines: readonly Line[]): Heading {
  const roll = lines.find(isRollLine);
  const dice = roll && findDice(roll)?.dice;
  const title = lines.find((line) => line !== roll)?.text ?? "";
  return { name: title.replace(TITLE, "").trim(), line: lines[0]?.number, dice };
}

function addDetail(to: RawOutcome | undefined, kind = "", text: string, line: number): void {
  if (!to) throw new Refusal("detailWithoutOutcome", { line });
  if (kind === "Moods") for (const mood of splitOutcomes(text)) (to.moods ??= []).push(mood);
  else if (kind === "Then roll on") to.next = text.trim();
  else to.description = to.description === undefined ? text : `${to.description}\n${text}`;
}
