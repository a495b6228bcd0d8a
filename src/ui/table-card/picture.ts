import { mostOf } from "../../dice/polynomial.ts";
import { twoDice, type TwoDice } from "../../dice/spelling.ts";
import type { Curve } from "../../tables/design/curve.ts";
import type { Rolled } from "../../tables/draw/draw.ts";
import type { Picture } from "../../tables/play/card.ts";

/** More would be specks on a card; past it, one cell stands for several faces or totals. */
const MOST_ACROSS = 20;

export function pictureOf({ lookup, rows, throws: [{ thrown }] }: Rolled): Picture | undefined {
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
  return { kind: "grid", columns: across.length, cells };
}

function totals(curve: Curve, total: number, isNear: IsNear): Picture {
  const all = curve.totals;
  const range = [curve.lowest, curve.highest] as const;
  const waysOf = (one: number) => curve.waysIn([[one, one]]);
  // A flat curve says nothing as bars, so a d20 or a d100 gets a cell for each face.
  if (all.length <= 100 && all.every((one) => waysOf(one) * BigInt(all.length) === curve.ways)) {
    const cells = all.map((one) => ({ shade: shade(one === total, isNear(one)) }));
    return { kind: "grid", columns: Math.ceil(Math.sqrt(all.length)), cells, range };
  }
  const bars = runs(all).map((run) => ({ run, ways: waysOf(middle(run)) }));
  const tallest = mostOf(bars.map(({ ways }) => ways));
  const cells = bars.map(({ run, ways }) => ({
    shade: shade(run.includes(total), isNear(middle(run))),
    height: 8 + Number((92n * ways) / tallest),
  }));
  return { kind: "bars", columns: cells.length, cells, range };
}

function shade(lit: boolean, near: boolean): "lit" | "near" | "far" {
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
