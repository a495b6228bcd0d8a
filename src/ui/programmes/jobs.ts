import type { Design } from "../../tables/design/schema.ts";
import { fitRanges } from "../../tables/fit/fit.ts";
import { directionOf } from "../../tables/programmes/flower/flower.ts";
import { flowerShares } from "../../tables/programmes/flower/shares.ts";
import { stepsOf } from "../../tables/programmes/journey/journey.ts";
import { arrivalOdds } from "../../tables/programmes/journey/odds.ts";
import { moveOddsOf } from "../../tables/programmes/move-odds.ts";
import { tensionSteps } from "../../tables/programmes/tension/steps.ts";

/**
 * Always for the worker, but `count` caches a job that has `isQuick`. The input is a list of arguments
 * without texts, so renaming an outcome counts nothing anew.
 */
function cachedJob<Input extends unknown[], Output>(work: (...input: Input) => Output) {
  return { run: (input: Input) => work(...input), isQuick: () => false };
}

export const PROGRAMME_JOBS = {
  tensionSteps: { run: (input: Parameters<typeof tensionSteps>) => tensionSteps(...input) },
  journeyMoves: { run: (design: Design) => moveOddsOf(design, stepsOf) },
  flowerMoves: { run: (design: Design) => moveOddsOf(design, directionOf) },
  arrivalOdds: cachedJob(arrivalOdds),
  flowerShares: cachedJob(flowerShares),
  fitRanges: cachedJob(fitRanges),
};
