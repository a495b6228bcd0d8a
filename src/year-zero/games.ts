import { Refusal } from "../refusal.ts";
import {
  POOL_LIMITS,
  type Die,
  type GameId,
  type Kind,
  type KindRules,
  type YearZeroRules,
} from "./rules.ts";

const d6 = { sizes: [6], successFrom: [6] } satisfies KindRules;
const stepDie = { sizes: [6, 8, 10, 12], successFrom: [6, 10] } satisfies KindRules;
const gear = { ...d6, baneCost: "gearBonus" } satisfies KindRules;
const negative = { ...d6, negative: true } satisfies KindRules;
const stressful = {
  dice: { base: d6, stress: { ...d6, panics: true } },
  pushCost: "stress",
  pushAdds: "stress",
} satisfies Partial<YearZeroRules>;
const alien = {
  ...stressful,
  modifier: "untilNoDice",
  armour: "dice",
  sideRolls: ["supply"],
  mostPushes: 2,
} satisfies Partial<YearZeroRules>;

const GAMES: Readonly<Record<GameId, Omit<YearZeroRules, "id">>> = {
  coriolis: {
    modifier: "baseOrDesperation",
    armour: "dice",
    dice: { base: d6 },
    pushCost: "darknessPoint",
    prayer: true,
    criticalFrom: 3,
    mostPushes: 1,
  },
  "tales-from-the-loop": {
    modifier: "base",
    dice: { base: d6 },
    pushCost: "conditionOrLuck",
    // A Luck point buys a reroll besides the push.
    mostPushes: 2,
  },
  "things-from-the-flood": {
    modifier: "base",
    dice: { base: d6 },
    pushCost: "condition",
    mostPushes: 1,
  },
  vaesen: {
    modifier: "base",
    armour: "dice",
    dice: { base: d6 },
    pushCost: "condition",
    mostPushes: 1,
  },
  "mutant-year-zero": {
    modifier: "skill",
    armour: "dice",
    dice: { base: { ...d6, baneCost: "trauma" }, skill: d6, gear, negative },
    baneGain: "mutation",
    mostPushes: POOL_LIMITS.pushes,
  },
  "forbidden-lands": {
    modifier: "skill",
    armour: "dice",
    sideRolls: ["resource", "spell"],
    baneGain: "willpower",
    dice: {
      base: { ...d6, baneCost: "damage" },
      skill: d6,
      gear,
      negative,
      artifact: { sizes: [8, 10, 12], successFrom: [6, 8, 10, 12] },
    },
    mostPushes: POOL_LIMITS.pushes,
  },
  alien: { ...alien, panic: { failsFrom: 10, resolveHelps: false } },
  "alien-evolved": { ...alien, panic: { failsFrom: 7, resolveHelps: true } },
  "twilight-2000": {
    modifier: "steps",
    armour: "subtracted",
    dice: {
      base: { ...stepDie, baneCost: "damageOrStress" },
      // An ammo 6 is an extra hit, not a success.
      ammo: { sizes: [6], successFrom: [], baneCost: "reliability", jams: true },
    },
    mostPushes: 1,
  },
  "blade-runner": {
    modifier: "advantage",
    armour: "twoStepDice",
    dice: { base: { ...stepDie, baneCost: "healthOrResolve", rerollByChoice: true } },
    mostPushes: 2,
  },
  "great-dark": {
    modifier: "base",
    armour: "dice",
    dice: { base: { ...d6, baneCost: "hope" }, gear },
    mostPushes: 2,
  },
  "walking-dead": {
    modifier: "base",
    armour: "dice",
    ...stressful,
    mostPushes: 1,
  },
  "electric-state": {
    modifier: "base",
    armour: "dice",
    dice: { base: { ...d6, baneCost: "hope" }, gear },
    mostPushes: 1,
  },
  "old-west": {
    modifier: "untilNoDice",
    armour: "none",
    dice: {
      trouble: { ...d6, baneCost: "trouble", costsUnpushed: true, firstOfPool: 5 },
      base: d6,
    },
    pushCost: "faith",
    criticalFrom: 3,
    mostPushes: 1,
  },
};

export const GAME_IDS = Object.keys(GAMES) as readonly GameId[];

const RULES = new Map<unknown, YearZeroRules>(GAME_IDS.map((id) => [id, { id, ...GAMES[id] }]));

export function isGameId(id: unknown): id is GameId {
  return RULES.has(id);
}

export function rulesOf(game: unknown): YearZeroRules {
  const rules = RULES.get(game);
  if (rules) return rules;
  throw new Refusal("poolUnknownGame", { game: quoted(game), games: GAME_IDS.join(", ") });
}

export function kindsOf(game: GameId): Kind[] {
  return Object.keys(rulesOf(game).dice) as Kind[];
}

/** A number of plain dice as a pool: base dice, except for the Old West's first five. */
export function plainPool(game: GameId, count: number, faces = 6): Die[] {
  const first = kindsOf(game).flatMap((kind) =>
    Array<Kind>(rulesOf(game).dice[kind]?.firstOfPool ?? 0).fill(kind),
  );
  return Array.from({ length: count }, (_, at) => ({ kind: first[at] ?? "base", faces }));
}

/** Dice in the form that `poolOdds` takes. */
export function asPool(dice: readonly Die[]) {
  const pool: Partial<Record<Kind, number[]>> = {};
  for (const { kind, faces } of dice) (pool[kind] ??= []).push(faces);
  return pool;
}

export function kindRules({ id, dice }: YearZeroRules, kind: unknown): KindRules {
  const found = typeof kind === "string" && Object.hasOwn(dice, kind) && dice[kind as Kind];
  if (found) return found;
  throw new Refusal("poolUnknownKind", {
    game: id,
    kind: quoted(kind),
    kinds: kindsOf(id).join(", "),
  });
}

/** Any value from a macro, short enough for a message. */
export function quoted(value: unknown): string {
  if (typeof value === "string") return `"${value.slice(0, 40)}"`;
  if (Array.isArray(value)) return "[…]";
  return typeof value === "object" && value !== null ? "{…}" : String(value).slice(0, 40);
}
