import { english } from "../../refusal.ts";
import { countWhile, curveOf, spellRanges, without, type Curve } from "./curve.ts";
import { randomId } from "./ids.ts";
import type { Design, Range, Zone } from "./schema.ts";

/** The five default zones of 2d6, rarest first. Their names are `Zone.<key>` in `lang`. */
export const RARITIES: readonly { readonly key: string; readonly ranges: readonly Range[] }[] = [
  { key: "veryRare", ranges: pair(2, 12) },
  { key: "rare", ranges: pair(3, 11) },
  { key: "uncommon", ranges: pair(4, 10) },
  { key: "lessCommon", ranges: pair(5, 9) },
  { key: "common", ranges: [[6, 8]] },
];

function pair(low: number, high: number): Range[] {
  return [
    [low, low],
    [high, high],
  ];
}

/** Five empty zones on 2d6, named in English unless `say` speaks another language. */
export function blankDesign(say: (key: string) => string = english): Design {
  const zones = RARITIES.map(({ key, ranges }) => ({
    name: say(`Zone.${key}`),
    ranges,
    outcomes: [],
  }));
  return { id: randomId(), name: "", formula: "2d6", zones };
}

export function zoneLabel(zone: Zone): string {
  return zone.name || spellRanges(zone.ranges);
}

/**
 * The same zones on other dice. Each new total joins the zone that held the same stretch of the
 * old curve, so every zone keeps about its chance. On a small die a zone may get no total.
 */
export function onDice(design: Design, formula: string): Design {
  const before = curveOf(design.formula);
  const after = curveOf(formula);
  const stretches = design.zones
    .flatMap(({ ranges }, zone) => ranges.map((range) => ({ range, zone })))
    .filter(({ range }) => before.hasTotalIn(range))
    .map(({ range, zone }) => ({ zone, end: before.waysIn([[-Infinity, range[1]]]) }))
    .sort((a, b) => Number(a.end - b.end));
  const dealt = design.zones.map((): number[] => []);
  for (const total of after.totals) {
    const twiceMiddle = 2n * after.waysIn([[-Infinity, total]]) - after.waysAt(total);
    // A total right on a border goes outwards on both sides, which keeps symmetric zones symmetric.
    const outwards = twiceMiddle > after.ways ? 1n : 0n;
    const index = countWhile(
      stretches,
      ({ end }) => 2n * end * after.ways < twiceMiddle * before.ways + outwards,
    );
    dealt[stretches[index]?.zone ?? 0]?.push(total);
  }
  const zones = design.zones.map((zone, i) => ({
    ...zone,
    ranges: after.rangesOf(dealt[i] ?? []),
  }));
  return { ...design, formula, zones };
}

/** Gives `ranges` to one zone and takes them from every other. */
export function moveTotals(design: Design, ranges: readonly Range[], toZone: number): Design {
  const curve = curveOf(design.formula);
  const zones = design.zones.map((zone, index) => {
    const left = ranges.reduce(without, zone.ranges);
    if (index !== toZone) {
      if (left === zone.ranges) return zone;
      // A cut can leave an end such as 17 on d66, which the dice never give.
      return { ...zone, ranges: left.flatMap((range) => trimmed(range, curve)) };
    }
    const merged: [number, number][] = [];
    for (const [low, high] of [...left, ...ranges].sort((a, b) => a[0] - b[0])) {
      const last = merged.at(-1);
      const inside = low <= curve.highest && low > curve.lowest;
      const touches =
        last && (low <= last[1] + 1 || (inside && !curve.hasTotalIn([last[1] + 1, low - 1])));
      if (touches) last[1] = Math.max(last[1], high);
      else merged.push([low, high]);
    }
    return { ...zone, ranges: merged };
  });
  return { ...design, zones };
}

/** Ends beyond the dice stay, because a modifier can reach them. */
function trimmed([low, high]: Range, curve: Curve): Range[] {
  const isBeyond = (total: number) => total < curve.lowest || total > curve.highest;
  const totals = curve.totalsIn([[low, high]]);
  const from = isBeyond(low) ? low : totals[0];
  const to = isBeyond(high) ? high : totals.at(-1);
  return from === undefined || to === undefined ? [] : [[from, to]];
}

/** Its totals go to the next zone, or to the one before the last, so that no roll is left out. */
export function removeZone(design: Design, index: number): Design {
  const heir = index + 1 < design.zones.length ? index + 1 : index - 1;
  const moved = moveTotals(design, design.zones[index]?.ranges ?? [], heir);
  return { ...moved, zones: moved.zones.toSpliced(index, 1) };
}
