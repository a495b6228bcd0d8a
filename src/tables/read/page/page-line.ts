import type { ZoneHead } from "../formats/zone-head.ts";
import type { RowLabel } from "../notation/row-label.ts";
import type { Line, Totals } from "../raw-table.ts";

/** A line that holds anything, with what `findRows` made of it. Its text has no Markdown marks. */
export interface PageLine extends Line {
  readonly written: string;
  readonly afterBlank: boolean;
  isHeading: boolean;
  /** Set if it is the first line of a row. */
  kind?: "cells" | "numbered" | "zones";
  /** That row's totals, if it has any. */
  readonly totals?: Totals;
  /** In a numbered row, its totals and the text after them. */
  readonly label?: RowLabel;
  /** Set if it looks like the start of a zone. */
  readonly head?: ZoneHead;
}

/** A stretch of the input that may be a table: rows of one kind, or the items of a list. */
export interface Block {
  readonly kind: NonNullable<PageLine["kind"]> | "bullets" | "tabs" | "lines";
  /** The headings and prose since the block before, which end in its title and its header. */
  readonly above: readonly PageLine[];
  readonly lines: readonly PageLine[];
  /** Obsidian's `^block-id` beneath it. */
  id?: string;
}

export function labelsOf(lines: readonly PageLine[]): RowLabel[] {
  return lines.flatMap(({ label }) => label ?? []);
}
