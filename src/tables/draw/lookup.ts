import { twoDice } from "../../dice/spelling.ts";
import { attempt, Refusal } from "../../refusal.ts";
import { countWhile, curveOf, type Curve } from "../design/curve.ts";
import type { Range } from "../design/schema.ts";
import type { Row } from "./layout.ts";
import type { Rollable } from "./rollable.ts";

/** Neither passes on to a sub-table, a linked table or a called one. */
export interface RollOptions {
  readonly modifier?: number;
  /** Faces of the second die. */
  readonly tensionDie?: number;
  /** A caller's own dice, thrown in place of the table's. */
  readonly formula?: string;
}

const MOST_MODIFIER = 1_000_000;

/** The dice that are thrown, without the modifier. Refuses options that cannot be rolled. */
export function thrownFormula(formula: string, { modifier = 0, tensionDie }: RollOptions): string {
  if (!Number.isInteger(modifier) || Math.abs(modifier) > MOST_MODIFIER) {
    throw new Refusal("badModifier", { modifier, most: MOST_MODIFIER });
  }
  if (tensionDie === undefined) return formula;
  if (!Number.isInteger(tensionDie) || tensionDie < 1) {
    throw new Refusal("badTensionDie", { tensionDie });
  }
  const dice = attempt(() => twoDice(formula));
  if (!dice || dice instanceof Refusal) throw new Refusal("tensionNeedsTwoDice", { formula });
  return dice.withSecond(tensionDie);
}

/** Totals over which the same rows lie. */
interface Stretch {
  readonly range: Range;
  readonly covered: boolean;
  /** How many of those rows can come up, and the sum of their indices, which names a single one. */
  readonly left: number;
  readonly indices: number;
}

/** Which rows one throw on one table gives. Every roll and every chance asks here, so they agree. */
export class Lookup {
  /** The dice that are thrown, without the modifier. */
  readonly formula: string;
  readonly modifier: number;
  /** Missing for a formula that only the host can read. */
  readonly curve: Curve | undefined;
  /** Set if a modifier or a tension die can carry a total off the table's own. */
  readonly #moved: boolean;
  readonly #stretches: readonly Stretch[];
  #sums?: { before: bigint[]; toARow: bigint };

  constructor(
    readonly table: Rollable,
    options: RollOptions = {},
  ) {
    this.formula = options.formula ?? thrownFormula(table.formula, options);
    this.modifier = options.modifier ?? 0;
    const curve = attempt(() => curveOf(this.formula));
    this.curve = curve instanceof Refusal ? undefined : curve;
    this.#moved = this.modifier !== 0 || this.formula !== table.formula;
    this.#stretches = stretchesOf(table.rows);
  }

  /** For a total that includes the modifier. With no rows, the dice are thrown again. */
  rowsAt(total: number): Row[] {
    const listed = this.curve ? this.curve.listed(total - this.modifier) + this.modifier : total;
    return this.#rowsIn(this.#stretches[this.#indexOf(this.countsAs(listed))]);
  }

  /**
   * A moved total past either end counts as that end. In a hole of the table's own dice, such as
   * 17 on d66, it goes on in the modifier's direction. A gap in the rows stays a gap.
   */
  countsAs(total: number): number {
    const stretch = this.#stretches[this.#indexOf(total)];
    if (!this.#moved || !stretch || stretch.covered || this.#stretches.length === 1) return total;
    const below = stretch.range[0] - 1;
    const above = stretch.range[1] + 1;
    if (below === -Infinity) return above;
    if (above === Infinity) return below;
    if (!this.curve || curveOf(this.table.formula).waysIn([[total, total]]) > 0n) return total;
    return this.modifier < 0 ? below : above;
  }

  /** No throw can find a row. */
  get spent(): boolean {
    return this.curve ? this.waysToARow === 0n : this.#stretches.every(({ left }) => left === 0);
  }

  /** Of all the ways that the curve counts; the rest find a gap or a drawn row. */
  get waysToARow(): bigint {
    return this.#summed().toARow;
  }

  /** The ways to land on any of these rows, whether or not they are drawn. */
  waysOf(rows: readonly Row[]): bigint {
    const { before } = this.#summed();
    let ways = 0n;
    let next = 0;
    for (const { range } of rows.toSorted((a, b) => a.range[0] - b.range[0])) {
      const from = Math.max(next, this.#indexOf(range[0]));
      const past = this.#indexOf(range[1]) + 1;
      if (range[0] > range[1] || past <= from) continue;
      ways += (before[past] ?? 0n) - (before[from] ?? 0n);
      next = past;
    }
    return ways;
  }

  /** Each set of rows that a throw can give. More than one row is an overlap. */
  landings(): { rows: Row[]; ways: bigint }[] {
    const { before } = this.#summed();
    return this.#stretches.flatMap((stretch, i) => {
      const ways = (before[i + 1] ?? 0n) - (before[i] ?? 0n);
      return stretch.left > 0 && ways > 0n ? { rows: this.#rowsIn(stretch), ways } : [];
    });
  }

  #rowsIn(stretch?: Stretch): Row[] {
    const { rows } = this.table;
    if (!stretch?.left) return [];
    if (stretch.left === 1) return rows.slice(stretch.indices, stretch.indices + 1);
    const [total] = stretch.range;
    return rows.filter(({ range, drawn }) => !drawn && range[0] <= total && total <= range[1]);
  }

  #summed() {
    if (this.#sums) return this.#sums;
    const { curve, modifier } = this;
    const ways = this.#stretches.map(() => 0n);
    const add = (total: number, thrown: Range) => {
      const index = this.#indexOf(this.countsAs(total));
      ways[index] = (ways[index] ?? 0n) + (curve?.waysIn([thrown]) ?? 0n);
    };
    for (const { range, covered } of this.#stretches) {
      const thrown: Range = [range[0] - modifier, range[1] - modifier];
      if (covered || !range.every(Number.isFinite)) add(range.find(Number.isFinite) ?? 0, thrown);
      else if (this.#moved) {
        for (const total of curve?.totalsIn([thrown]) ?? []) add(total + modifier, [total, total]);
      }
    }
    let sum = 0n;
    let toARow = 0n;
    const before = [0n, ...ways.map((each) => (sum += each))];
    ways.forEach((each, i) => (toARow += this.#stretches[i]?.left ? each : 0n));
    return (this.#sums = { before, toARow });
  }

  #indexOf(total: number): number {
    return countWhile(this.#stretches, ({ range }) => range[1] < total);
  }
}

/** From minus infinity to infinity, in one pass, however many rows overlap. */
function stretchesOf(rows: readonly Row[]): Stretch[] {
  const edges = rows
    .flatMap(({ range: [low, high], drawn }, index) => {
      if (low > high) return [];
      const edge = (total: number, sign: number) => ({ total, sign, drawn, index });
      return [edge(low, 1), edge(high + 1, -1)];
    })
    .sort((a, b) => a.total - b.total);
  const stretches: Stretch[] = [];
  let from = -Infinity;
  let all = 0;
  let left = 0;
  let indices = 0;
  for (const { total, sign, drawn, index } of edges) {
    if (total > from) stretches.push({ range: [from, total - 1], covered: all > 0, left, indices });
    from = total;
    all += sign;
    if (!drawn) {
      left += sign;
      indices += sign * index;
    }
  }
  return [...stretches, { range: [from, Infinity], covered: false, left: 0, indices: 0 }];
}
