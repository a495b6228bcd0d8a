import { Refusal } from "../refusal.ts";
import { kindRules, quoted, rulesOf } from "./games.ts";
import {
  POOL_LIMITS,
  type Die,
  type Kind,
  type PushPolicy,
  type RolledDie,
  type YearZeroRules,
} from "./rules.ts";

// Macros are plain JavaScript, so nothing here trusts a type.

export interface DiceAlike extends Die {
  readonly count: number;
}

export function checkObject(value: unknown, name: string): Record<string, unknown> {
  if (typeof value === "object" && value !== null && !Array.isArray(value)) {
    return value as Record<string, unknown>;
  }
  throw new Refusal("poolNotObject", { name, value: quoted(value) });
}

export function checkWhole(value: unknown, name: string, least: number, most: number): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= least && value <= most) {
    return value;
  }
  throw new Refusal("poolNumber", { name, value: quoted(value), least, most });
}

export function checkPolicy(push: unknown): PushPolicy {
  if (push === "never" || push === "when-short" || push === "always") return push;
  throw new Refusal("poolPushPolicy", { value: quoted(push) });
}

export function checkPool(rules: YearZeroRules, pool: unknown, name: string): DiceAlike[] {
  const groups: DiceAlike[] = [];
  let dice = 0;
  for (const [kind, given] of Object.entries(checkObject(pool, name))) {
    if (given === undefined) continue;
    const sizes = Array.isArray(given) ? (given as unknown[]) : undefined;
    const count = sizes ? sizes.length : given;
    if (typeof count === "number") dice += count;
    requireFew(dice);
    if (count === 0) continue;
    for (const size of sizes ? new Set(sizes) : [6]) {
      const die = checkDie(rules, kind, size);
      const alike = sizes?.filter((faces) => faces === size).length ?? count;
      groups.push({
        kind: die.kind,
        faces: die.faces,
        count: checkWhole(alike, kind, 0, POOL_LIMITS.dice),
      });
    }
  }
  return groups;
}

/** Refuses dice that the game does not have, and faces that they cannot show. */
export function checkRolledDice(game: unknown, dice: unknown): RolledDie[] {
  const rules = rulesOf(game);
  if (!Array.isArray(dice)) throw new Refusal("poolNotList", { value: quoted(dice) });
  if (dice.length === 0) throw new Refusal("poolEmpty");
  requireFew(dice.length);
  return Array.from(dice, (given) => {
    const fields = checkObject(given, "dice[…]");
    const { kind, faces } = checkDie(rules, fields.kind, fields.faces);
    return { kind, faces, face: checkWhole(fields.face, "face", 1, faces) };
  });
}

function checkDie(rules: YearZeroRules, kind: unknown, faces: unknown): Die {
  const { sizes } = kindRules(rules, kind);
  if (typeof faces === "number" && sizes.includes(faces)) return { kind: kind as Kind, faces };
  throw new Refusal("poolDieSize", {
    game: rules.id,
    kind,
    faces: quoted(faces),
    sizes: sizes.join(", "),
  });
}

function requireFew(dice: number): void {
  if (dice > POOL_LIMITS.dice) throw new Refusal("poolTooManyDice", { limit: POOL_LIMITS.dice });
}
