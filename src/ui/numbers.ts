import { toRatio, type Chance } from "../dice/chance.ts";
import { perLocale, say } from "./words.ts";

/** What the `chance` partial shows: the rounded percentage, and the exact value on hover or focus. */
export interface ChanceView {
  readonly percent: string;
  readonly fraction: string;
  /** "about 1 in 27" */
  readonly odds: string;
  readonly detail: string;
}

type Decimals = 0 | 1 | 2;

const percentFormat = (decimals: number) => (tag: string) =>
  new Intl.NumberFormat(tag, { style: "percent", minimumFractionDigits: decimals });
const percentFormats = [percentFormat(0), percentFormat(1), percentFormat(2)] as const;
const numberFormat = (tag: string) => new Intl.NumberFormat(tag, { maximumFractionDigits: 2 });

/** Rounds half up on the exact fraction. 0% and 100% are kept for impossible and certain. */
export function percent(chance: Chance, decimals: Decimals = 2): string {
  const { numerator, denominator } = toRatio(chance);
  if (numerator === 0n || numerator === denominator) {
    return perLocale(percentFormats[0]).format(chance.value);
  }
  const whole = 100 * 10 ** decimals;
  const show = (steps: number) => perLocale(percentFormats[decimals]).format(steps / whole);
  const scaled = numerator * BigInt(whole);
  const nearZero = scaled < denominator;
  const nearOne = scaled > denominator * BigInt(whole - 1);
  if (decimals < 2 && (nearZero || nearOne)) return percent(chance, 2);
  if (nearZero) return say("Chance.Below", { percent: show(1) });
  if (nearOne) return say("Chance.Above", { percent: show(whole - 1) });
  return show(Number((2n * scaled + denominator) / (2n * denominator)));
}

/** At most two decimals, in the user's locale. */
export function number(value: number | bigint): string {
  return perLocale(numberFormat).format(value);
}

/** For a number that is not 0, and must not be rounded to it. */
export function numberAboveZero(value: number): string {
  return value < 0.01 ? say("Chance.Below", { percent: number(0.01) }) : number(value);
}

export function chanceView(chance: Chance, decimals: Decimals = 2): ChanceView {
  const { fraction } = chance;
  const odds = oddsInWords(chance);
  return {
    percent: percent(chance, decimals),
    fraction,
    odds,
    detail: say("Chance.Detail", { fraction: fraction.replace(LONG_TERM, abridged), odds }),
  };
}

/** The terms of 1000d6 have 779 digits, which would cover the screen. */
const LONG_TERM = /\d{41,}/g;

function abridged(digits: string): string {
  const first = digits.slice(0, 6);
  const last = digits.slice(-6);
  return say("Chance.Abridged", { first, last, digits: number(digits.length) });
}

const LARGEST_IN_FULL = 10n ** 15n;

function oddsInWords(chance: Chance): string {
  const { numerator, denominator } = toRatio(chance);
  if (numerator === 0n) return say("Chance.Impossible");
  if (numerator === denominator) return say("Chance.Certain");
  if (numerator === 1n && denominator < LARGEST_IN_FULL)
    return say("Chance.OneIn", { count: number(denominator) });
  if (chance.value > 0.9) {
    return say("Chance.AllButOneIn", { count: oneIn(denominator - numerator, denominator) });
  }
  // "About 1 in 1.3" tells a player nothing.
  if (chance.value > 0.55)
    return say("Chance.AboutInTen", { count: Math.round(chance.value * 10) });
  return say("Chance.AboutOneIn", { count: oneIn(numerator, denominator) });
}

/** One decimal while it still matters. */
function oneIn(ways: bigint, total: bigint): string {
  if (total >= LARGEST_IN_FULL * ways) {
    const digits = String(total / ways);
    const leading = number(Math.round(Number(digits.slice(0, 3)) / 10) / 10);
    return say("Chance.Huge", { leading, power: digits.length - 1 });
  }
  if (total >= 10n * ways) return number((2n * total + ways) / (2n * ways));
  return number(Number((20n * total + ways) / (2n * ways)) / 10);
}
