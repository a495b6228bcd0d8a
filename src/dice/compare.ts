import { chanceOf, type Chance } from "./chance.ts";
import { countTotals } from "./distribution.ts";
import { stage } from "./progress.ts";
import { covers, endsOf, waysBeyond, type Totals } from "./totals.ts";

/** How two independent rolls fare against each other. */
interface Duel {
  readonly first: number;
  readonly second: number;
  /** Missing if both rolls explode, where no finite count settles it. */
  readonly chances?: { readonly higher: Chance; readonly tie: Chance; readonly lower: Chance };
}

/**
 * The totals of each roll, and a duel for each pair. Exploding dice are counted far enough to be
 * compared with every total of the other rolls.
 */
export function compareRolls(formulas: readonly string[]): { rolls: Totals[]; duels: Duel[] } {
  const share = 1 / (formulas.length + 1);
  const counted = formulas.map((formula, at) =>
    stage(at * share, (at + 1) * share, () => countTotals({ formula })),
  );
  const ends = counted.flatMap((totals) => {
    const listed = [...totals.weights.keys()];
    return [...listed.slice(0, 1), ...listed.slice(-1)];
  });
  const covering = [Math.min(...ends), Math.max(...ends)] as const;
  const rolls = counted.map((totals, at) =>
    covers(totals, ...covering) ? totals : countTotals({ formula: formulas[at] ?? "", covering }),
  );
  const duels = rolls.flatMap((a, first) =>
    rolls.flatMap((b, second) => (first < second ? { first, second, chances: duel(a, b) } : [])),
  );
  return { rolls, duels };
}

function duel(a: Totals, b: Totals): Duel["chances"] {
  if (waysBeyond(a) > 0n) {
    const turned = waysBeyond(b) > 0n ? undefined : duel(b, a);
    return turned && { ...turned, higher: turned.lower, lower: turned.higher };
  }
  const theirs = [...b.weights];
  let higher = 0n;
  let tie = 0n;
  let next = 0;
  let beaten = b.below?.ways ?? 0n;
  for (const [at, ways] of a.weights) {
    for (let other = theirs[next]; other && other[0] < at; other = theirs[++next]) {
      beaten += other[1];
    }
    higher += ways * beaten;
    tie += ways * (b.weights.get(at) ?? 0n);
  }
  const all = a.total * b.total;
  return {
    higher: chanceOf(higher, all),
    tie: chanceOf(tie, all),
    lower: chanceOf(all - higher - tie, all),
  };
}

/** For display. A tail counts as if it all lay at its edge, an error of about a billionth. */
export function meanAndDeviation(totals: Totals): { mean: number; deviation: number } {
  const { weights, total, above, below } = totals;
  const [origin] = endsOf(totals);
  const tails = [above, below].flatMap((tail) => (tail ? [[tail.edge, tail.ways] as const] : []));
  let sum = 0n;
  let squares = 0n;
  for (const [at, ways] of [...weights, ...tails]) {
    const distance = BigInt(Math.round(at - origin));
    sum += distance * ways;
    squares += distance * distance * ways;
  }
  const MILLION = 1_000_000n;
  const quotient = (top: bigint, bottom: bigint) =>
    Number((2n * top * MILLION + bottom) / (2n * bottom)) / 1e6;
  return {
    mean: origin + quotient(sum, total),
    deviation: Math.sqrt(quotient(squares * total - sum * sum, total * total)),
  };
}
