import { chanceOf, NEVER, toRatio, type Chance } from "../dice/chance.ts";
import type { GameId, Odds, Pool } from "./rules.ts";

/**
 * The odds when the one stress die that a push adds is thrown again on 2 to 5, so that it ends on
 * a 6, or on a 1, 5 times in 18. A chance is linear in that figure, so two known points give it:
 * the usual die, at 3 in 18, and Vaesen, which is the same but adds no die, at 0.
 */
export function withAddedDieRerolled<Options extends { game: GameId; against?: Pool }>(
  oddsOf: (options: Options) => Odds,
  options: Options,
): Odds {
  const against = options.against && {
    base: Object.values(options.against).flatMap((dice) =>
      typeof dice === "number" ? Array<number>(dice).fill(6) : dice,
    ),
  };
  const byRule = oddsOf(options);
  const without = oddsOf({ ...options, game: "vaesen", against });
  return {
    ...byRule,
    success: extended(byRule.success, without.success),
    successes: byRule.successes.map((chance, count) => extended(chance, without.successes[count])),
    average: extended(byRule.average, without.average),
    panic: byRule.panic && extended(byRule.panic),
  };
}

function extended(byRule: Chance, without = NEVER): Chance {
  const a = toRatio(byRule);
  const b = toRatio(without);
  const ways = 5n * a.numerator * b.denominator - 2n * b.numerator * a.denominator;
  return chanceOf(ways, 3n * a.denominator * b.denominator);
}
