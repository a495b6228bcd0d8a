import { readTotals } from "../notation/totals.ts";
import type { Line } from "../raw-table.ts";
import { runsOf } from "../runs.ts";

const UPRIGHT = /[│┃║╎╏┆┇┊┋]/;

function isBorder({ text }: Line): boolean {
  return /^[\s\u2500-\u257f]+$/.test(text) && /[─━═╌╍┄┅┈┉]/.test(text);
}

function startsUpright({ text }: Line): boolean {
  return UPRIGHT.test(text.trim().charAt(0));
}

function hasCells(line: Line): boolean {
  return UPRIGHT.test(line.text) && !isBorder(line);
}

/** Marks the rows of tables that are drawn with lines, and blanks their borders. */
export function withBoxRows(lines: readonly Line[]): readonly Line[] {
  const isDrawn = lines.some(isBorder) || lines.slice(0, 4).some(startsUpright);
  if (!isDrawn || !lines.some((line) => line.row ?? hasCells(line))) return lines;
  let opens = true;
  return runsOf(lines, (line, before) => !hasCells(line) || !hasCells(before)).flatMap((run) => {
    const [line] = run;
    if (hasCells(line)) {
      const rows = rowsOf(run).map((row, i) => ({ ...row, opens: opens && i === 0 }));
      opens = false;
      return rows;
    }
    opens ||= !isBorder(line) || /^\s*[┌┏╔╭╒╓]/.test(line.text);
    return isBorder(line) ? { ...line, text: "" } : line;
  });
}

/** The rows between two borders. A cell may fill several lines, with its number beside any of them. */
function rowsOf(band: readonly Line[]): Line[] {
  const lines = band.map((line) => {
    const cells = line.text.split(UPRIGHT).map((cell) => cell.trim());
    return {
      line,
      cells: startsUpright(line) ? cells.slice(1, cells.at(-1) ? undefined : -1) : cells,
    };
  });
  const keyed = lines.filter(({ cells }) => cells[0]);
  const numbered = lines.filter(({ cells }) => readTotals(cells[1] ?? ""));
  const starts = new Set(keyed.length === 1 && numbered.length < 2 ? [] : [...keyed, ...numbered]);
  return runsOf(lines, (each) => starts.has(each)).map((run) => {
    const [{ line, cells }] = run;
    const joined = cells.map((_, i) =>
      run
        .map((each) => each.cells[i])
        .filter(Boolean)
        .join(" "),
    );
    return { ...line, row: { line: line.number, cells: joined } };
  });
}
