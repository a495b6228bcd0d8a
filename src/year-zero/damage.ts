import { addInto, power } from "../dice/polynomial.ts";
import type { Tally } from "./count/tally.ts";
import { rulesOf } from "./games.ts";
import type { ArmourRule, GameId, Odds } from "./rules.ts";
import { asTally } from "./sums.ts";

interface Attack {
  readonly game: GameId;
  /** The successes that make a hit. */
  readonly need: number;
  /** The weapon's damage. */
  readonly damage: number;
  /** Its rating, or in Blade Runner the size of its dice. 0 is none. */
  readonly armour: number;
}

const NO_ARMOUR: Tally = { ways: [1n], total: 1n };

/** The ways for armour to stop each amount. */
const STOPS: Readonly<Record<ArmourRule, (armour: number) => Tally>> = {
  none: () => NO_ARMOUR,
  dice: (rating) => ({ ways: power([5n, 1n], rating), total: 6n ** BigInt(rating) }),
  // Each die stops nothing on 1 to 5, one point on 6 to 9, and two from 10 up.
  twoStepDice: (faces) => ({
    ways: power([5, Math.min(faces, 9) - 5, Math.max(faces, 9) - 9].map(BigInt), 2),
    total: BigInt(faces * faces),
  }),
  subtracted: (level) => ({ ways: power([0n, 1n], level), total: 1n }),
};

/** The damage that gets through, if every success beyond a hit is spent on one more point. */
export function damageDealt({ game, need, damage, armour }: Attack, odds: Odds): Tally {
  const rule = rulesOf(game).armour ?? "none";
  // Twilight: 2000's penetration limit goes by the weapon's own damage, however good the hit.
  if (rule === "subtracted" && damage <= armour - 2) return { ways: [1n], total: 1n };
  const stops = armour > 0 ? STOPS[rule](armour) : NO_ARMOUR;
  const hits = asTally(odds.successes);
  const ways: bigint[] = [];
  hits.ways.forEach((weight, successes) => {
    const dealt = successes < need ? 0 : damage + successes - need;
    stops.ways.forEach((stopping, stopped) => {
      addInto(ways, [weight], stopping, Math.max(0, dealt - stopped));
    });
  });
  return { ways, total: hits.total * stops.total };
}
