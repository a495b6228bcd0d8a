import { USUAL_FACES } from "../notation/named-dice.ts";
import { highOf, isOrderly, isRange } from "../notation/totals.ts";
import { areSentences, endsSentence } from "../notation/wraps.ts";
import type { Notes } from "../notes.ts";
import type { RawTable } from "../raw-table.ts";
import type { Block } from "./page-line.ts";
import type { Section } from "./segment.ts";

/** What a block was read as, before it is known whether the page means it as a table. */
export interface Candidate extends Block {
  readonly tables: readonly RawTable[];
  readonly section: Section;
  /** It has a block id, or a part in a procedure's calls. */
  readonly isNamed: boolean;
}

const LONGEST_ITEM = 60;

/** Where a page has roll tables, its other lists must earn their place. Those left out are noted. */
export function chooseTables(
  all: readonly Candidate[],
  notes: Notes,
  { onPage, html }: { readonly onPage: boolean; readonly html: boolean },
): readonly Candidate[] {
  if (all.every(({ kind }) => kind === "lines") && !(onPage && all.some(isRollTable))) return all;
  const candidates = all.filter((each) => each.kind !== "lines" || each.isNamed || isList(each));
  const firstTable = candidates.findIndex(isRollTable);
  // With no roll table in sight, any list may be the one that the user wants.
  if (firstTable < 0) return candidates;
  return candidates.filter((candidate, i) => {
    const { kind, above, lines } = candidate;
    if (isRollTable(candidate) || (!onPage && kind !== "lines")) return true;
    if (isKeptBesideTables(candidate, i > firstTable && !html)) return true;
    const code = kind === "cells" ? "unrolledTableLeftOut" : "listLeftOut";
    if (kind !== "lines") {
      notes.add(code, { line: (above.find(({ row }) => row) ?? lines[0])?.number });
    }
    return false;
  });
}

/** Bare lines are more often prose. */
function isList({ lines, tables }: Candidate): boolean {
  return lines.length > 1 && !areSentences(lines) && !tables.some(({ refusal }) => refusal);
}

export function textsIn(tables: readonly RawTable[]): string[] {
  return tables.flatMap(({ rows }) =>
    rows.flatMap(({ outcomes }) => outcomes.map(({ text }) => text)),
  );
}

export function isSentences(tables: readonly RawTable[]): boolean {
  return areSentences(textsIn(tables).map((text) => ({ text })));
}

/** It is plainly there to be rolled on, so that a fault in it is the user's to mend. */
export function isSurelyRolled({ kind, lines, tables }: Candidate): boolean {
  if (kind === "zones") return true;
  if (kind === "bullets" && tables.some(({ listed }) => listed)) return false;
  return tables.some(({ refusal, listed, dice, scalable, rows }) => {
    if (refusal) {
      return kind === "numbered" || isOrderly(lines.flatMap(({ totals }) => totals ?? []));
    }
    if (scalable ?? (dice && !dice.tentative)) return true;
    const totals = rows.map((row) => row.totals);
    if (listed || (!isOrderly(totals) && !totals.some(isRange))) return false;
    // "1. Roll for the weather. 2. Move the party." is a procedure's steps.
    const steps =
      kind === "numbered" &&
      totals.every((each, i) => highOf(each) === i + 1) &&
      !dice &&
      !USUAL_FACES.includes(rows.length);
    return !steps || !isSentences(tables);
  });
}

export function isRollTable(candidate: Candidate): boolean {
  return (
    candidate.isNamed ||
    isSurelyRolled(candidate) ||
    candidate.tables.some(({ dice, rows }) => dice?.formula === `1d${rows.length}`)
  );
}

/**
 * Beside roll tables, a list is one too only if it stands alone under its heading and its items are
 * short: not rules, gear or prices. Bullets above the first table are more often advice on using it,
 * and those of a web page its menus.
 */
function isKeptBesideTables({ kind, section, tables }: Candidate, keepsBullets: boolean): boolean {
  if (tables.some(({ dice }) => dice && !dice.tentative)) return true;
  const isAlone = section.blocks.length === 1 && section.prose.every(({ row }) => row);
  if (kind === "lines" || !isAlone || (kind === "bullets" && !keepsBullets)) return false;
  const isPlain = (text: string) =>
    text.length <= LONGEST_ITEM && !endsSentence(text) && !/^\d|\bd\d|\]\(/.test(text);
  const parted = tables.filter(({ columns }) => !columns?.joined);
  return kind === "numbered" || textsIn(parted).every(isPlain);
}
