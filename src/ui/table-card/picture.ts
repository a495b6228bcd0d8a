import { mostOf } from "../../dice/polynomial.ts";
import { twoDice, type TwoDice } from "../../dice/spelling.ts";
import type { Curve } from "../../tables/design/curve.ts";
import type { Throw } from "../../tables/draw/draw.ts";
import { say } from "../words.ts";

/** `near` is in the rolled zone, or else on the rolled row. Other zones are not told apart. */
type Shade = "lit" | "near" | "far";

/** Where a throw fell among all that the dice could do. Plain boxes, as a card may hold no SVG. */
export interface Picture {
  readonly kind: "grid" | "bars";
  readonly label: string;
  readonly columns: number;
  /** In rem. A tall grid is narrower, so that its cells stay square. */
  readonly width: number;
  readonly cells: readonly { readonly shade: Shade; readonly height?: number }[];
}

/** More would be specks on a card; past it, one cell stands for several faces or totals. */
const MOST_ACROSS = 20;
const WIDEST = 5.5;
const TALLEST = 4.1;

export function pictureOf({ lookup, thrown, rows }: Throw): Picture | undefined {
  const { curve, modifier } = lookup;
  if (!curve || curve.totals.length < 2) return undefined;
  const akin = new Set(rows.map((row) => row.zone ?? row));
  const isNear = (total: number) =>
    lookup.rowsAt(total + modifier).some((row) => akin.has(row.zone ?? row));
  const dice = twoDice(lookup.formula);
  const [first, second] = thrown.dice;
  if (dice && first && second) return grid(dice, first.face, second.face, isNear);
  return totals(curve, thrown.total - modifier, isNear);
}

type IsNear = (total: number) => boolean;

function grid(dice: TwoDice, first: number, second: number, isNear: IsNear): Picture {
  const faces = (count: number) => runs(Array.from({ length: count }, (_, i) => i + 1));
  const across = faces(dice.second);
  const cells = faces(dice.first).flatMap((row) =>
    across.map((column) => {
      const lit = row.includes(first) && column.includes(second);
      return { shade: shade(lit, isNear(dice.total(middle(row), middle(column)))) };
    }),
  );
  const label = say("Card.GridLabel", { first, second, rows: dice.first, columns: dice.second });
  return gridOf(label, across.length, cells);
}

function totals(curve: Curve, total: number, isNear: IsNear): Picture {
  const all = curve.totals;
  const label = say("Card.CurveLabel", { total, low: all[0], high: all.at(-1) });
  const waysOf = (one: number) => curve.waysIn([[one, one]]);
  // A flat curve says nothing as bars, so a d20 or a d100 gets a cell for each face.
  if (all.length <= 100 && all.every((one) => waysOf(one) * BigInt(all.length) === curve.ways)) {
    const cells = all.map((one) => ({ shade: shade(one === total, isNear(one)) }));
    return gridOf(label, Math.ceil(Math.sqrt(all.length)), cells);
  }
  const bars = runs(all).map((run) => ({ run, ways: waysOf(middle(run)) }));
  const tallest = mostOf(bars.map(({ ways }) => ways));
  const cells = bars.map(({ run, ways }) => ({
    shade: shade(run.includes(total), isNear(middle(run))),
    height: 8 + Number((92n * ways) / tallest),
  }));
  return { kind: "bars", label, columns: cells.length, width: WIDEST, cells };
}

function gridOf(label: string, columns: number, cells: Picture["cells"]): Picture {
  const width = Math.min(WIDEST, (TALLEST * columns) / Math.ceil(cells.length / columns));
  return { kind: "grid", label, columns, width: Math.max(1, Number(width.toFixed(1))), cells };
}

function shade(lit: boolean, near: boolean): Shade {
  if (lit) return "lit";
  return near ? "near" : "far";
}

function runs(items: readonly number[]): number[][] {
  const count = Math.min(items.length, MOST_ACROSS);
  const cut = (i: number) => Math.floor((i * items.length) / count);
  return Array.from({ length: count }, (_, i) => items.slice(cut(i), cut(i + 1)));
}

function middle(run: readonly number[]): number {
  return run[run.length >> 1] ?? 0;
}
