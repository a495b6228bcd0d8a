import { checkRowCount } from "../../design/bounds.ts";
import { gcd, lcm, ratio, type Ratio } from "../../../dice/ratio.ts";
import { Refusal } from "../../../refusal.ts";
import { excerpt, type Notes } from "../notes.ts";
import type { RawOutcome, RawRow, RawTable } from "../raw-table.ts";
import { plain } from "./totals.ts";

export interface Weight extends Ratio {
  /** A percentage or a fraction, so that all of them should add up to one. */
  readonly ofWhole: boolean;
}

/** "3", "2,5", "12.5%", "1/36" or "1 in 6". */
export function readWeight(cell: string): Weight | undefined {
  if (cell.length > 40) return undefined;
  const text = plain(cell).trim();
  const [, top, bottom] = /^(\d+) ?(?:\/|in) ?([1-9]\d*)$/.exec(text) ?? [];
  if (top && bottom) return { ...ratio(BigInt(top), BigInt(bottom)), ofWhole: true };
  const [, whole, decimals = "", percent] = /^(\d+)(?:[.,](\d+))? ?(%)?$/.exec(text) ?? [];
  if (!whole) return undefined;
  const scale = 10n ** BigInt(decimals.length + (percent ? 2 : 0));
  return { ...ratio(BigInt(whole + decimals), scale), ofWhole: Boolean(percent) };
}

export function valueOf({ numerator, denominator }: Ratio): number {
  return Number(numerator) / Number(denominator);
}

export interface Weighted {
  readonly line: number;
  /** The weight as written. */
  readonly cell: string;
  /** "1/2" is half the weight of an ordinary row, and not half of all rolls. */
  readonly relative?: boolean;
  readonly outcome: RawOutcome;
}

const MOST_FACES = 20_000n;

/** Rows with weights and no totals get one die, with a face for each unit of weight. */
export function weightedTable(name: string, given: readonly Weighted[], notes: Notes): RawTable {
  checkRowCount(given.length);
  const line = given[0]?.line ?? 1;
  const tooFine = () => new Refusal("weightsTooFine", { line, most: MOST_FACES });
  /** The weights' common denominator. */
  let common = 1n;
  const items = given.flatMap((item) => {
    const weight = readWeight(item.cell);
    if (!weight) {
      throw new Refusal("weightUnreadable", { line: item.line, text: excerpt(item.cell) });
    }
    common = lcm(common, weight.denominator);
    if (common > 10n ** 30n) throw tooFine();
    if (weight.numerator > 0n) return [{ ...item, weight }];
    notes.add("weightIsZero", { line: item.line, text: excerpt(item.outcome.text) });
    return [];
  });
  if (items.length === 0) throw new Refusal("tableWithoutRows", { line });
  const units = items.map(({ weight }) => (weight.numerator * common) / weight.denominator);
  const sum = units.reduce((a, b) => a + b);
  const ofWhole = items.every(({ weight, relative }) => weight.ofWhole && !relative);
  if (ofWhole && sum !== common) {
    notes.add("chancesDoNotAddUp", { percent: Number((sum * 10_000n) / common) / 100 });
  }
  const least = sum / units.reduce(gcd);
  // Whole percentages belong on a d100, and whole weights stay as they were written.
  const hundred = 100n % least === 0n && items.every(({ cell }) => cell.includes("%"));
  const otherwise = common === 1n && sum <= MOST_FACES ? sum : least;
  const faces = hundred ? 100n : otherwise;
  if (faces > MOST_FACES) throw tooFine();
  let high = 0;
  const rows = items.map((item, i): RawRow => {
    const width = Number(((units[i] ?? 0n) * faces) / sum);
    const totals = { ranges: [[high + 1, (high += width)] as const] };
    return { line: item.line, totals, outcomes: [item.outcome] };
  });
  const formula = `1d${faces}`;
  notes.add("readAsWeights", { dice: formula });
  return { name, dice: { formula, written: formula, line }, rows, scalable: {} };
}
