import { Refusal } from "../../../refusal.ts";
import { blankDesign } from "../../design/zones.ts";
import type { Heading, RawOutcome, RawTable, Totals } from "../raw-table.ts";
import { rarityOf, type WrittenSharing } from "./vocabulary.ts";

export interface ZoneRow {
  readonly line: number;
  readonly name: string;
  readonly totals?: Totals | undefined;
  readonly sharing?: WrittenSharing | undefined;
  readonly outcomes: RawOutcome[];
}

/** Zones that go by name alone are the five of 2d6. One that is left out stays, empty. */
export function defaultZones(heading: Heading, given: readonly ZoneRow[]): RawTable {
  const placed = given.flatMap(({ name: zone, totals, ...row }) =>
    totals ? { ...row, zone, totals } : [],
  );
  if (placed.length === given.length) return { ...heading, rows: placed };

  const line = given[0]?.line ?? 1;
  const rows = blankDesign().zones.map((usual, index) => {
    const [first, second] = given.filter(({ name }) => rarityOf(name) === index);
    if (!first) return { line, zone: usual.name, totals: usual, outcomes: [] };
    if (second) {
      const lines = { firstLine: first.line, secondLine: second.line };
      throw new Refusal("zoneGivenTwice", { zone: usual.name, ...lines });
    }
    // English is respelt, as in "very rare". Another language keeps the user's word.
    const letters = (text: string) => text.toLowerCase().replace(/\P{L}/gu, "");
    const zone = letters(first.name) === letters(usual.name) ? usual.name : first.name;
    return { ...first, zone, totals: first.totals ?? usual };
  });
  return {
    ...heading,
    dice: { formula: "2d6", written: "2d6", line },
    rows: [...rows, ...placed.filter(({ zone }) => rarityOf(zone) < 0)],
    scalable: heading.dice ? { onto: heading.dice } : {},
  };
}
