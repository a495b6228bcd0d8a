import { say, sayCount } from "./words.ts";

/** What one bane costs, or earns. `health` and `resolve` need a known Blade Runner character. */
export type Cost =
  | "trauma"
  | "damage"
  | "hope"
  | "damageOrStress"
  | "healthOrResolve"
  | "health"
  | "resolve"
  | "gearDamage"
  | "reliability"
  | "willpower"
  | "mutation";

/** How a game speaks of a push. The arithmetic is in `src/year-zero`. */
interface Vocabulary {
  /** Paid for the push itself, whatever the dice show. */
  readonly price?: "darknessPoint" | "conditionOrLuck" | "condition" | "stress";
  readonly banes?: Readonly<Partial<Record<string, Cost>>>;
  /** Earned for each base bane. */
  readonly gain?: Cost;
}

const vocabularies: Readonly<Partial<Record<string, Vocabulary>>> = {
  coriolis: { price: "darknessPoint" },
  "tales-from-the-loop": { price: "conditionOrLuck" },
  "things-from-the-flood": { price: "condition" },
  vaesen: { price: "condition" },
  "mutant-year-zero": { banes: { base: "trauma", gear: "gearDamage" }, gain: "mutation" },
  "forbidden-lands": { banes: { base: "damage", gear: "gearDamage" }, gain: "willpower" },
  "great-dark": { banes: { base: "hope", gear: "gearDamage" } },
  "twilight-2000": { banes: { base: "damageOrStress", ammo: "reliability" } },
  "blade-runner": { banes: { base: "healthOrResolve" } },
  alien: { price: "stress" },
  "alien-evolved": { price: "stress" },
};

export function gameName(game: string): string {
  return say(`Game.${game}`);
}

/** "Gear dice", or just "Dice" in a game whose dice are all alike. */
export function kindName(game: string, kind: string): string {
  const price = vocabularies[game]?.price;
  return price && price !== "stress" ? say("Kind.only") : say(`Kind.${kind}`);
}

/** What a kept 1 of this kind costs after a push, if anything. */
export function baneCost(game: string, kind: string): Cost | undefined {
  return vocabularies[game]?.banes?.[kind];
}

/** What each base bane earns: Willpower or a Mutation Point. */
export function baneGain(game: string): Cost | undefined {
  return vocabularies[game]?.gain;
}

/** For a heading: "Gear damage". */
export function costName(cost: Cost): string {
  return say(`Cost.${cost}.Name`);
}

/** For the middle of a sentence: "gear damage". */
export function costWord(cost: Cost): string {
  return say(`Cost.${cost}.Word`);
}

/** "2 Mutation Points" */
export function costAmount(cost: Cost, count: number): string {
  return sayCount(`Cost.${cost}`, count);
}

/** What the push itself costs, for the middle of a sentence: "costs a Condition". */
export function pushPrice(game: string): string | undefined {
  const price = vocabularies[game]?.price;
  return price && say(`Price.${price}`);
}
