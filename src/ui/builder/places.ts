import { mapOutcomes } from "../../tables/design/outcomes.ts";
import type { Design, Outcome, Zone } from "../../tables/design/schema.ts";
import type { Editor } from "./editor.ts";

/** The index of the zone in whose row the control is. */
export function zoneOf(control: HTMLElement): number {
  return Number(control.closest<HTMLElement>("[data-zone]")?.dataset.zone);
}

export function withZone(design: Design, index: number, change: Partial<Zone>): Design {
  const zones = design.zones.map((zone, i) => (i === index ? { ...zone, ...change } : zone));
  return { ...design, zones };
}

type Change = (outcome: Outcome) => Partial<Outcome>;

export function withOutcome(design: Design, id: string | undefined, change: Change): Design {
  return mapOutcomes(design, (each) => (each.id === id ? { ...each, ...change(each) } : each));
}

/** Changes the outcome in whose row the control is. */
export function changeOutcome(
  editor: Editor,
  control: HTMLElement,
  change: Partial<Outcome> | Change,
  step?: string,
): void {
  const id = control.closest<HTMLElement>("[data-outcome]")?.dataset.outcome;
  editor.change(
    withOutcome(editor.design, id, typeof change === "function" ? change : () => change),
    step,
  );
}
