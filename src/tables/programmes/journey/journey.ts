import * as v from "valibot";
import { twoDice } from "../../../dice/spelling.ts";
import { Refusal } from "../../../refusal.ts";
import { outcomesOf } from "../../design/outcomes.ts";
import type { Design, Outcome } from "../../design/schema.ts";
import { endingWays } from "../../draw/chances.ts";
import { layOut } from "../../draw/layout.ts";
import { Lookup } from "../../draw/lookup.ts";
import { count, type Programme } from "../programme.ts";
import { TENSION_DICE } from "../tension/tension.ts";

export const MOST_DISTANCE = 100;

const fields = {
  /** `null` leaves the end open. */
  settings: v.strictObject({ distance: v.nullable(v.pipe(count, v.minValue(1))) }),
  outcome: v.object({ steps: v.optional(v.pipe(v.number(), v.safeInteger())) }),
  /** `rolls` counts since the party set out. */
  state: v.object({ progress: v.optional(count), rolls: v.optional(count) }),
};

export interface Leg {
  readonly from: number;
  readonly to: number;
  /** As the outcome gave them; the start or the destination may have cut them short. */
  readonly steps: number;
  readonly distance: number | null;
  readonly rolls: number;
}

export const journey: Programme<typeof fields, Leg> = {
  fields,
  problem({ distance }, design) {
    if (distance === null) return undefined;
    return (
      distanceProblem(distance) ??
      (movesOn(design) ? undefined : new Refusal("journeyNeverArrives"))
    );
  },
  /** A party that has arrived stays there until the GM starts the journey over. */
  step({ distance }, { progress: from = 0, rolls: before = 0 }, chosen) {
    const steps = stepsOf(chosen);
    const end = distance ?? Number.MAX_SAFE_INTEGER;
    const [to, rolls] =
      from >= end ? [from, before] : [Math.min(end, Math.max(0, from + steps)), before + 1];
    return { after: { progress: to, rolls }, move: { from, to, steps, distance, rolls } };
  },
};

/** Outcomes that come together add their steps up. */
export function stepsOf(chosen: readonly Outcome[]): number {
  return chosen.reduce((sum, { steps = 0 }) => sum + steps, 0);
}

export function distanceProblem(distance: number): Refusal | undefined {
  if (Number.isInteger(distance) && distance >= 1 && distance <= MOST_DISTANCE) return undefined;
  return new Refusal("badJourneyDistance", { distance, most: MOST_DISTANCE });
}

/** Nothing falls behind the start, so a single roll that moves forward is enough to arrive. */
function movesOn(design: Design): boolean {
  const dice = design.tension && twoDice(design.formula) ? TENSION_DICE : [undefined];
  const forward = outcomesOf(design).filter(({ steps = 0 }) => steps > 0);
  // It may be only by night that the party gets on.
  const situations = new Map(forward.map(({ when }) => [String(when), { when }]));
  return [...situations.values()].some((situation) => {
    const layout = layOut(design, situation);
    return dice.some((tensionDie) =>
      [...endingWays(new Lookup(layout, { tensionDie })).ways].some(
        ([{ chosen }, ways]) => ways > 0n && stepsOf(chosen) > 0,
      ),
    );
  });
}
