import { totalsIn } from "../grid/columns.ts";
import { follows, highOf, lowOf } from "../notation/totals.ts";
import type { Line } from "../raw-table.ts";
import type { Block, PageSection } from "./blocks.ts";

/** A long table may be cut in two by a remark or a heading, with its header again or without. */
export function joinHalves(sections: readonly PageSection[]): void {
  const headerOf = ({ lines: [first] }: Block) =>
    totalsIn(first?.row?.cells[0] ?? "") ? undefined : first?.row?.cells.join();
  const totalsOf = (line?: Line) => totalsIn(line?.row?.cells[0] ?? "");
  let above: Block | undefined;
  for (const { blocks } of sections) {
    const whole = blocks.filter((block) => {
      if (block.kind !== "cells") return true;
      const rows = block.lines.slice(headerOf(block) === undefined ? 0 : 1);
      const last = totalsOf(above?.lines.at(-1));
      const first = totalsOf(rows.find(({ row }) => row));
      const sameHeader = above && [undefined, headerOf(above)].includes(headerOf(block));
      const ends = above && headerOf(above)?.includes(`d${last ? highOf(last) : ""},`);
      if (
        !above ||
        !last ||
        !first ||
        !sameHeader ||
        ends ||
        lowOf(first) < 2 ||
        !follows(last, first)
      ) {
        above = block;
        return true;
      }
      for (const line of rows) above.lines.push(line);
      return false;
    });
    blocks.splice(0, blocks.length, ...whole);
  }
}
