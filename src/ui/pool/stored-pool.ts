import * as v from "valibot";
import { GAME_IDS, rulesOf } from "../../year-zero/games.ts";
import { KINDS, POOL_LIMITS } from "../../year-zero/rules.ts";
import { MOST_RESOLVE } from "../calculator/pool/setup.ts";

const FORMAT = 1;

const whole = (least: number, most: number) =>
  v.pipe(v.number(), v.safeInteger(), v.minValue(least), v.maxValue(most));

const dieSchema = v.object({
  kind: v.picklist(KINDS),
  faces: v.number(),
  face: whole(1, 12),
  /** The latest push left it lying. */
  kept: v.boolean(),
});

const poolSchema = v.object({
  game: v.picklist(GAME_IDS),
  dice: v.pipe(
    v.array(dieSchema),
    v.minLength(1),
    v.maxLength(POOL_LIMITS.dice + POOL_LIMITS.extraDice),
  ),
  need: whole(1, POOL_LIMITS.need),
  pushes: whole(0, POOL_LIMITS.pushes),
  maxPushes: whole(0, POOL_LIMITS.pushes),
  /** The prayer dice that the roller had in mind, or after the push, those that it added. */
  extraDice: whole(0, POOL_LIMITS.extraDice),
  resolve: whole(0, MOST_RESOLVE),
  /** The opponent's dice as they were typed. They are not rolled with the pool. */
  against: v.optional(v.string()),
  /** What followed the `#` of `/pool`. */
  label: v.optional(v.string()),
  /** Stress dice that a modifier took away. */
  stressRemoved: v.optional(whole(0, POOL_LIMITS.dice)),
});

export type PoolDie = v.InferOutput<typeof dieSchema>;
/** A pool on the table. */
export type RolledPool = v.InferOutput<typeof poolSchema>;

const storedSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ format: v.literal(FORMAT), pool: poolSchema }),
);

/** One string, because Foundry merges the objects in a flag with their older selves. */
export function writePool(pool: RolledPool): string {
  return JSON.stringify({ format: FORMAT, pool });
}

/** `null` for anything but a pool of our format, with dice that its game has. */
export function readPool(stored: unknown): RolledPool | null {
  const read = v.safeParse(storedSchema, stored);
  if (!read.success) return null;
  const { pool } = read.output;
  const kinds = rulesOf(pool.game).dice;
  const sound = pool.dice.every(
    ({ kind, faces, face }) => kinds[kind]?.sizes.includes(faces) && face <= faces,
  );
  return sound ? pool : null;
}
