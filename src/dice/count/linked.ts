import { Refusal } from "../../refusal.ts";
import {
  explodes,
  isKeep,
  isRethrow,
  meets,
  placeOf,
  type DiceTerm,
  type Keep,
  type Rethrow,
} from "../formula.ts";
import { bitsOf, productWork, type Spend } from "../limits.ts";
import { addInto, power, type Polynomial } from "../polynomial.ts";
import { progress } from "../progress.ts";
import { lcm, plus, ZERO, type Ratio } from "../ratio.ts";
import { dropsOf, type Drops, type Rules, type Step } from "../rules.ts";
import { addWays, ascending, unsettled, withTails, type Totals } from "../totals.ts";
import { Dealer, diceIn, type Ending, type Group, type Hand, type Hands } from "./hands.ts";
import { keepByEnds } from "./keep.ts";
import { longProduct } from "./long-product.ts";

/**
 * Dice that depend on each other: through a cap that they share, or a keep among explosions and
 * rerolls. We follow every hand through the modifiers, and score it at the end.
 */
export function linkedTotals(term: DiceTerm, rules: Rules, reach: number, spend: Spend): Totals {
  const { steps, faces } = rules;
  const lastThrow = steps.findLastIndex(isRethrow);
  const groups = groupsOf(rules, steps.slice(0, lastThrow).some(isKeep));
  const dealer = new Dealer(groups, spend);
  let hands = dealer.first(term.count);
  let beyond = ZERO;
  let edge = Infinity;
  for (const [at, step] of steps.slice(0, lastThrow + 1).entries()) {
    progress(at / (lastThrow + 2));
    if (isKeep(step)) {
      hands = each(hands, (next, hand, chance) => {
        const drops = dropsByGroup(hand, dropsOf([step], diceIn(hand)));
        const left = drops.map(({ kept }) => kept);
        dealer.put(next, left, chance);
      });
      continue;
    }
    const matches = groups.map(({ from }) => meets(faces[from] ?? 0, step));
    if (step.name !== "x") hands = rethrown(hands, step, matches, dealer);
    else {
      const ending = step.cap
        ? {}
        : (trimming(step, rules, matches) ?? cutOff(term, step, rules, reach));
      const { finished, tooDeep } = dealer.explode(hands, matches, step.cap ?? Infinity, ending);
      hands = finished;
      beyond = plus(beyond, tooDeep);
      edge = Math.min(edge, ending.edge ?? Infinity);
    }
  }
  const keeps = steps.slice(lastThrow + 1).filter(isKeep);
  const { weights, total } = scored(hands, groups, keeps, rules.scores, beyond.denominator, spend);
  const ways = (total / beyond.denominator) * beyond.numerator;
  return withTails(weights, total, ways > 0n ? [{ ways, edge }] : []);
}

/** Where a keep must tell dice apart by their faces, each of those faces is a group of its own. */
function groupsOf({ faces, steps }: Rules, keepsEarly: boolean): Group[] {
  const throws = steps.filter(isRethrow);
  const keepsFew = steps.some(({ name }) => name.startsWith("k"));
  const startsGroup = (face: number) =>
    keepsEarly ||
    throws.some(
      (step) =>
        meets(face, step) !== meets(face - 1, step) ||
        (keepsFew && step.name === "x" && !step.cap && meets(face, step)),
    );
  const starts = faces.flatMap((face, at) => (at === 0 || startsGroup(face) ? [at] : []));
  return starts.map((from, at) => ({ from, to: starts[at + 1] ?? faces.length }));
}

type Change = (next: Hands, hand: Hand, chance: Ratio) => void;

function each(hands: Hands, change: Change): Hands {
  const next: Hands = new Map();
  for (const { hand, chance } of hands.values()) change(next, hand, chance);
  return next;
}

/** `r`, `rr` or `xo`. */
function rethrown(hands: Hands, step: Rethrow, matches: readonly boolean[], dealer: Dealer): Hands {
  const { name, cap = Infinity } = step;
  const once = (before: Hands, most: number, among?: readonly boolean[]) =>
    each(before, (next, hand, chance) => {
      const thrown = Math.min(most, diceIn(hand, matches));
      const staying = hand.map((dice, at) =>
        matches[at] && name !== "xo" ? Math.max(0, dice - most) : dice,
      );
      dealer.deal(next, staying, chance, thrown, among);
    });
  if (name !== "xo" && step.cap && matches.filter(Boolean).length > 1) {
    // Which dice it takes would depend on the order in which they fell.
    throw new Refusal("formulaLimitedReroll", placeOf(step));
  }
  if (name !== "rr") return once(hands, cap);
  const others = matches.map((match) => !match);
  if (!step.cap) return once(hands, cap, others);
  for (let turn = 0; turn < cap; turn++) hands = once(hands, 1);
  return hands;
}

/** If only a few dice are kept, all but that many exploded dice can be forgotten. */
function trimming(
  step: Rethrow,
  { steps, faces }: Rules,
  matches: readonly boolean[],
): Ending | undefined {
  const later = steps.slice(steps.indexOf(step) + 1);
  const firstKeep = later.findIndex(({ name }) => name.startsWith("k"));
  const between = later.slice(0, firstKeep);
  if (firstKeep < 0 || between.some((other) => touches(other, step, faces))) return undefined;
  const most = later
    .slice(0, firstKeep + 1)
    .filter(isKeep)
    .reduce((sum, { number }) => sum + number, 0);
  const lowestFirst = later[firstKeep]?.name === "kl";
  const trim = (hand: Hand) => {
    let room = most;
    const spared = [...hand];
    for (let turn = 0; turn < hand.length; turn++) {
      const at = lowestFirst ? turn : hand.length - 1 - turn;
      if (!matches[at]) continue;
      spared[at] = Math.min(room, hand[at] ?? 0);
      room -= spared[at];
    }
    return spared;
  };
  // A drop that comes before a reroll would have to know how many dice were forgotten.
  const dropsEarly = between.slice(0, between.findLastIndex(isRethrow) + 1).some(isKeep);
  return dropsEarly ? undefined : { trim, lowestFirst };
}

function touches(other: Step, step: Rethrow, faces: readonly number[]): boolean {
  return isRethrow(other) && faces.some((face) => meets(face, step) && meets(face, other));
}

/** Without trimming, each explosion must raise the total, so that deep throws form a tail. */
function cutOff(
  term: DiceTerm,
  step: Rethrow,
  { steps, faces, scores }: Rules,
  reach: number,
): Ending {
  const later = steps.slice(steps.indexOf(step) + 1);
  const mayChange = later.some((other) => touches(other, step, faces));
  const gain = Math.min(...scores.filter((_, at) => mayChange || meets(faces[at] ?? 0, step)));
  const loss = Math.min(0, ...scores);
  const keepsFew = later.some(({ name }) => name.startsWith("k"));
  if (keepsFew || gain <= 0 || (loss < 0 && steps.filter(explodes).length > 1)) {
    throw unsettled(term);
  }
  const dropped = later.filter(isKeep).reduce((sum, { number }) => sum + number, 0);
  const counting = Math.ceil((reach + term.count + 1) / gain);
  return { depth: counting + dropped, edge: counting * gain + term.count * loss };
}

function dropsByGroup(hand: Hand, { lowest, highest }: Drops) {
  let above = diceIn(hand);
  let below = 0;
  return hand.map((count) => {
    above -= count;
    const low = Math.min(count, Math.max(0, lowest - below));
    const high = Math.min(count, Math.max(0, highest - above));
    below += count;
    return { count, low, high, kept: count - low - high };
  });
}

/** `total` is a multiple of `denominator`. */
function scored(
  hands: Hands,
  groups: readonly Group[],
  keeps: readonly Keep[],
  scores: readonly number[],
  denominator: bigint,
  spend: Spend,
) {
  const known = new Map<string, Polynomial>();
  const parts = Array.from(hands.values(), ({ hand, chance }) => {
    let ways: Polynomial = [1n];
    let lowest = 0;
    let outOf = chance.denominator;
    dropsByGroup(hand, dropsOf(keeps, diceIn(hand))).forEach((dice, at) => {
      if (dice.kept === 0) return;
      const own = scores.slice(groups[at]?.from, groups[at]?.to);
      const least = Math.min(...own);
      lowest += least * dice.kept;
      if (own.length === 1) return;
      outOf *= BigInt(own.length) ** BigInt(dice.count);
      const key = [at, dice.count, dice.low, dice.high].join();
      const sums = known.get(key) ?? groupSums(own, least, dice, spend);
      known.set(key, sums);
      spend((ways.length + sums.length) * Math.min(12, ways.length) * productWork(bitsOf(outOf)));
      ways = longProduct(ways, sums);
    });
    spend(2000 + 200 * hand.length + (ways.length + 20) * productWork(bitsOf(outOf)));
    return { ways, lowest, outOf, share: chance.numerator };
  });
  const total = parts.reduce(
    (all, { outOf }) => (all % outOf ? lcm(all, outOf) : all),
    denominator,
  );
  const weights = new Map<number, bigint>();
  for (const { ways, lowest, outOf, share } of parts) {
    const factor = (total / outOf) * share;
    ways.forEach((way, at) => {
      if (way) addWays(weights, lowest + at, way * factor);
    });
  }
  return { weights: ascending(weights), total };
}

/** The sums of the kept dice of one group, whose faces have these scores, less `least` each. */
function groupSums(
  faceScores: readonly number[],
  least: number,
  { count, low, high, kept }: ReturnType<typeof dropsByGroup>[number],
  spend: Spend,
): Polynomial {
  const scores = faceScores.map((score) => score - least);
  const span = Math.max(...scores) + 1;
  const work = productWork(count * Math.log2(scores.length));
  if (kept === count) {
    spend(count * span ** 2 * work);
    const die: bigint[] = [];
    for (const score of scores) addInto(die, [1n], 1n, score);
    return power(die, count);
  }
  // The faces run from the low end, unless only low dice are dropped.
  const skipped = high > 0 ? low : 0;
  spend((kept ** 2 * span + count) * scores.length * (skipped ? scores.length : 1) * work);
  const faces = scores.map((score) => ({ weight: 1n, score, worth: [1n] }));
  return keepByEnds({ faces: high ? faces : faces.reverse(), count, skipped, kept });
}
