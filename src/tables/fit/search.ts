import { addTo } from "../add-to.ts";
import { range } from "../range.ts";
import { sum, type Hands, type Targets, type Window } from "./windows.ts";

/** Counted in steps and not in time, so that the same targets always give the same table. */
export interface Effort {
  left: number;
}

/**
 * Any way to deal all totals so that each outcome is within its window. `undefined` proves that
 * there is none, unless `effort` has run out.
 */
export function dealWithin(
  weights: readonly number[],
  windows: readonly Window[],
  effort: Effort,
): Hands | undefined {
  // Totals of equal weight are interchangeable, so they wait in one pile.
  const byWeight = new Map<number, number[]>();
  for (const [total, weight] of weights.entries()) addTo(byWeight, weight, total);
  const piles = [...byWeight]
    .map(([weight, totals]) => ({ weight, totals }))
    .sort((a, b) => b.weight - a.weight);
  const lightest = piles.at(-1)?.weight ?? 1;
  const players = windows.map(({ least, most }) => ({
    least: least && Math.max(least, lightest),
    most,
    hand: [] as number[],
  }));
  if (players.some(({ least, most }) => least > most)) return undefined;
  // Small targets have the fewest options, so a dead end shows early.
  const queue = players.toSorted((a, b) => a.most - b.most || a.least - b.least);
  const deadEnds = new Set<string>();

  const dealFrom = (turn: number, waysLeft: number): boolean => {
    const waiting = queue.slice(turn);
    const [player, ...later] = waiting;
    if (!player) return waysLeft === 0;
    effort.left -= 3 * (piles.length + later.length);
    const least = Math.max(player.least, waysLeft - sum(later.map((each) => each.most)));
    const most = Math.min(player.most, waysLeft - sum(later.map((each) => each.least)));
    const spare = spareTotals(piles, waiting);
    if (least > most || spare < 0 || !mayFit(piles, waiting)) return false;
    const mostTotals = spare + fewestTotals(piles, player.least);
    const state = `${turn}:${piles.map(({ totals }) => totals.length).join()}`;
    if (deadEnds.has(state)) return false;

    const take = (from: number, held: number, within: number): boolean => {
      for (let at = from; at < piles.length && held + within >= least; at++) {
        const pile = piles[at];
        if (!pile || --effort.left < 0) return false;
        const fits = held + pile.weight <= most && player.hand.length < mostTotals;
        const total = fits ? pile.totals.pop() : undefined;
        if (total !== undefined) {
          player.hand.push(total);
          if (take(at, held + pile.weight, within - pile.weight)) return true;
          player.hand.pop();
          pile.totals.push(total);
        }
        within -= pile.weight * pile.totals.length;
      }
      return held >= least && dealFrom(turn + 1, waysLeft - held);
    };
    if (take(0, 0, waysLeft)) return true;
    deadEnds.add(state);
    return false;
  };

  return dealFrom(0, sum(weights)) ? players.map(({ hand }) => hand) : undefined;
}

/** The heaviest total goes to whoever is shortest: ragged, but a close deal for the search to beat. */
export function dealGreedily({ ways, weights }: Targets): Hands {
  const players = ways.map((short) => ({ short, hand: [] as number[] }));
  for (const [total, weight] of [...weights.entries()].sort(([, a], [, b]) => b - a)) {
    const neediest = players.reduce((a, b) => (b.short > a.short ? b : a));
    neediest.hand.push(total);
    neediest.short -= weight;
  }
  return players.map(({ hand }) => hand);
}

interface Pile {
  readonly weight: number;
  readonly totals: readonly number[];
}

/** How many totals are left over if each window could have the heaviest ones. */
function spareTotals(piles: readonly Pile[], windows: readonly Window[]): number {
  const needed = windows.map(({ least }) => fewestTotals(piles, least));
  return sum(piles.map(({ totals }) => totals.length)) - sum(needed);
}

function fewestTotals(piles: readonly Pile[], ways: number): number {
  let count = 0;
  let short = ways;
  for (const { weight, totals } of piles) {
    const taken = Math.min(totals.length, Math.ceil(short / weight));
    count += taken;
    if ((short -= taken * weight) <= 0) return count;
  }
  return Infinity;
}

/**
 * Two quick tests, with the piles heaviest first and the windows smallest first. The totals too
 * heavy for the small windows must fit into the others; the light ones must fill the small windows.
 */
function mayFit(piles: readonly Pile[], windows: readonly Window[]): boolean {
  let heavy = sum(piles.map(({ weight, totals }) => weight * totals.length));
  let room = sum(windows.map(({ most }) => most));
  let at = piles.length - 1;
  let light = 0;
  let count = 0;
  let needed = 0;
  let oneEach = 0;
  let served = 0;
  const lightest: number[] = [];
  return windows.every(({ least, most }) => {
    for (let pile = piles[at]; pile && pile.weight <= most; pile = piles[--at]) {
      const end = Math.min(windows.length, (count += pile.totals.length));
      while (lightest.length < end) lightest.push(pile.weight);
      light += pile.weight * pile.totals.length;
      heavy -= pile.weight * pile.totals.length;
    }
    room -= most;
    if (least) oneEach += lightest[served++] ?? Infinity;
    needed = Math.max(needed + least, oneEach);
    return light >= needed && heavy <= room;
  });
}

/** Like `dealWithin`, with one unbroken run for each outcome that needs any, smallest first. */
export function dealRuns(
  weights: readonly number[],
  windows: readonly Window[],
  effort: Effort,
): Hands | undefined {
  const players = windows.map((window) => ({ ...window, start: 0, end: 0 }));
  const deadEnds = new Set<string>();

  const dealFrom = (start: number, waiting: typeof players): boolean => {
    if (waiting.length === 0) return start === weights.length;
    const state = `${start}:${waiting.map(({ least, most }) => `${least}-${most}`).join()}`;
    if (deadEnds.has(state)) return false;
    for (const player of waiting) {
      for (let end = start + 1, held = 0; end <= weights.length && effort.left-- > 0; end++) {
        held += weights[end - 1] ?? 0;
        if (held > player.most) break;
        if (held < player.least) continue;
        effort.left -= 4 * waiting.length;
        Object.assign(player, { start, end });
        const others = waiting.filter((other) => other !== player);
        if (dealFrom(end, others)) return true;
      }
    }
    deadEnds.add(state);
    return false;
  };

  const queue = players.filter(({ least }) => least).sort((a, b) => a.most - b.most);
  return dealFrom(0, queue) ? players.map(({ start, end }) => range(start, end - 1)) : undefined;
}
