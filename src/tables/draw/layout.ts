import type { Design, Outcome, Range, Zone } from "../design/schema.ts";
import { dealZone, sharesOf } from "../design/sharing.ts";
import { zoneLabel } from "../design/zones.ts";
import { curveOf } from "../design/curve.ts";
import { outcomesLeft, type Situation } from "./situation.ts";

/** Where a roll ends. */
export interface Ending {
  /** Reads well alone, since Foundry shows an inner row without the row that led to it. */
  readonly text: string;
  /** What the card shows: one outcome, several that come together, or none in an empty zone. */
  readonly outcomes: readonly Outcome[];
  readonly mood?: string;
  /** The design's own outcomes that led here; they differ from `outcomes` past a carried table. */
  readonly chosen: readonly Outcome[];
  /** The design and each carried one, with what came up there. Missing for a row made elsewhere. */
  readonly path?: readonly { readonly design: Design; readonly outcomes: readonly Outcome[] }[];
}

/** One throw of dice: the table itself, or one of its sub-tables. */
export interface Layout {
  /** What the throw settles: a zone, an outcome's mood, or a table. */
  readonly name: string;
  readonly formula: string;
  /** A design's are in ascending order. Rows of one zone may lead to the very same `Layout`. */
  readonly rows: readonly Row[];
}

export interface Row {
  readonly range: Range;
  /** Missing on the rows of a share or a mood. */
  readonly zone?: Zone;
  readonly next: Layout | Ending;
  /** The dice are thrown again: the row is marked as drawn, or its zone has no outcome left. */
  readonly drawn?: boolean;
  /** Of the native row, where there is one. */
  readonly id?: string;
}

export function isLayout(next: Layout | Ending): next is Layout {
  return "rows" in next;
}

/** Its native row is marked as drawn. A row whose zone has only been emptied is not. */
export function isMarked({ drawn, id }: Row): boolean {
  return drawn === true && id !== undefined;
}

export function withoutMarks(rows: readonly Row[]): Row[] {
  return rows.map((row) => (isMarked(row) ? { ...row, drawn: false } : row));
}

/** The one reading of a design from which its chances, its native rows and its rolls all come. */
export function layOut(
  design: Design,
  situation: Situation = {},
  before: Ending["path"] = [],
): Layout {
  const curve = curveOf(design.formula);
  const left = outcomesLeft(design, situation);

  const endOn = (outcomes: readonly Outcome[], mood?: string): Ending => {
    const path = [...before, { design, outcomes }];
    const text = outcomes.map((outcome) => outcome.text).join(", ");
    const ending = { text, outcomes, chosen: path[0]?.outcomes ?? [], path };
    return mood === undefined ? ending : { ...ending, text: `${text}: ${mood}`, mood };
  };
  const follow = (outcome: Outcome): Layout | Ending => {
    const { text, table, moods } = outcome;
    if (table) return layOut(table, { ...situation, once: false }, endOn([outcome]).path);
    if (!moods?.length) return endOn([outcome]);
    return shared(
      text,
      moods.map((mood) => endOn([outcome], mood)),
    );
  };

  // Plain loops, since a keystroke lays out up to 10,000 zones and `flatMap` is slow.
  const rows: Row[] = [];
  for (const zone of design.zones) {
    for (const { ranges, outcomes } of dealZone({ ...zone, outcomes: left(zone) }, curve)) {
      const next =
        outcomes.length === 0 || (outcomes.length > 1 && zone.sharing === "together")
          ? endOn(outcomes)
          : shared(zoneLabel(zone), outcomes.map(follow), sharesOf(outcomes));
      const emptied = outcomes.length === 0 && zone.outcomes.length > 0;
      for (const range of ranges) {
        rows.push(emptied ? { range, zone, next, drawn: true } : { range, zone, next });
      }
    }
  }
  rows.sort((a, b) => a.range[0] - b.range[0]);
  return { name: design.name, formula: design.formula, rows };
}

/** Each once, in the order of their lowest totals, and without those of drawn rows. */
export function endingsOf(next: Layout | Ending): Ending[] {
  if (!isLayout(next)) return [next];
  const nexts = new Set(next.rows.filter(({ drawn }) => !drawn).map((row) => row.next));
  return [...nexts].flatMap((each) => (isLayout(each) ? endingsOf(each) : each));
}

function shared(name: string, nexts: readonly (Layout | Ending)[], shares: number[] = []) {
  if (nexts.length === 1 && nexts[0]) return nexts[0];
  let high = 0;
  const rows = nexts.map((next, i): Row => ({ range: [high + 1, (high += shares[i] ?? 1)], next }));
  return { name, formula: `1d${high}`, rows };
}
