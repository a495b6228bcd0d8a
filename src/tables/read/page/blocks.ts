import { blockIdOf, withoutBullet } from "../notation/inline.ts";
import { isHeader } from "../notation/named-dice.ts";
import { labelOf, type RowLabel } from "../notation/row-label.ts";
import { follows, isRange, lowOf } from "../notation/totals.ts";
import { startsLower } from "../notation/wraps.ts";
import type { Line } from "../raw-table.ts";
import { undecorated } from "../text/read-text.ts";

/** A stretch of a page that may be a table. */
export interface Block {
  readonly kind: "cells" | "numbered" | "bullets" | "tabs";
  readonly lines: Line[];
  /** The prose between the block before, or the heading, and this one. */
  readonly before: readonly Line[];
  /** Obsidian's `^block-id` beneath it. */
  id?: string;
}

/** What stands under one heading. */
export interface PageSection {
  readonly heading?: Line | undefined;
  readonly lines: readonly Line[];
  readonly blocks: Block[];
  readonly prose: readonly Line[];
}

/** How many lines of wrapped text or description may stand between two rows. */
const LONGEST_ROW = 16;

export function sectionsOf(lines: readonly Line[]): PageSection[] {
  const parts: { heading?: Line; lines: Line[] }[] = [{ lines: [] }];
  for (const [i, line] of lines.entries()) {
    const isRule = (each?: Line) => /^\s*(?:[-=_*] *){3,}$/.test(each?.text.slice(0, 200) ?? "");
    const underlined =
      /^\p{L}/u.test(line.text) &&
      /^(?:===|---)/.test(lines[i + 1]?.text ?? "") &&
      isRule(lines[i + 1]) &&
      !isHeader(line);
    const title = line.row
      ? undefined
      : underlined
        ? line.text
        : /^#{1,6}\s+(\S.*)/s.exec(line.text)?.[1];
    if (title)
      parts.push({ heading: { number: line.number, text: `# ${title.trim()}` }, lines: [] });
    else parts.at(-1)?.lines.push(isRule(line) && !line.row ? { ...line, text: "" } : line);
  }
  return parts.map((part) => ({ ...part, ...blocksIn(part.lines) }));
}

function blocksIn(lines: readonly Line[]): Pick<PageSection, "blocks" | "prose"> {
  const labels = lines.map(rowLabelOf);
  const blocks: Block[] = [];
  const prose: Line[] = [];
  let used = 0;
  for (let i = 0, line; (line = lines[i]);) {
    const [kind, end] = blockAt(lines, labels, i) ?? [undefined, i + 1];
    const id = blockIdOf(line.text);
    const last = blocks.at(-1);
    if (kind) {
      blocks.push({ kind, lines: lines.slice(i, end), before: prose.slice(used) });
      used = prose.length;
    } else if (id && last && used === prose.length) last.id = id;
    else if (line.text.trim()) prose.push(line);
    i = end;
  }
  return { blocks, prose };
}

/** Behind a bullet, "3 rations" is a count and "3: Rain" a row. */
function rowLabelOf(line: Line): RowLabel | undefined {
  if (line.row || !/\d/.test(line.text.slice(0, 30))) return undefined;
  // "5-Mar,Hostile" is a row of CSV.
  if (/^\d+-\p{L}+[,;]\S/u.test(line.text)) return undefined;
  const item = withoutBullet(line.text);
  const label = labelOf(undecorated({ ...line, text: item ?? line.text }));
  return item && label?.style === " " && startsLower(label.rest) ? undefined : label;
}

function blockAt(
  lines: readonly Line[],
  labels: readonly (RowLabel | undefined)[],
  start: number,
): [Block["kind"], end: number] | undefined {
  /** The end of the run of lines that pass, which may have blank lines in it. */
  const endOf = (passes: (line: Line, afterBlank: boolean) => unknown) => {
    let end = start + 1;
    for (let i = end, line; (line = lines[i]); i++) {
      if (!line.text.trim() && !line.row) continue;
      if (!passes(line, i > end)) break;
      end = i + 1;
    }
    return end;
  };
  const { text = "", row } = lines[start] ?? {};
  if (row) return ["cells", endOf((line) => line.row && !line.opens)];
  const rows = endOfRows(lines, labels, start);
  if (rows) return ["numbered", rows];
  if (withoutBullet(text)) {
    const goesOn = (line: Line, afterBlank: boolean) =>
      !line.row &&
      (withoutBullet(line.text) ??
        (/^\s/.test(line.text) || (!afterBlank && startsLower(line.text))));
    const end = endOf(goesOn);
    return end > start + 1 ? ["bullets", end] : undefined;
  }
  // A header above numbered rows is read with those.
  const isTabbed = (line: Line, afterBlank: boolean) =>
    !afterBlank && !line.row && /\S\t/.test(line.text);
  const end = /\S\t/.test(text) && !labels[start + 1] ? endOf(isTabbed) : 0;
  return end > start + 1 ? ["tabs", end] : undefined;
}

/** Where the numbered rows that begin at `start` end, if there are such. */
function endOfRows(
  lines: readonly Line[],
  labels: readonly (RowLabel | undefined)[],
  start: number,
) {
  const first = labels[start];
  if (!first) return undefined;
  const bulleted = withoutBullet(lines[start]?.text ?? "");
  const rows = [first];
  let last = start;
  let steps = 0;
  let tallest = 0;
  const areRows = () =>
    steps > 0 || (rows.length > 1 && (first.style !== " " || rows.some(isRange)));
  for (let i = start + 1; i <= last + LONGEST_ROW && lines[i] && !lines[i]?.row; i++) {
    const label = labels[i];
    const before = rows.at(-1) ?? first;
    // Bullets beneath a row are its own, even if they have totals.
    if (!label || (withoutBullet(lines[i]?.text ?? "") && !bulleted)) continue;
    const inStep = rows.slice(-3).some((each) => follows(each, label));
    const alike = label.style === first.style && label.style !== " ";
    // A neighbour that is out of step is still a row, so that its gap or overlap is reported.
    const near =
      i === last + 1 ||
      /^\s\s/.test(lines[i]?.text ?? "") ||
      (alike && lowOf(label) >= lowOf(before) && i === last + 2);
    if (!inStep && !near && lowOf(label) <= lowOf(first)) break;
    if (!inStep && !near && !(alike && lowOf(label) > lowOf(before))) continue;
    tallest = Math.max(tallest, lines.slice(last + 1, i).filter(({ text }) => text.trim()).length);
    last = i;
    steps = steps + Number(inStep);
    rows.push(label);
    if (rows.length === LONGEST_ROW && !areRows()) return undefined;
  }
  if (!areRows()) return undefined;
  let end = last + 1;
  const carriesOn = ({ text, row }: Line) =>
    !row &&
    text.trim() &&
    !blockIdOf(text) &&
    (/^\s/.test(text) || startsLower(text) || end - last <= tallest);
  for (let line; (line = lines[end]) && carriesOn(line);) end++;
  return end;
}
