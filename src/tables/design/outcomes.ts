import { sameItems } from "../cached.ts";
import type { Design, Outcome } from "./schema.ts";

/** The design's own, without those of the tables that it carries. */
export function outcomesOf({ zones }: Design): Outcome[] {
  return zones.flatMap(({ outcomes }) => outcomes);
}

/** The design, and then every table that it carries, at any depth. */
export function withCarried(design: Design): Design[] {
  return [design, ...outcomesOf(design).flatMap(({ table }) => (table ? withCarried(table) : []))];
}

/** A zone in which nothing changes stays the same object. */
export function mapOutcomes(design: Design, change: (outcome: Outcome) => Outcome): Design {
  const zones = design.zones.map((zone) => {
    const outcomes = zone.outcomes.map(change);
    return sameItems(outcomes, zone.outcomes) ? zone : { ...zone, outcomes };
  });
  return { ...design, zones };
}
