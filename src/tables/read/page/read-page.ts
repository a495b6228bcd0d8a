import { callsIn } from "../../design/calls.ts";
import { nameKey } from "../../design/tags.ts";
import { checkTableCount } from "../limits.ts";
import { isSentence } from "../notation/heading.ts";
import { markdownToText } from "../notation/inline.ts";
import { findDice } from "../notation/named-dice.ts";
import { isProse } from "../notation/wraps.ts";
import { excerpt, Notes } from "../notes.ts";
import type { RawTable } from "../raw-table.ts";
import {
  chooseTables,
  isRollTable,
  isSentences,
  isSurelyRolled,
  textsIn,
  type Candidate,
} from "./candidates.ts";
import type { Block, PageLine } from "./page-line.ts";
import { readBlock, readSingleOutcome } from "./read-block.ts";
import type { Section } from "./segment.ts";

/** The kind of callout that a quotation opens. */
const CALLOUT = /^\s*(?:> ?)?\[!\w+\][-+]? ?/;
/** Obsidian's button that rolls a table, which is no title of one. */
const ROLLER = /^\s*`dice: ?\[\[[^`]*`\s*$/;
/** Obsidian's reference to a table, by the note and the block id. */
const REFERENCE = /\[\[[^[\]^]{0,200}\^[^[\]]{1,200}\]\]/;

/** Whether the text has more to it than tables and their titles, so that not every list is meant as one. */
export function isPage(sections: readonly Section[]): boolean {
  const blocks = sections.flatMap((section) => section.blocks);
  const kinds = blocks.map(({ kind }) => kind);
  if (kinds.includes("cells") || blocks.some(({ id }) => id)) return true;
  if (kinds.every((kind) => kind === "lines")) return false;
  const headings = sections.filter(({ heading }) => heading?.text.startsWith("#"));
  const prose = sections.flatMap((section) => section.prose).filter(isProse);
  return (
    headings.length > 1 ||
    prose.length > 1 ||
    (kinds.includes("bullets") && kinds.includes("numbered"))
  );
}

/** Reads each block, and keeps those that are meant as tables. `called` has the names in braces. */
export function readSections(
  sections: readonly Section[],
  notes: Notes,
  { html, called }: { readonly html: boolean; readonly called: ReadonlySet<string> },
): RawTable[] {
  const blocks = sections.flatMap((section) => section.blocks);
  checkTableCount(blocks.length / 2);
  const onPage = html || isPage(sections);
  const hasCalled = blocks.length > 1 && called.size > 0;
  const candidates = sections.flatMap((section) =>
    section.blocks.map((block): Candidate => {
      const single = hasCalled && block.kind === "lines" && readSingleOutcome(block, notes);
      const read = () => (onPage ? readOnPage(block, section, html) : readBlock(block, true));
      const tables = single ? [single] : read();
      const isCalled = tables.some(({ name }) => called.has(nameKey(name)));
      const calls = hasCalled && !onPage && block.lines.some(({ text }) => callsIn(text)[0]);
      return {
        ...block,
        tables,
        section,
        isNamed: Boolean(block.id ?? single) || isCalled || calls,
      };
    }),
  );
  const kept = chooseTables(candidates, notes, { onPage, html });

  const read = new Set(kept.flatMap(({ above, lines }) => (onPage ? lines : [...above, ...lines])));
  const titles = new Set(
    kept.flatMap(({ tables }) => tables.flatMap(({ line, dice }) => [line, dice?.line])),
  );
  const prose = sections
    .flatMap((section) => [
      ...section.prose,
      ...section.blocks.flatMap(({ kind, lines }) => (kind === "lines" ? lines : [])),
    ])
    .filter((line) => !read.has(line) && !line.row && !titles.has(line.number));
  // One item makes no list, unless it is a row of cells with no prose around it.
  const isOneItem = kept.every(({ tables }) =>
    tables.every(({ listed, rows }) => listed && !rows[1]),
  );
  if (isOneItem && (prose[0] ?? kept[0]?.kind !== "cells")) return [];
  if (!onPage) for (const line of prose) notes.leftOut(line);
  else if (prose[0]) notes.add("proseLeftOut", { line: prose[0].number, count: prose.length });

  const outline = outlineOf(sections);
  return kept.flatMap((candidate) => {
    const headings = outline.get(candidate.section);
    const tables = candidate.tables.map((table) => ({ ...table, headings }));
    if (!onPage) return tables;
    const optional = !isSurelyRolled(candidate);
    const doubts = doubtsAbout(candidate);
    return tables.map((table) => ({
      ...table,
      optional,
      notes: [doubts, ...(table.notes ?? [])],
    }));
  });
}

/** The headings that each section stands under, from the outermost to its own. */
function outlineOf(sections: readonly Section[]): Map<Section, string[]> {
  const levelOf = ({ written }: PageLine) => /^#{1,6}/.exec(written)?.[0].length ?? Infinity;
  const outline = new Map<Section, string[]>();
  let open: PageLine[] = [];
  for (const section of sections) {
    const { heading } = section;
    if (heading) open = [...open.filter((outer) => levelOf(outer) < levelOf(heading)), heading];
    outline.set(
      section,
      open.map(({ text }) => markdownToText(text.replace(/^# /, ""))),
    );
  }
  return outline;
}

/** On a page, only the heading and the nearest lines of prose are about a table. */
function readOnPage(block: Block, { heading, blocks }: Section, html: boolean): RawTable[] {
  const inWords = (line: PageLine, markdown: string) =>
    html ? line : { ...line, text: markdownToText(markdown) };
  const title = heading && inWords(heading, heading.text);
  // A heading over several tables is only a part of each one's name, unless it names their dice.
  const isShared = blocks.some((other) => other !== block && other.kind !== "bullets");
  const prefix = isShared && title && !findDice(title) ? title.text.replace(/^# /, "") : "";
  const near = block.above.slice(block.above.findLastIndex((line) => line.isHeading) + 1);
  const intro = near.filter(({ row, written }) => !row && !ROLLER.test(written)).slice(-2);
  const above = [
    ...(title && !prefix ? [title] : []),
    ...intro.map((line) => inWords(line, line.written.replace(CALLOUT, ""))),
    ...near.filter(({ row }) => row),
  ];
  return readBlock({ ...block, above }, !html).map((table) => {
    const own = isSentence(table.name) && (prefix || block.id) ? "" : table.name;
    const name = [...new Set([prefix, own])].filter(Boolean).join(": ") || (block.id ?? "");
    // A `When:` line beneath the heading is the first table's.
    return { ...table, name, line: prefix && block === blocks[0] ? title?.number : table.line };
  });
}

function doubtsAbout(candidate: Candidate): Notes {
  const { kind, lines, tables } = candidate;
  const doubts = new Notes();
  const [text = ""] = textsIn(tables);
  if (kind === "bullets" && !isRollTable(candidate) && isSentences(tables)) {
    doubts.add("listLooksLikeProse", { line: lines[0]?.number, text: excerpt(text) });
  }
  for (const { line, outcomes } of tables.flatMap(({ rows }) => rows)) {
    const [reference] = REFERENCE.exec(outcomes[0]?.text ?? "") ?? [];
    if (reference) doubts.add("referenceLeftAsText", { line, text: excerpt(reference) });
  }
  return doubts;
}
