import { meets, type DiceTerm, type Rethrow } from "../formula.ts";
import { bitsOf, productWork, requireFewTotals, type Spend } from "../limits.ts";
import { addInto, multiply, power, sumOf } from "../polynomial.ts";
import { progress } from "../progress.ts";
import { gcd } from "../ratio.ts";
import { scaled, unsettled, weightsOf, type Totals } from "../totals.ts";

/** A polynomial whose first coefficient is that of the total `lowest`, which may be negative. */
interface Shifted {
  readonly lowest: number;
  readonly ways: readonly bigint[];
}

/**
 * One die with its rerolls and explosions, as the fraction `top` / `bottom`. Its power series has
 * the chance of each total.
 */
interface Die {
  readonly top: Shifted;
  readonly bottom: Shifted;
}

/** In all the weights together. Copying more from the worker would hold the page. */
const MOST_BITS = 3e8;

/**
 * Dice that explode and are rerolled each by itself, with none dropped and no cap. The totals are
 * exact for `reach` above the least.
 */
export function explodingTotals(
  term: DiceTerm,
  steps: readonly Rethrow[],
  scores: readonly number[],
  reach: number,
  spend: Spend,
): Totals {
  // Where exploding dice count against the roll, we count the roll's negative.
  for (const sign of [1, -1]) {
    const die = oneDie(
      steps,
      scores.map((score) => sign * score),
      spend,
    );
    if (!die) continue;
    const totals = series(die, term.count, reach, spend);
    return sign > 0 ? totals : scaled(totals, -1);
  }
  throw unsettled(term);
}

/** Works back from the last modifier. Gives nothing if an explosion can lower the total. */
function oneDie(
  steps: readonly Rethrow[],
  scores: readonly number[],
  spend: Spend,
): Die | undefined {
  const times = (a: Shifted, b: Shifted): Shifted => {
    const bits = bitsOf(a.ways[0] ?? 0n) + bitsOf(b.ways[0] ?? 0n);
    spend(a.ways.length * b.ways.length * productWork(bits));
    return { lowest: a.lowest + b.lowest, ways: multiply(a.ways, b.ways) };
  };
  const number = (value: number): Shifted => ({ lowest: 0, ways: [BigInt(value)] });
  // For each face, what a die that shows it adds in the end. All share the denominator `bottom`.
  let tops = scores.map((score): Shifted => ({ lowest: score, ways: [1n] }));
  let bottom = number(1);
  for (const step of steps.toReversed()) {
    const matches = (at: number) => meets(at + 1, step);
    const others = tops.filter((_, at) => !matches(at));
    const thrown = step.name === "r" || step.name === "xo" ? tops : others;
    const fresh = sum(thrown);
    let factor = number(thrown.length);
    if (step.name === "xo") factor = times(bottom, factor);
    if (step.name === "x") {
      // A new die is F = (others + matching × F) / faces, so F = others / (faces - matching).
      const matching = sum(tops.filter((_, at) => matches(at)));
      if (matching.lowest < 0) return undefined;
      factor = sum([times(bottom, number(tops.length)), times(matching, number(-1))]);
    }
    const replaces = step.name.startsWith("r");
    tops = tops.map((top, at) => {
      if (!matches(at)) return times(top, factor);
      return replaces ? fresh : times(top, fresh);
    });
    bottom = times(bottom, factor);
  }
  const die = [sum(tops), times(bottom, number(tops.length))] as const;
  const common = die.flatMap(({ ways }) => ways).reduce(gcd);
  const reduced = ({ lowest, ways }: Shifted) => ({
    lowest,
    ways: ways.map((way) => way / common),
  });
  return { top: reduced(die[0]), bottom: reduced(die[1]) };
}

function sum(parts: readonly Shifted[]): Shifted {
  const lowest = Math.min(...parts.map((part) => part.lowest));
  const ways: bigint[] = [];
  for (const part of parts) addInto(ways, part.ways, 1n, part.lowest - lowest);
  while (ways.at(-1) === 0n) ways.pop();
  return { lowest, ways };
}

function series({ top, bottom }: Die, count: number, reach: number, spend: Spend): Totals {
  const lowest = count * top.lowest;
  const [first = 1n] = bottom.ways;
  /** The least that an explosion adds, if any adds something. */
  const least = count === 0 ? -1 : bottom.ways.findIndex((way, at) => at > 0 && way !== 0n);
  const depth = least < 0 ? 0 : Math.floor(reach / least);
  const bits = (count + depth) * Math.log2(Number(first));
  for (const { ways } of [top, bottom]) spend((count - 1) * ways.length ** 2 * productWork(bits));
  const tops = power(top.ways, count);
  const [divisor = 1n, ...rest] = power(bottom.ways, count);
  if (least < 0) return { weights: weightsOf(tops, lowest), total: divisor };

  const backs = rest.flatMap((way, at) => (way && at < reach ? [{ back: at + 1, way }] : []));
  spend(
    reach * (backs.length + 3) * productWork(Math.sqrt(bits * (bitsOf(divisor) + 64)) + bits / 8),
  );
  requireFewTotals(reach);
  if (reach * bits > MOST_BITS) spend(Infinity);
  const scale = first ** BigInt(depth);
  const total = divisor * scale;
  const ways: bigint[] = [];
  for (let at = 0; at <= reach; at++) {
    let left = at < tops.length ? (tops[at] ?? 0n) * total : 0n;
    for (const { back, way } of backs) {
      if (back > at) break;
      left -= way * (ways[at - back] ?? 0n);
    }
    ways.push(left / divisor);
    progress(at / reach);
  }
  const above = { ways: total - sumOf(ways), edge: lowest + reach + 1 };
  return { weights: weightsOf(ways, lowest), total, above };
}
