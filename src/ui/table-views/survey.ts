import { cached } from "../../tables/cached.ts";
import { shownText } from "../../tables/design/calls.ts";
import { curveOf, type Curve } from "../../tables/design/curve.ts";
import type { Design, Zone } from "../../tables/design/schema.ts";
import { textWays } from "../../tables/draw/chances.ts";
import { endingsOf, layOut } from "../../tables/draw/layout.ts";
import { Lookup } from "../../tables/draw/lookup.ts";
import type { Situation } from "../../tables/draw/situation.ts";
import { withNames } from "../links.ts";
import { say } from "../words.ts";

/** How a zone is told apart: by a shade, and by a mark for those who cannot see the shade. */
interface ZoneLook {
  /** 0 for the rarest zone, 1 for the most common. */
  readonly heat: number;
  readonly mark: string;
}

export interface Result {
  /** From 1. It stands in for a text that is too long for a cell, and ties the views together. */
  readonly key: number;
  readonly text: string;
  /** Out of the survey's `total`. A fraction is slow to reduce, so that waits until it is shown. */
  readonly ways: bigint;
  readonly look: ZoneLook;
}

interface AtTotal {
  readonly look: ZoneLook;
  /** The outcomes as typed, before any mood or further table. */
  readonly outcomes: readonly string[];
  readonly keys: readonly number[];
}

const MARKS = ["★", "◆", "▲", "■", "●", "▼", "✚", "○"];
const NO_LOOK: ZoneLook = { heat: 0, mark: "" };

/** A design's numbers, worked out once for the grid, the curve and the list of chances. */
export class Survey {
  readonly curve: Curve;
  /** Of the dice that are thrown, which a tension die makes other than the table's own. */
  readonly thrown: Curve;
  /** In the order in which they were typed. */
  readonly results: Result[] = [];
  readonly total: bigint;
  readonly #lookup: Lookup;
  readonly #looks: ReadonlyMap<Zone | undefined, ZoneLook>;
  readonly #emptied: ReadonlySet<Zone | undefined>;
  readonly #keys = new Map<string, number>();
  readonly #atRow = new Map<object | undefined, AtTotal>();

  /** `zonesOnly` leaves the outcomes out, for a design with too many. */
  constructor(
    readonly design: Design,
    situation: Situation = {},
    zonesOnly = false,
    readonly tensionDie?: number,
  ) {
    this.curve = curveOf(design.formula);
    const layout = layOut(zonesOnly ? { ...design, zones: [] } : design, situation);
    this.#lookup = new Lookup(layout, { tensionDie });
    this.thrown = curveOf(this.#lookup.formula);
    this.#emptied = new Set(layout.rows.flatMap(({ drawn, zone }) => (drawn ? zone : [])));
    this.#looks = zoneLooks(design, this.curve);
    const { ways, total } = textWays(layout, { tensionDie });
    const order = new Map<Zone | undefined, number>(design.zones.map((zone, i) => [zone, i]));
    const place = (zone?: Zone) => order.get(zone) ?? 0;
    const asTyped = layout.rows.toSorted((a, b) => place(a.zone) - place(b.zone));
    for (const { zone, next, drawn } of asTyped) {
      for (const { text } of drawn ? [] : endingsOf(next)) {
        if (!text || this.#keys.has(text)) continue;
        const key = this.results.length + 1;
        this.#keys.set(text, key);
        this.results.push({
          key,
          text: withNames(shownText(text, design)),
          ways: ways.get(text) ?? 0n,
          look: this.lookOf(zone),
        });
      }
    }
    this.total = total;
  }

  /** A zone with no outcome left is rolled again, and one at an end gets the totals past it. */
  waysTo(zone: Zone): [ways: bigint, total: bigint] {
    const { curve, tensionDie } = this;
    if (this.#emptied.size === 0 && !tensionDie) return [curve.waysIn(zone.ranges), curve.ways];
    const rows = this.#lookup.table.rows.filter((row) => row.zone === zone && !row.drawn);
    return [this.#lookup.waysOf(rows), this.#lookup.waysToARow || 1n];
  }

  lookOf(zone: Zone | undefined): ZoneLook {
    return this.#looks.get(zone) ?? NO_LOOK;
  }

  at(total: number): AtTotal {
    const [row] = this.#lookup.rowsAt(total);
    return cached(this.#atRow, row, () => {
      if (!row && this.#emptied.size > 0) {
        return { look: NO_LOOK, outcomes: [say("Views.RollAgain")], keys: [] };
      }
      const endings = row ? endingsOf(row.next) : [];
      return {
        look: this.lookOf(row?.zone),
        outcomes: [
          ...new Set(
            endings.flatMap(({ chosen }) =>
              chosen.map(({ text }) => withNames(shownText(text, this.design))),
            ),
          ),
        ],
        keys: [...new Set(endings.flatMap(({ text }) => this.#keys.get(text) ?? []))],
      };
    });
  }
}

function zoneLooks({ zones }: Design, curve: Curve): Map<Zone, ZoneLook> {
  const marks = zones.length <= MARKS.length ? MARKS : [];
  const ways = zones.map(({ ranges }) => curve.waysIn(ranges));
  const order = [...zones.keys()].sort((a, b) => compare(ways[a], ways[b]));
  // A few zones get a shade each. Many share one with those of the same chance.
  const levels: number[] = [];
  let top = -1;
  order.forEach((zone, i) => {
    levels[zone] = marks[0] || ways[zone] !== ways[order[i - 1] ?? -1] ? ++top : top;
  });
  const heatOf = (level = 0) => (top > 0 ? level / top : 0.5);
  return new Map(zones.map((zone, i) => [zone, { heat: heatOf(levels[i]), mark: marks[i] ?? "" }]));
}

/** Without subtracting, since the ways may have thousands of digits. */
function compare(a = 0n, b = 0n): number {
  return a < b ? -1 : Number(a > b);
}
