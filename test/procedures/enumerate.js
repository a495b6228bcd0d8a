import { TOTALS } from "./designs.js";

// Lists every way that a roll of a plan can go, one at a time, straight from the rules.

const gcd = (a, b) => (b === 0n ? a : gcd(b, a % b));
const reduced = (top, bottom) => [top / gcd(top, bottom), bottom / gcd(top, bottom)];
const part = (top, bottom) => reduced(BigInt(top), BigInt(bottom));
const times = ([a, b], [c, d]) => reduced(a * c, b * d);
const plus = ([a, b], [c, d]) => reduced(a * d + c * b, b * d);

export class TooFewLeft extends Error {}
export class TooMany extends Error {}

/** Every equally likely total. One past either end of the table counts as that end. */
function thrownTotals({ name, formula, tension }, { dice }, modifier) {
  const own = TOTALS[formula];
  const faces = (count) => Array.from({ length: count }, (_, i) => i + 1);
  const totals = tension
    ? faces(Number(formula.at(-1))).flatMap((a) => faces(dice[name] ?? 4).map((b) => a + b))
    : own;
  return totals.map((total) => Math.min(own.at(-1), Math.max(own[0], total + modifier)));
}

/** Each outcome that can come up, with its chance. `way.used` has the ids that came up so far. */
export function chancesNow(table, way, time, barred, modifier = 0) {
  const all = thrownTotals(table, way, modifier);
  const chances = table.zones.flatMap(({ totals, outcomes, sharing }) => {
    const leftOf = ({ word, id = word, stock = table.once ? 1 : Infinity, then, ...rest }) => {
      if (rest.when && rest.when !== time) return [];
      if (way.used.filter((each) => each === id).length < stock) return { ...rest, word, id };
      return then ? leftOf({ word: then, id: `${id}-then`, weight: rest.weight }) : [];
    };
    const left = outcomes.flatMap(leftOf);
    const waysOf = (some) => all.filter((total) => some.includes(total)).length;
    if (!sharing && left.length === totals.length && !left.some(({ weight }) => weight)) {
      return left.map((outcome, i) => [outcome, part(waysOf([totals[i]]), 1)]);
    }
    const shares = left.reduce((sum, { weight = 1 }) => sum + weight, 0);
    return left.map((outcome) => [outcome, part(waysOf(totals) * (outcome.weight ?? 1), shares)]);
  });
  const allowed = chances.filter(([{ word }, [top]]) => top > 0n && !barred.includes(word));
  const [top, bottom] = allowed.reduce((sum, [, chance]) => plus(sum, chance), [0n, 1n]);
  return allowed.map(([outcome, chance]) => [outcome, times(chance, [bottom, top])]);
}

export const START = { seen: [], used: [], dice: {}, chance: [1n, 1n] };

/** A quiet outcome gives its table the next larger die, and any other the smallest. */
export function afterDraw({ seen, used, dice }, { name }, { word, id, quiet }) {
  const die = quiet ? Math.min(12, (dice[name] ?? 4) + 2) : 4;
  return { seen: [...seen, word], used: [...used, id], dice: { ...dice, [name]: die } };
}

export function chanceOfWord(chances, word) {
  const same = chances.filter(([outcome]) => outcome.word === word);
  return same.reduce((sum, [, chance]) => plus(sum, chance), [0n, 1n]).join("/");
}

/** `{ seen, chance }` for each way. */
export function everyWay(plan, time, most = 4000, { rolls = 1, modifier = 0 } = {}) {
  let made = 0;
  function draw(table, from, barred, callers, by) {
    return chancesNow(table, from, time, barred, by).flatMap(([outcome, chance]) => {
      const { word, call } = outcome;
      if (++made > most) throw new TooMany();
      let ways = [{ ...afterDraw(from, table, outcome), chance: times(from.chance, chance) }];
      if (call) ways = ways.flatMap((way) => follow(call, table, way, [...callers, word]));
      if (table.always && callers.length === 0) {
        ways = ways.flatMap((way) => follow(table.always, table, way, []));
      }
      return ways.map((way) => ({ ...way, word }));
    });
  }
  function follow({ table: name, count, different, percent }, caller, from, own) {
    const table = plan.find((each) => each.name === name);
    const callers = table === caller ? own : [];
    const repeat = (way, left, taken) => {
      if (left === 0) return [way];
      const drawn = draw(table, way, [...callers, ...taken], callers);
      if (drawn.length === 0 && different) throw new TooFewLeft();
      if (drawn.length === 0) return [way];
      return drawn.flatMap((next) =>
        repeat(next, left - 1, different ? [...taken, next.word] : []),
      );
    };
    const counts = count === "1d2" ? [1, 2] : [Number(count)];
    const share = (top, bottom) => ({ ...from, chance: times(from.chance, part(top, bottom)) });
    return [
      ...counts.flatMap((each) => repeat(share(percent, 100 * counts.length), each, [])),
      ...(percent < 100 ? [share(100 - percent, 100)] : []),
    ];
  }
  let ways = draw(plan[0], START, [], [], modifier);
  for (let roll = 1; roll < rolls; roll++) {
    ways = ways.flatMap((way) => {
      const next = draw(plan[0], way, [], [], modifier);
      return next.length > 0 ? next : [way];
    });
  }
  return ways;
}

/** By word: the fractions "at least once" and "on average". */
export function tallyOf(ways) {
  const sums = {};
  for (const { seen, chance } of ways) {
    for (const word of new Set(seen)) {
      const [once, average] = sums[word] ?? [part(0, 1), part(0, 1)];
      const count = seen.filter((each) => each === word).length;
      sums[word] = [plus(once, chance), plus(average, times(chance, part(count, 1)))];
    }
  }
  return Object.fromEntries(
    Object.entries(sums).map(([word, both]) => [word, both.map((each) => each.join("/"))]),
  );
}
