import { readTotals } from "../notation/totals.ts";
import type { Line } from "../raw-table.ts";

const UPRIGHT = /[│┃║╎╏┆┇┊┋]/;

function isBorder(text: string): boolean {
  return /^[\s\u2500-\u257f]+$/.test(text) && /[─━═╌╍┄┅┈┉]/.test(text);
}

/** Marks the rows of tables that are drawn with lines, and blanks their borders. */
export function withBoxRows(lines: readonly Line[]): readonly Line[] {
  if (
    !lines.some(({ text }) => isBorder(text)) &&
    !lines.slice(0, 4).some(({ text }) => UPRIGHT.test(text.trim().charAt(0)))
  )
    return lines;
  const result: Line[] = [];
  /** The lines between two borders. */
  let band: { line: Line; cells: string[] }[] = [];
  let opens = true;
  const endBand = () => {
    // A cell may fill several lines, with its number beside the first or the middle one.
    const keyed = band.filter(({ cells }) => cells[0]);
    const numbered = band.filter(({ cells }) => readTotals(cells[1] ?? ""));
    const starts = new Set(
      keyed.length === 1 && numbered.length < 2 ? [] : [...keyed, ...numbered],
    );
    const rows: typeof band = [];
    for (const each of band) {
      const above = rows.at(-1);
      if (!above || starts.has(each)) rows.push(each);
      else above.cells = above.cells.map((cell, i) => `${cell} ${each.cells[i] ?? ""}`.trim());
    }
    for (const { line, cells } of rows) {
      result.push({ ...line, opens, row: { line: line.number, cells } });
      opens = false;
    }
    band = [];
  };
  for (const line of lines) {
    const text = line.text.trim();
    if (UPRIGHT.test(text) && !isBorder(text)) {
      const cells = text.split(UPRIGHT).map((cell) => cell.trim());
      band.push({
        line,
        cells: UPRIGHT.test(text.charAt(0)) ? cells.slice(1, cells.at(-1) ? undefined : -1) : cells,
      });
      continue;
    }
    endBand();
    opens ||= !isBorder(text) || /^[┌┏╔╭╒╓]/.test(text);
    result.push(isBorder(text) ? { ...line, text: "" } : line);
  }
  endBand();
  return result.some(({ row }) => row) ? result : lines;
}
